"""Rules as pages and cards show them: the player's words, what the app applies, what it leaves."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.words import gettext as _
from rules.klaisus.armies import Unit, Weapon
from rules.klaisus.effects.rules import Power, Reminder, Rule, Stratagem
from rules.klaisus.effects.selection import weapon_effects
from rules.klaisus.effects.wording import describe


class Shown(NamedTuple):
    title: str
    terms: str
    """What using it takes: a warp charge and a range, or a cost and a phase."""
    text: str
    applied: tuple[str, ...]
    left: tuple[str, ...]
    """The sentences that are left to the table, when they are only part of ``text``."""
    all_left: bool


class Section(NamedTuple):
    title: str
    rules: tuple[Shown, ...]


def unit_sections(unit: Unit) -> list[Section]:
    """A weapon's rule comes once, however many models carry it."""
    weapons = dict.fromkeys(weapon for model in unit.models for weapon in model.weapons)
    arms = dict.fromkeys(filter(None, map(weapon_rule, weapons)))
    return _filled(Section(_("Weapon rules"), tuple(arms)), *ability_sections(unit))


def ability_sections(unit: Unit) -> list[Section]:
    notes = [_noted(Rule(name=_("Notes")), unit.notes)] if unit.notes.strip() else []
    return _filled(
        Section(_("Abilities"), tuple(map(shown, (*unit.abilities, *notes)))),
        Section(_("Psychic powers"), tuple(map(shown, unit.powers))),
    )


def army_sections(abilities: Sequence[Rule], stratagems: Sequence[Stratagem] = ()) -> list[Section]:
    return _filled(
        Section(_("Abilities of the army"), tuple(map(shown, abilities))),
        Section(_("Stratagems"), tuple(map(shown, stratagems))),
    )


def shown(rule: Rule) -> Shown:
    left = tuple(reminder.text for reminder in rule.reminders)
    text = rule.text or " ".join(left)
    all_left = not rule.effects and bool(left) and " ".join(left).split() == text.split()
    applied = tuple(dict.fromkeys(map(describe, rule.effects)))
    return Shown(
        rule.name,
        " · ".join(_terms(rule)),
        text if all_left else rule.text,
        applied,
        () if all_left else left,
        all_left,
    )


def weapon_rule(weapon: Weapon) -> Shown | None:
    rule = weapon.rule or Rule()
    effects = (*rule.effects, *(named.effect for named in weapon_effects(weapon)))
    rule = _noted(replace(rule, name=full_name(weapon), effects=effects), weapon.notes)
    return shown(rule) if rule.text or rule.effects or rule.reminders else None


def full_name(weapon: Weapon) -> str:
    """With that of the weapon whose profile it is."""
    if weapon.profile_of.casefold() in weapon.name.casefold():
        return weapon.name
    return f"{weapon.profile_of} ({weapon.name})"


def _filled(*sections: Section) -> list[Section]:
    return [section for section in sections if section.rules]


def _noted(rule: Rule, notes: str) -> Rule:
    if not notes.strip():
        return rule
    text = f"{rule.text}\n{notes}".strip()
    return replace(rule, text=text, reminders=(*rule.reminders, Reminder(notes)))


def _terms(rule: Rule) -> list[str]:
    if isinstance(rule, Power):
        charge = _("Warp charge %(charge)d") % {"charge": rule.warp_charge}
        return [charge, f"{rule.range}″"] if rule.range else [charge]
    phase = [rule.phase.label] if rule.phase else []
    if isinstance(rule, Stratagem):
        return [_("%(count)d CP") % {"count": rule.cost}, *phase]
    return phase if any(effect.until for effect in rule.effects) else []
