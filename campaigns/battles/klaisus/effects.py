"""The effects on a unit, as its panel lists them, and the form with which a referee adds one."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext

from campaigns.battles.forms import OneOf, Things
from campaigns.battles.klaisus.forces import Button, play, side_label
from campaigns.battles.klaisus.forms import AnyUnitForm, UnitForm
from rosters.armies.forms.effects import EffectForm
from rosters.armies.forms.fields import LineField
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.auras import span
from rules.klaisus.battle.effect_narration import effect_name
from rules.klaisus.battle.in_force import Aura, InForce, Source, auras_on, in_force
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.stored_modifiers import effects_of
from rules.klaisus.battle.tapped import tapped_abilities, usable_abilities
from rules.klaisus.effects.effect import Effect, Until
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.wording import describe, until_label
from rules.klaisus.phases import TURN

_ENDS = sorted(Until, key=lambda end: end is not Until.END_OF_PHASE)
_GIVEN_BY_HAND = [kind for kind in Kind if kind is not Kind.LENDS_LEADERSHIP]
"""A lender of Leadership is a unit, which the referee is not."""


class Entry(NamedTuple):
    name: str
    words: str
    source: str
    buttons: tuple[Button, ...] = ()


def panel(state: BattleState, unit: BattleUnit) -> dict[str, Any]:
    usable = usable_abilities(state, unit)
    asked = unit.picks_casualties
    label = _("Let the rank and file fall first") if asked else _("Ask who takes the wounds")
    return {
        "in_force": _passing(state, unit),
        "lasting": _lasting(state, unit),
        "other_auras": [
            _aura(state, unit, aura) for aura in auras_on(state, unit) if _is_offered(aura)
        ],
        "tapped": [
            play(rule.name, cmd.UseAbility(unit.id, place), "" if place in usable else "irregular")
            for place, rule in tapped_abilities(state, unit).items()
        ],
        "settings": [play(label, cmd.AskCasualties(unit.id, not asked))] * (len(unit.models) > 1),
    }


def entries(state: BattleState, unit: BattleUnit) -> list[Entry]:
    """What is in force, the passing before the lasting."""
    return [*_passing(state, unit), *_lasting(state, unit)]


def _passing(state: BattleState, unit: BattleUnit) -> list[Entry]:
    inside = (aura for aura in auras_on(state, unit) if aura.inside)
    return [*_given(state, unit), *(_aura(state, unit, aura) for aura in inside)]


def _lasting(state: BattleState, unit: BattleUnit) -> list[Entry]:
    groups: dict[tuple[str, Source, str | None], list[InForce]] = {}
    for one in in_force(state, unit):
        groups.setdefault((one.name, one.source, one.giver), []).append(one)
    return [
        Entry(name, _words(one.effect for one in found), _holder(state, source, giver))
        for (name, source, giver), found in groups.items()
        if source in (Source.OWN, Source.ARMY)
    ]


def phase_abilities(state: BattleState) -> list[Button]:
    """Those of either side that belong to this phase, and have not been used."""
    return [
        play(rule.name, cmd.UseAbility(unit.id, place), note=unit.name)
        for unit in state.units.values()
        for place, rule in usable_abilities(state, unit).items()
        if rule.phase is state.phase
    ]


def _words(effects: Iterable[Effect]) -> str:
    return " ".join(f"{describe(effect)}." for effect in effects)


def _holder(state: BattleState, source: Source, giver: str | None) -> str:
    if giver:
        return _("From %(unit)s") % {"unit": state.units[giver].name}
    return _("Its own ability") if source is Source.OWN else _("Its army's ability")


def _given(state: BattleState, unit: BattleUnit) -> Iterator[Entry]:
    def end(place: int | None) -> tuple[Button]:
        return (play(pgettext("an effect", "End"), cmd.EndEffects(unit.id, place)),)

    for place, given in enumerate(unit.given):
        giver = state.units[given.giver].name if given.giver else side_label(state, given.side)
        source = _("From %(unit)s") % {"unit": giver} + f" · {until_label(given.until)}"
        yield Entry(effect_name(given.name), _words(given.effects), source, end(place))
    if stored := effects_of(unit.modifiers):
        yield Entry(effect_name(""), _words(stored), until_label(Until.END_OF_BATTLE), end(None))


def _is_offered(aura: Aura) -> bool:
    return not (aura.certain or aura.inside)


def _aura(state: BattleState, unit: BattleUnit, aura: Aura) -> Entry:
    label = _("Mark as out") if aura.inside else _("Mark as in")
    tick = play(label, cmd.TickAuras(unit.id, {aura.key: not aura.inside}))
    return Entry(
        ", ".join(map(effect_name, aura.names)),
        _words(one.effect for one in aura.effects),
        span(state, aura),
        (tick,) if not aura.certain and state.phase in TURN else (),
    )


class GiveEffectForm(UnitForm):
    title = gettext_lazy("Add an effect")
    name = LineField(
        gettext_lazy("Name"), required=False, help_text=gettext_lazy("It goes in the log.")
    )
    side = OneOf(label=gettext_lazy("Given by"))

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        data = self.data if self.is_bound else None
        self.effect = EffectForm(data, kinds=_GIVEN_BY_HAND, reach=False, ends=_ENDS)

    def choices(self) -> dict[str, Things]:
        own = self.subject.side
        return {"side": {s.value: (s, side_label(self.state, s)) for s in (own, own.other)}}

    def is_valid(self) -> bool:
        return all([super().is_valid(), self.effect.is_valid()])

    def command(self) -> cmd.GiveEffects:
        effect, data = self.effect.effect, self.cleaned_data
        assert effect
        assert effect.until
        return cmd.GiveEffects(self.subject.id, data["name"], (effect,), effect.until, data["side"])


class ApplyForm(AnyUnitForm, GiveEffectForm):
    """The effect of a reminder, a power or a stratagem."""
