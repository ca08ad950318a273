"""Who takes the wounds: allocation, saves, damage and mortal wounds."""

from collections.abc import Callable, Sequence
from itertools import takewhile
from math import ceil
from typing import NamedTuple

from rules.engine.questions import Option, Pick
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.amounts import Amount
from rules.klaisus.attacks import IMPOSSIBLE, Need, ignore_need
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.contact import judge_combats, outermost_first
from rules.klaisus.battle.dice import ask, one_off, pool, total
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.instructions import sentences
from rules.klaisus.muster import Side
from rules.klaisus.rolling import roll_each
from rules.klaisus.volleys import ONE

CARRIER = "carrier"


def expendable_first(state: BattleState, unit: BattleUnit) -> list[Figure]:
    """A wounded model, then the rank and file, then specialists, leaders and the carrier."""

    def whole(model: Figure) -> bool:
        return model.wounds >= unit.profile(model).wounds

    def worth(model: Figure) -> tuple[int, ...]:
        profile = unit.profile(model)
        carries = model.id == state.carrier
        return whole(model), carries, profile.casts, profile.leadership, -profile.count

    if len(unit.living) > 1 and state.on_map and len(unit.bases) == len(unit.living):
        return sorted(outermost_first(state, unit, worth), key=whole)
    return sorted(unit.living, key=worth, reverse=True)[::-1]


def best_of(*rolls: int | None) -> int | None:
    return min((roll for roll in rolls if roll is not None), default=None)


def after_losses(act: Act, unit: str) -> None:
    """A fallen carrier drops the Cache, and a thinned unit may be out of combat."""
    carrier = act.state.carrier
    if carrier and not act.state.model(carrier).wounds:
        act.emit(ev.CacheDropped(carrier))
    judge_combats(act, [unit])


def mortal_wounds(
    act: Act,
    unit: BattleUnit,
    amount: Amount,
    reason: str = "",
    first: Sequence[Figure] = (),
    cause: str = "",
    roller: Side | None = None,
) -> None:
    """Inflict mortal wounds, on the ``first`` models if the owner may not choose.

    A player's ``reason`` is logged. A rule's ``cause`` only explains the roll. The side whose
    turn it is rolls, unless another is named.
    """
    prompt = _("Mortal wounds on %(unit)s") % {"unit": unit.name}
    hint = sentences(cause, _("Each point is one wound lost, with no save."))
    asking = ask(roller or act.state.side, f"mortal:{unit.id}", prompt, hint, (unit.id,))
    wounds = total(act, ev.Quantity.MORTAL_WOUNDS, asking, amount)
    act.emit(ev.MortallyWounded(unit.id, wounds, reason))
    Victim(act, unit, first).suffer(wounds, ONE, None)


class Saves(NamedTuple):
    """What each model needs in order to save against one attack, and why."""

    need: Callable[[Figure], Need]
    grounds: Callable[[Figure], str]


class Victim:
    """A unit under one attack. An owner who picks casualties is asked at most once."""

    def __init__(
        self, act: Act, unit: BattleUnit, only: Sequence[Figure] = (), by: str = ""
    ) -> None:
        self.act, self.id, self.only = act, unit.id, ids(only)
        self.about = (unit.id, by) if by else (unit.id,)
        self.preferred: tuple[str, ...] | None = None

    @property
    def unit(self) -> BattleUnit:
        return self.act.state.units[self.id]

    def put_first(self, models: Sequence[Figure]) -> None:
        """The owner's choice, made before being asked."""
        self.preferred = tuple(map(self._sort, models)) or None

    def suffer(self, wounds: int, damage: Amount, save: Saves | None) -> None:
        """Allocate wounds, rolling saves in batches for models that have the same protection."""

        def protection(model: Figure) -> tuple[Need, Need]:
            ignore = (self.unit.profile(model).ignore_wounds, self.unit.modifiers.ignore_wounds)
            return save.need(model) if save else IMPOSSIBLE, ignore_need(best_of(*ignore))

        while wounds and (line := self._line()):
            batch, saver = wounds, self.unit.name
            if len({protection(model) for model in line}) > 1:
                self._ask_owner(wounds, damage)
                line = self._line()
                alike = [protection(model) == protection(line[0]) for model in line]
                run = line[: len(list(takewhile(bool, alike)))]
                batch = min(wounds, sum(ceil(m.wounds / max(1, damage.highest)) for m in run))
                kinds = ", ".join(dict.fromkeys(self.unit.profile(m).name for m in run))
                saver = f"{saver} ({kinds})"
            wounds -= batch
            saving, ignoring = protection(line[0])
            if save:
                prompt = _("Saves for %(unit)s") % {"unit": saver}
                asking = ask(self.unit.side, "save", prompt, save.grounds(line[0]), self.about)
                batch -= pool(self.act, ev.Step.SAVE, asking, batch, saving)
            if batch:
                self._lose(self._damage(batch, damage, ignoring), ignoring)

    def _line(self) -> list[Figure]:
        """The living models, in the order in which they take wounds."""
        unit, preferred = self.unit, self.preferred or ()
        line = expendable_first(self.act.state, unit)

        def place(model: Figure) -> tuple[bool, int]:
            sort = self._sort(model)
            rank = preferred.index(sort) if sort in preferred else len(preferred)
            return model.wounds >= unit.profile(model).wounds, rank

        return sorted((m for m in line if not self.only or m.id in self.only), key=place)

    def _sort(self, model: Figure) -> str:
        return CARRIER if model.id == self.act.state.carrier else str(model.kind)

    def _ask_owner(self, wounds: int, damage: Amount) -> None:
        unit, line = self.unit, self._line()
        if not unit.picks_casualties:
            return
        whole = [model for model in line if model.wounds >= unit.profile(model).wounds]
        hurt = [model for model in line if model not in whole]
        absorbed = sum(ceil(model.wounds / max(1, damage.highest)) for model in hurt)
        sorts = {self._sort(model): unit.profile(model).name for model in whole}
        if self.preferred is not None or len(sorts) < 2 or wounds <= absorbed:
            return
        self.preferred = self.act.pick(
            Pick(
                key=f"allocate:{unit.id}",
                player=unit.side.value,
                prompt=_("Who takes the wounds first in %(unit)s?") % {"unit": unit.name},
                hint=_("A wounded model always comes first. The others follow in this order."),
                rule="attack",
                about=self.about,
                options=tuple(
                    Option(sort, name, _("Carries the Cache") if sort == CARRIER else "")
                    for sort, name in sorts.items()
                ),
                likely=(next(iter(sorts)),),
            )
        )

    def _damage(self, unsaved: int, damage: Amount, ignoring: Need) -> list[int]:
        least = len(damage.dice) + damage.plus
        kills = ignoring.impossible and all(model.wounds <= least for model in self._line())
        if not damage.dice or kills:
            return [least] * unsaved
        prompt = _("Damage to %(unit)s") % {"unit": self.unit.name}
        hint = ngettext(
            "Each unsaved wound rolls its own damage, on one model. Any excess is lost.",
            "Each unsaved wound rolls %(count)d dice in a row, on one model. Any excess is lost.",
            len(damage.dice),
        ) % {"count": len(damage.dice)}
        asking = ask(self.unit.side.other, "damage", prompt, hint, self.about)
        each = roll_each(self.act, asking, damage, unsaved, one_off(self.act, asking))
        self.act.emit(ev.AmountRolled(ev.Quantity.DAMAGE, sum(each), each))
        return list(each)

    def _lose(self, blows: list[int], ignoring: Need) -> None:
        if not ignoring.impossible and set(blows) == {1}:
            blows = [1] * (len(blows) - self._ignored(len(blows), ignoring))
            ignoring = IMPOSSIBLE
        if not any(blows):
            return
        doomed = sum(ceil(model.wounds / max(1, min(blows))) for model in self._line())
        if len(blows) < doomed or not ignoring.impossible:
            self._ask_owner(len(blows), Amount((), max(blows)))
        line, left = self._line(), dict[str, int]()
        for blow in blows:
            if not line:
                break
            lost = blow if ignoring.impossible else blow - self._ignored(blow, ignoring)
            if lost:
                left[line[0].id] = max(0, left.get(line[0].id, line[0].wounds) - lost)
                if not left[line[0].id]:
                    line.pop(0)
        if left:
            self.act.emit(ev.Damaged(self.id, left))
            after_losses(self.act, self.id)

    def _ignored(self, wounds: int, need: Need) -> int:
        prompt = _("Rolls to ignore wounds for %(unit)s") % {"unit": self.unit.name}
        hint = _("Its ability: one die for each wound that it would lose. Count those ignored.")
        asking = ask(self.unit.side, "ignore", prompt, hint, self.about)
        return pool(self.act, ev.Step.IGNORE, asking, wounds, need)
