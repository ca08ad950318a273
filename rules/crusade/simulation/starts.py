"""Seeded starting states for the ready missions: regular squads, fresh or seasoned."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from rules.crusade.battle.state import BattleState, begin
from rules.crusade.board.missions import READY
from rules.crusade.careers.fold import career_of
from rules.crusade.careers.names import marine_names
from rules.crusade.careers.records import SQUAD_SIZE, Founder, Start
from rules.crusade.careers.state import Career
from rules.crusade.content import BUILT_IN, standard
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.equipment import TARGETER, Gear
from rules.crusade.content.skills import HeldSkill
from rules.crusade.content.weapons import BOLTER
from rules.crusade.hands import gear_of
from rules.crusade.lineup import AlienLineup, Lineup, Muster
from rules.crusade.loadout import Loadout, lineup_of
from rules.crusade.options import Options
from rules.crusade.ranks import TOP_RANK, equipment_cards, order_cards
from rules.crusade.simulation.homemade import with_drawn_content

OPTIONS = (
    "facing",
    "aimed_fire",
    "snap_fire",
    "grouped_fire",
    "rapid_fire",
    "veterans",
    "aiming_cancels_forced_reroll",
    "snap_on_any_step",
    "tokens_ignore_facing",
)
"""The switches that change a battle. The others only change what follows it."""

_SEASONED = 1 / 3
"""The share of battles that are set late in a campaign, with ranks on both sides."""
_MOST_HONOURS = 4


def start(
    mission: str,
    random: Random,
    *,
    squads: int | None = None,
    options: Mapping[str, bool] | None = None,
    random_content: bool = False,
) -> BattleState:
    """A random starting state. ``squads`` is drawn if not given; other options keep defaults."""
    played, rules = READY[mission](), replace(Options(), **(options or {}))
    seasoned = random.random() < _SEASONED
    chapters = random.sample(
        list(BUILT_IN.chapters), squads or random.randint(1, len(played.blips))
    )
    names = marine_names(str(random.random()), SQUAD_SIZE * len(chapters))
    lineups = tuple(
        _lineup(chapter, _career(names[index :: len(chapters)], random, seasoned), rules, random)
        for index, chapter in enumerate(chapters)
    )
    rank, marks = _standing(random, seasoned)
    alien = AlienLineup(player="", rank=rank, marks=marks)
    muster = Muster(title=played.name, squads=lineups, alien=alien, options=rules, mission=played)
    return begin(with_drawn_content(muster, random) if random_content else muster)


def any_loadout(career: Career, chapter: Chapter, random: Random) -> Loadout:
    """A regular squad, with as many cards as its rank and badges allow."""
    bearers = [marine.slot for marine in career.members[1:] if not marine.terminator]
    count = min(random.randint(1, len(BUILT_IN.heavy_weapons)), len(bearers))
    heavy = dict(
        zip(
            random.sample(bearers, count), random.sample(BUILT_IN.heavy_weapons, count), strict=True
        )
    )
    weapons = tuple(heavy.get(marine.slot, BOLTER) for marine in career.members[1:])
    targeters = random.sample(
        list(dict.fromkeys(weapons)), min(chapter.equipment.count(TARGETER), len(set(weapons)))
    )
    deck = [gear for gear in gear_of(chapter) if gear.weapon is None]
    deck += [Gear(TARGETER, weapon) for weapon in targeters]
    return Loadout(
        commander=random.choice(list(standard.COMMANDERS)),
        weapons=weapons,
        equipment=tuple(random.sample(deck, min(equipment_cards(career.badges), len(deck)))),
        orders=tuple(random.sample(chapter.orders, order_cards(career.rank))),
    )


def _standing(random: Random, seasoned: bool) -> tuple[int, int]:
    """A rank, and the badges or marks that go with it."""
    return (random.randrange(TOP_RANK), random.randint(0, _MOST_HONOURS)) if seasoned else (0, 0)


def _career(names: list[str], random: Random, seasoned: bool) -> Career:
    founders = tuple(
        Founder(
            name,
            skill=_any_skill(random) if seasoned and random.random() < 0.6 else None,
            terminator=seasoned and random.random() < 0.2,
        )
        for name in names
    )
    return career_of(Start(founders, *_standing(random, seasoned)))


def _lineup(chapter: Chapter, career: Career, options: Options, random: Random) -> Lineup:
    return lineup_of(
        career,
        any_loadout(career, chapter, random),
        key=chapter.code,
        name=chapter.label,
        player="",
        chapter=chapter,
        options=options,
    )


def _any_skill(random: Random) -> HeldSkill:
    """Each talent is as likely as the next, though a Xenos Hunter comes in six kinds."""
    talent = random.choice(list(BUILT_IN.skills))
    return random.choice([skill for skill in BUILT_IN.held_skills if skill.talent is talent])
