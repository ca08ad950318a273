"""Who takes the wounds: allocation, saves, damage and mortal wounds."""

from collections.abc import Callable, Mapping, Sequence
from itertools import takewhile
from math import ceil
from typing import NamedTuple, TypeAlias

from rules.engine.questions import Option, Pick
from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.amounts import Amount
from rules.klaisus.attacks import IMPOSSIBLE, Need
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.contact import judge_combats, outermost_first
from rules.klaisus.battle.dice import ask, each, pool, total
from rules.klaisus.battle.events.attack_effects import EffectsApplied
from rules.klaisus.battle.holding import party
from rules.klaisus.battle.in_force import in_force
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure
from rules.klaisus.effects.conditions import Facts
from rules.klaisus.effects.effect import Named
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.planning import Defence, plan_target
from rules.klaisus.instructions import sentences
from rules.klaisus.muster import Side
from rules.klaisus.volleys import ONE, Target, Throw

CARRIER = "carrier"
IGNORING = (Kind.IGNORES_WOUNDS, Kind.IGNORES_MORTAL_WOUNDS)

Stand: TypeAlias = Callable[[Figure], Target]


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

    def stands(ticks: Mapping[str, bool] | None = None) -> dict[int, Target]:
        now = act.state.units[unit.id]
        kinds = {model.kind: model for model in now.living}
        return {kind: _exposed(act.state, now, m, ticks).target for kind, m in kinds.items()}

    settle(act, unit, lambda ticks: [one.ignoring(mortal=True) for one in stands(ticks).values()])
    unit, targets = act.state.units[unit.id], stands()
    acted = (named for m in unit.living for named in _exposed(act.state, unit, m).acted)
    if ignoring := tuple(dict.fromkeys(n for n in acted if n.effect.kind in IGNORING)):
        act.emit(EffectsApplied(ignoring))
    Victim(act, unit, first).suffer(wounds, Throw(ONE), lambda model: targets[model.kind])


def _exposed(
    state: BattleState, unit: BattleUnit, model: Figure, ticks: Mapping[str, bool] | None = None
) -> Defence:
    """How the model stands against wounds that come from no attack."""
    effects = [Named(one.name, one.effect) for one in in_force(state, unit, model, ticks)]
    facts = Facts(enemy=party(state, unit, model), round=state.round)
    return plan_target(unit.profile(model), facts, effects)


class Saves(NamedTuple):
    """What each model needs in order to save against one attack, and why."""

    need: Callable[[Figure], Need]
    grounds: Callable[[Figure], str]
    damage_grounds: str = ""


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

    def suffer(
        self,
        wounds: int,
        damage: Throw,
        stand: Stand,
        save: Saves | None = None,
        *,
        carries_over: bool = False,
        mortal: bool = True,
    ) -> None:
        """Allocate wounds, rolling saves in batches for models that have the same protection.

        Wounds that have no save are mortal, unless they are damage that carries over.
        """

        def protection(model: Figure) -> tuple[Need, Need, bool, int]:
            own = stand(model)
            ignoring = own.ignoring(mortal=mortal and not save)
            if not save:
                return IMPOSSIBLE, ignoring, False, 0
            return save.need(model), ignoring, own.damage_halved, own.damage_reduced

        while wounds and (line := self._line()):
            batch, saver = wounds, self.unit.name
            if len({protection(model) for model in line}) > 1:
                self._ask_owner(wounds, damage.highest)
                line = self._line()
                alike = [protection(model) == protection(line[0]) for model in line]
                run = line[: len(list(takewhile(bool, alike)))]
                lives = [sum(m.wounds for m in run)] if carries_over else [m.wounds for m in run]
                batch = min(wounds, sum(ceil(left / max(1, damage.highest)) for left in lives))
                kinds = ", ".join(dict.fromkeys(self.unit.profile(m).name for m in run))
                saver = f"{saver} ({kinds})"
            wounds -= batch
            saving, ignoring, *_reductions = protection(line[0])
            if not save:
                self._lose([1] * batch, ignoring)
                continue
            prompt = _("Saves for %(unit)s") % {"unit": saver}
            asking = ask(self.unit.side, "save", prompt, save.grounds(line[0]), self.about)
            if batch := pool(self.act, ev.Step.SAVE, asking, batch, saving).failures:
                own = stand(line[0])
                blows = self._damage(batch, damage, own, save.damage_grounds, carries_over)
                if carries_over:
                    self.suffer(sum(blows), Throw(ONE), stand, mortal=False)
                else:
                    self._lose(blows, ignoring)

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

    def _ask_owner(self, wounds: int, most_damage: int) -> None:
        unit, line = self.unit, self._line()
        if not unit.picks_casualties:
            return
        whole = [model for model in line if model.wounds >= unit.profile(model).wounds]
        hurt = [model for model in line if model not in whole]
        absorbed = sum(ceil(model.wounds / max(1, most_damage)) for model in hurt)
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

    def _damage(
        self, unsaved: int, damage: Throw, own: Target, grounds: str, carries_over: bool
    ) -> list[int]:
        least, line = own.damage_taken(damage.lowest), self._line()
        needed = sum(m.wounds for m in line) if carries_over else max(m.wounds for m in line)
        if not damage.dice or (own.ignoring().impossible and needed <= least):
            return [least] * unsaved
        prompt = _("Damage to %(unit)s") % {"unit": self.unit.name}
        hint = ngettext(
            "Each unsaved wound rolls its own damage.",
            "Each unsaved wound rolls %(count)d dice in a row.",
            len(damage.dice),
        ) % {"count": len(damage.dice)}
        excess = "" if carries_over else _("It goes to one model, and any excess is lost.")
        hint = sentences(hint, excess, grounds)
        asking = ask(self.unit.side.other, "damage", prompt, hint, self.about)
        rolled = each(self.act, ev.Quantity.DAMAGE, asking, damage, unsaved)
        return [own.damage_taken(one) for one in rolled]

    def _lose(self, blows: list[int], ignoring: Need) -> None:
        if not ignoring.impossible and set(blows) == {1}:
            blows = [1] * (len(blows) - self._ignored(len(blows), ignoring))
            ignoring = IMPOSSIBLE
        if not any(blows):
            return
        doomed = sum(ceil(model.wounds / max(1, min(blows))) for model in self._line())
        if len(blows) < doomed or not ignoring.impossible:
            self._ask_owner(len(blows), max(blows))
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
        return pool(self.act, ev.Step.IGNORE, asking, wounds, need).successes
