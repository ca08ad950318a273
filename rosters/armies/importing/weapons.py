"""Turns a selection's weapon profiles into weapons."""

import re
from collections import Counter, defaultdict
from dataclasses import replace

from rosters.armies.importing.errors import MAX_WEAPONS_ON_MODEL
from rosters.armies.importing.notices import Notice
from rosters.armies.importing.tree import Force, Profile, Selection
from rosters.armies.importing.values import NOTHING, Reading, plain
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.effects.reading.phrases.glossary import is_restated
from rules.klaisus.effects.reading.words import stems
from rules.klaisus.effects.rules import Rule

MAX_RANGE = 480
_TYPES = {kind.value.replace("-", ""): kind for kind in WeaponType}
_TYPE = re.compile(f"({'|'.join(_TYPES)})(.*)")
_ABOUT_A_WEAPON = re.compile(
    r"(?i)\bthis weapon\b|\bweapons? with this (?:ability|rule)"
    r"|\b(?:one|both) of the\b.{0,20}profiles"
)


def weapon_profiles(selection: Selection) -> list[Profile]:
    """Its weapon profiles, without heading rows or those of psychic powers."""
    if selection.of_kind("psychic power") and not (selection.stat_lines or selection.children):
        return []
    return [
        profile
        for profile in selection.of_kind("weapon")
        if any(plain(profile.values.get(key, "")) not in ("", *NOTHING) for key in ("type", "s"))
    ]


def is_for_weapons(ability: Profile) -> bool:
    """Whether it is worded as a weapon's rule, or is an account of one in the glossary."""
    return _is_weapon_rule(ability) or is_restated(stems(ability.name), ability.text)


def _is_weapon_rule(ability: Profile) -> bool:
    """Whether it is worded as a weapon's rule, which a roster may list as an ability."""
    return bool(_ABOUT_A_WEAPON.search(ability.text.partition(". ")[0]))


def shared_rules(selection: Selection) -> list[Profile]:
    """What a weapon says for all its profiles: in a heading row, or as an ability."""
    profiles = weapon_profiles(selection)
    if not profiles or selection.stat_lines or selection.type in ("unit", "model"):
        return []
    return [
        each
        for each in selection.profiles
        if (each.kind == "weapon" and each.text and each not in profiles)
        or (each.is_ability and _is_weapon_rule(each))
    ]


def with_blank_weapons_filled(forces: list[Force]) -> list[Force]:
    """Wargear with no profile takes those of the weapon of its name, if the roster has just one."""
    namesakes = defaultdict(list)
    for selection in (each for force in forces for each in force.selections):
        for part in selection.walk():
            if part.profiles and not part.children and not part.stat_lines:
                namesakes[part.name.lower()].append((*weapon_profiles(part), *shared_rules(part)))
    known = {
        name: found[0]
        for name, found in namesakes.items()
        if found.count(found[0]) == len(found) and len(found[0]) <= MAX_WEAPONS_ON_MODEL
    }

    def filled(part: Selection) -> Selection:
        if part.is_blank:
            return replace(part, profiles=known.get(part.name.lower(), ()))
        return replace(part, children=tuple(map(filled, part.children)))

    return [replace(force, selections=tuple(map(filled, force.selections))) for force in forces]


def type_of(profile: Profile) -> WeaponType:
    if found := _TYPE.match(plain(profile.values.get("type", ""))):
        return _TYPES[found[1]]
    ranged = re.search("[0-9]", profile.values.get("range", ""))
    return WeaponType.ASSAULT if ranged else WeaponType.MELEE


def weapons_of(
    selection: Selection, *, is_wargear: bool, model: str, notices: list[Notice]
) -> list[Weapon]:
    """Its weapons, with rules still to be read. Shooting and melee are never alternatives."""
    shared = shared_rules(selection)
    profiles = weapon_profiles(selection)
    one_weapon = is_wargear and (
        not re.search(r" and | & | w/| with |, ", selection.name)
        or all(type_of(profile) is WeaponType.GRENADE for profile in profiles)
    )
    families = [
        (
            selection.name if one_weapon else re.split(r", | [-–] | ?\(", profile.name)[0],
            type_of(profile) is WeaponType.MELEE,
        )
        for profile in profiles
    ]
    sizes = Counter(families)
    return [
        _weapon(
            profile,
            family[0] if sizes[family] > 1 else "",
            _rule_text(profile, shared),
            Reading(notices, model, profile.name),
        )
        for profile, family in zip(profiles, families, strict=True)
    ]


def _rule_text(profile: Profile, shared: list[Profile]) -> str:
    """A shared rule that the profile names is left for the reader to look up."""
    own = profile.text
    texts = dict.fromkeys(
        each.text
        for each in shared
        if each.text not in own and not (each.is_ability and each.name.lower() in own.lower())
    )
    return " ".join([*(text.removesuffix(".") + "." for text in texts), own]).strip()


def _weapon(profile: Profile, profile_of: str, text: str, read: Reading) -> Weapon:
    values = profile.values
    kind = type_of(profile)
    typed = _TYPE.match(plain(values.get("type", "")))
    if not typed and plain(values.get("range", "")) != "melee":
        read.unreadable("type", values.get("type", ""), kind.label)
    melee = kind is WeaponType.MELEE
    return Weapon(
        name=profile.name,
        type=kind,
        range=0 if melee else read.inches("range", values.get("range", ""), 12, MAX_RANGE),
        shots=read.amount("shots", typed[2]) if typed and not melee else "1",
        strength=read.strength(values.get("s", "")),
        ap=_armour_penetration(values.get("ap", ""), read),
        damage=read.amount("damage", values.get("d", "")),
        profile_of=profile_of,
        rule=Rule(text=text) if text else None,
    )


def _armour_penetration(text: str, read: Reading) -> int:
    if plain(text) in ("", *NOTHING):
        return 0
    if found := re.fullmatch(r"-?([0-6])", plain(text)):
        return -int(found[1])
    read.unreadable("ap", text, 0)
    return 0
