"""An imported roster as the command line prints it."""

from collections.abc import Container

import msgspec
from django.utils.translation import gettext as _
from msgspec.structs import replace

from rosters.armies.importing.abilities import SMITE, is_smite
from rosters.armies.importing.keywords import ROLE_NAMES
from rosters.armies.importing.notices import Imported
from rules.klaisus.armies import Army, Keyword, Model, Unit
from rules.klaisus.effects.effect import Effect
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Rule

MAIN_KEYWORDS = [keyword for keyword in Keyword if keyword is not Keyword.FLY]
"""Those that say what a unit is."""


def without_units(imported: Imported, left_out: Container[int]) -> Imported:
    kept = [index for index in range(len(imported.army.units)) if index not in left_out]
    return replace(
        imported,
        army=replace(imported.army, units=tuple(imported.army.units[index] for index in kept)),
        unit_notices=tuple(imported.unit_notices[index] for index in kept),
    )


def as_json(imported: Imported) -> dict[str, object]:
    army = imported.army
    units = list(zip(army.units, imported.unit_notices, strict=True))
    return {
        "name": army.name,
        "power_level": army.power_level,
        "units": [
            {
                "name": unit.name,
                "power_level": unit.power_level,
                "models": unit.size,
                "role": ROLE_NAMES[unit.role],
                "keywords": [word for word in unit.keywords if word in MAIN_KEYWORDS],
                "other_keywords": [word for word in unit.keywords if word not in MAIN_KEYWORDS],
                "profiles": msgspec.to_builtins(list(map(_profile, unit.models))),
                "rules": rules_of(unit, army),
                "warnings": [notice.text for notice in notices],
            }
            for unit, notices in units
        ],
        "warnings": [
            *(warning.text for warning in imported.warnings),
            *(f"{unit.name}: {notice.text}" for unit, notices in units for notice in notices),
        ],
    }


def _profile(model: Model) -> Model:
    """With the keys that sum up a weapon's rule: what always holds, and what is not applied."""
    weapons = []
    for weapon in model.weapons:
        rule = weapon.rule or Rule()
        always = [effect for effect in rule.effects if effect == Effect(effect.kind, effect.value)]
        summed_up = replace(
            weapon,
            auto_hit=Effect(Kind.AUTO_HIT) in always,
            hit_modifier=sum(int(one.value) for one in always if one.kind is Kind.HIT_MODIFIER),
            notes=" ".join(reminder.text for reminder in rule.reminders),
        )
        weapons.append(summed_up)
    return replace(model, weapons=tuple(weapons))


def rules_of(unit: Unit, army: Army) -> list[dict[str, object]]:
    """Its weapon rules, its abilities with the army's, and its powers with Smite."""
    abilities = (*unit.abilities, *army.abilities)
    weapons = dict.fromkeys(
        (weapon.name, weapon.rule)
        for model in unit.models
        for weapon in model.weapons
        if weapon.rule
    )
    found = [(name, "weapon", rule.applied) for name, rule in weapons]
    found += [(each.name, "ability", each.applied) for each in abilities if not is_smite(each.name)]
    smites = [(each.name, "power", each.applied) for each in abilities if is_smite(each.name)]
    if any(model.casts for model in unit.models):
        smites = smites or [(SMITE, "power", True)]
    found += [*smites, *((each.name, "power", each.applied) for each in unit.powers)]
    return [{"name": name, "kind": kind, "applied": applied} for name, kind, applied in found]


def as_lines(imported: Imported) -> list[str]:
    army = imported.army
    lines = [_heading(army.name, army.power_level)]
    lines += [f"! {warning.text}" for warning in imported.warnings]
    for index, unit in enumerate(army.units):
        lines.append(f"{index + 1:2}. {_heading(unit.name, unit.power_level)}")
        for model in unit.models:
            weapons = dict.fromkeys(weapon.profile_of or weapon.name for weapon in model.weapons)
            arms = ", ".join(weapons) or "-"
            lines.append(f"    {model.count} × {model.name} ({arms}), {model.base} mm")
        lines += [f"    ! {notice.text}" for notice in imported.unit_notices[index]]
    lines.append(
        _(
            "Rosters give no base sizes, so they are estimated from the profiles. "
            "They matter only on the on-screen map."
        )
    )
    return lines


def _heading(name: str, power_level: int) -> str:
    return f"{name}, " + _("%(level)d PL") % {"level": power_level}
