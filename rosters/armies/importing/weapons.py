"""Turns a selection's weapon profiles into weapons."""

import re
import textwrap
from collections import Counter, defaultdict
from dataclasses import replace

from rosters.armies.importing import prose
from rosters.armies.importing.errors import MAX_WEAPONS_ON_MODEL
from rosters.armies.importing.notices import Notice
from rosters.armies.importing.tree import Profile, Selection
from rosters.armies.importing.values import NOTHING, Reading, plain
from rules.klaisus.armies import Weapon, WeaponType

MAX_NOTES_LENGTH = 200
MAX_RANGE = 480
_TYPES = {kind.value.replace("-", ""): kind for kind in WeaponType}
_TYPE = re.compile(f"({'|'.join(_TYPES)})(.*)")


def weapon_profiles(selection: Selection) -> list[Profile]:
    """Its weapon profiles, without heading rows or those of psychic powers."""
    if selection.of_kind("psychic power") and not (selection.stat_lines or selection.children):
        return []
    return [
        profile
        for profile in selection.of_kind("weapon")
        if any(plain(profile.values.get(key, "")) not in ("", *NOTHING) for key in ("type", "s"))
    ]


def with_blank_weapons_filled(selections: list[Selection]) -> list[Selection]:
    """Wargear with no profile takes those of the weapon of its name, if the roster has just one."""
    namesakes = defaultdict(list)
    for selection in selections:
        for part in selection.walk():
            if part.profiles and not part.children and not part.stat_lines:
                namesakes[part.name.lower()].append(tuple(weapon_profiles(part)))
    known = {
        name: found[0]
        for name, found in namesakes.items()
        if found.count(found[0]) == len(found) and len(found[0]) <= MAX_WEAPONS_ON_MODEL
    }

    def filled(part: Selection) -> Selection:
        if part.is_blank:
            return replace(part, profiles=known.get(part.name.lower(), ()))
        return replace(part, children=tuple(map(filled, part.children)))

    return list(map(filled, selections))


def type_of(profile: Profile) -> WeaponType:
    if found := _TYPE.match(plain(profile.values.get("type", ""))):
        return _TYPES[found[1]]
    ranged = re.search("[0-9]", profile.values.get("range", ""))
    return WeaponType.ASSAULT if ranged else WeaponType.MELEE


def weapons_of(
    selection: Selection, *, is_wargear: bool, model: str, notices: list[Notice]
) -> list[Weapon]:
    """Its weapons. A shooting and a melee profile are never alternatives to each other."""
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
            Reading(notices, model, profile.name),
        )
        for profile, family in zip(profiles, families, strict=True)
    ]


def _weapon(profile: Profile, profile_of: str, read: Reading) -> Weapon:
    values = profile.values
    kind = type_of(profile)
    typed = _TYPE.match(plain(values.get("type", "")))
    if not typed and plain(values.get("range", "")) != "melee":
        read.unreadable("type", values.get("type", ""), kind.label)
    melee = kind is WeaponType.MELEE
    abilities = values.get("abilities", "")
    return Weapon(
        name=profile.name,
        type=kind,
        range=0 if melee else read.inches("range", values.get("range", ""), 12, MAX_RANGE),
        shots=read.amount("shots", typed[2]) if typed and not melee else "1",
        strength=read.strength(values.get("s", "")),
        ap=_armour_penetration(values.get("ap", ""), read),
        damage=read.amount("damage", values.get("d", "")),
        auto_hit=prose.hits_automatically(abilities),
        hit_modifier=-1 if prose.is_unwieldy(abilities) else 0,
        profile_of=profile_of,
        notes=_notes(abilities),
    )


def _armour_penetration(text: str, read: Reading) -> int:
    if plain(text) in ("", *NOTHING):
        return 0
    if found := re.fullmatch(r"-?([0-6])", plain(text)):
        return -int(found[1])
    read.unreadable("ap", text, 0)
    return 0


def _notes(abilities: str) -> str:
    """What the referee has to apply: the sentences that no field of the weapon holds."""
    left = [
        sentence
        for sentence in re.split(r"(?<=\.) ", abilities)
        if plain(sentence) not in NOTHING
        and not (prose.hits_automatically(sentence) or prose.is_unwieldy(sentence))
    ]
    return textwrap.shorten(" ".join(left), MAX_NOTES_LENGTH, placeholder="…")
