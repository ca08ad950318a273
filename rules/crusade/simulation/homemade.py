"""Puts randomly drawn content into a battle that is about to start."""

from random import Random

from msgspec.structs import replace

from rules.crusade.board.mission import Destroy, Mission, Tokens
from rules.crusade.content import Content
from rules.crusade.content.equipment import Gear
from rules.crusade.content.profiles import Profile
from rules.crusade.content.skills import HeldSkill
from rules.crusade.lineup import Lineup, Muster, Trooper
from rules.crusade.simulation.drawn_content import any_content, one_of

_VETERANS = 0.7
_MOST_TOKENS = 3
"""Of each drawn alien, in each hand."""


def with_drawn_content(muster: Muster, random: Random) -> Muster:
    """The same players and hulk, with other chapters, marines and cards, and more aliens."""
    muster = replace(muster, content=any_content(random))
    squads = tuple(_squad(lineup, muster, random) for lineup in muster.squads)
    aliens = [kind for kind in muster.content.aliens if kind.may_be_blip]
    mission = _mission(muster.mission, aliens, random) if muster.mission else None
    return replace(muster, squads=squads, mission=mission)


def _squad(lineup: Lineup, muster: Muster, random: Random) -> Lineup:
    """It holds all its chapter's cards, whatever its rank, so that each gets played."""
    content = muster.available
    chapter = one_of(content.chapters, random)
    troopers = tuple(
        _trooper(each, content, random, veterans=muster.options.veterans)
        for each in lineup.troopers
    )
    types = [each.weapon.targeter_type for each in troopers if each.weapon] or content.weapons
    equipment = tuple(
        Gear(card, random.choice(types) if card.names_weapon else None)
        for card in chapter.equipment
    )
    return replace(
        lineup, chapter=chapter, troopers=troopers, equipment=equipment, orders=chapter.orders
    )


def _trooper(trooper: Trooper, content: Content, random: Random, *, veterans: bool) -> Trooper:
    leads = trooper.kind.commander
    kinds = [each for each in content.profiles if not each.race and each.commander == leads]
    kind = one_of(kinds, random)
    issued = [each for each in content.weapons if each.issued and each.heavy == kind.heavy_bearer]
    weapon = one_of(issued, random) if not leads and random.random() < 0.5 else kind.gun
    skill = None
    if veterans and random.random() < _VETERANS:
        talent = one_of(content.skills, random)
        skill = HeldSkill(talent, one_of(content.races, random) if talent.names_race else None)
    return replace(trooper, kind=kind, weapon=weapon, skill=skill)


def _mission(mission: Mission, aliens: list[Profile], random: Random) -> Mission:
    def enlarged(hands: tuple[tuple[Tokens, ...], ...]) -> tuple[tuple[Tokens, ...], ...]:
        more = [Tokens(kind, random.randint(1, min(kind.in_box, _MOST_TOKENS))) for kind in aliens]
        return tuple((*hand, *more) for hand in hands)

    primary = mission.primary
    if isinstance(primary, Destroy):
        primary = replace(primary, kinds=(*primary.kinds, *aliens[:1]))
    return replace(
        mission,
        primary=primary,
        blips=enlarged(mission.blips),
        reinforcements=enlarged(mission.reinforcements),
    )
