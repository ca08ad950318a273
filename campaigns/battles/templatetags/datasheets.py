"""What the templates need in order to show Klaisus datasheets during a battle."""

from collections.abc import Iterator

from django import template
from django.utils.translation import pgettext

from campaigns.battles.klaisus.effects import entries
from rosters.templatetags.armies import roll
from rules.engine.questions import Choice, Pick, Place, Question
from rules.klaisus.armies import Model
from rules.klaisus.battle.commands import Command
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.effects.showing import Section, army_sections, unit_sections

register = template.Library()
register.simple_tag(entries, name="effects_in_force")


@register.filter
def characteristics(model: Model) -> list[tuple[str, object]]:
    return [
        (pgettext("datasheet", "M"), f"{model.move}″"),
        (pgettext("datasheet", "WS"), roll(model.weapon_skill)),
        (pgettext("datasheet", "BS"), roll(model.ballistic_skill)),
        (pgettext("datasheet", "S"), model.strength),
        (pgettext("datasheet", "T"), model.toughness),
        (pgettext("datasheet", "W"), model.wounds),
        (pgettext("datasheet", "A"), model.attacks),
        (pgettext("datasheet", "Ld"), model.leadership),
        (pgettext("datasheet", "Sv"), roll(model.save)),
    ]


@register.simple_tag
def rules_of(state: BattleState, unit: BattleUnit) -> list[Section]:
    """Its own, and its army's abilities."""
    return [*unit_sections(unit.sheet), *army_sections(state.players[unit.side].abilities)]


@register.simple_tag
def concerned(state: BattleState, command: Command, question: Question) -> list[BattleUnit]:
    """The units that a question or its command names. One sentry stands for those like it."""
    owners = {model.id: unit for unit in state.units.values() for model in unit.models}
    owners |= state.units
    units: list[BattleUnit] = []
    for unit in (owners[name] for name in _names(command, question) if name in owners):
        if not any(_alike(unit, other) for other in units):
            units.append(unit)
    return units


def _names(command: Command, question: Question) -> Iterator[str]:
    yield from question.about
    yield getattr(command, "unit", "")
    yield from question.key.split(":")
    if isinstance(question, Choice | Pick):
        yield from (option.value for option in question.options)
    elif isinstance(question, Place):
        yield from question.pieces


def _alike(unit: BattleUnit, other: BattleUnit) -> bool:
    same = (unit.sheet, unit.given, unit.modifiers) == (other.sheet, other.given, other.modifiers)
    return unit.id == other.id or (unit.sentry and other.sentry and same)
