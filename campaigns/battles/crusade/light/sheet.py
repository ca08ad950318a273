"""The sheet: every marine with his tally, the kinds of alien, and the turn's reminders."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext as _

from campaigns.battles.crusade import forces
from campaigns.battles.records import encode
from rules.crusade.battle.allowance import screen_of
from rules.crusade.battle.commands import DrawLastEvent
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.skills import HeldSkill
from rules.crusade.lineup import ALIEN
from rules.drawing.liveries import Livery

BUNDLE = 5
"""Strokes are tied in fives, as on paper."""


@dataclass(frozen=True)
class Entry:
    """A marine, or a kind of alien."""

    tile: forces.Tile
    kills: int = 0

    @property
    def bundles(self) -> list[int]:
        return [min(BUNDLE, self.kills - done) for done in range(0, self.kills, BUNDLE)]


@dataclass(frozen=True)
class Block:
    label: str
    livery: Livery
    entries: list[Entry]
    link: str
    playing: bool


@dataclass(frozen=True)
class Reminder:
    name: str
    effect: str
    who: str = ""


def link_to(panel: str, **chosen: object) -> str:
    return "?" + urlencode({"panel": panel, **chosen}, doseq=True)


def blocks(state: BattleState, *, tappable: bool) -> list[Block]:
    """The squads, from the one that is playing, then the aliens: all to tap, or else the hurt."""
    kills = Counter(alien.killer for alien in state.figures_of(ALIEN))
    squads = list(state.squads)
    first = squads.index(state.turn) if tappable and state.turn in squads and not state.over else 0

    def entry(figure: Figure) -> Entry:
        link = link_to("mark", figure=figure.id) if tappable else ""
        return Entry(forces.tile(figure, link, spent=not figure.on_board), kills[figure.id])

    def listed(side: str) -> list[Figure]:
        if side != ALIEN:
            return list(state.figures_of(side))
        every = tappable and not state.over
        return [each for each in kinds(state) if every or each.life < each.kind.life]

    return [
        Block(
            state.side_label(side),
            forces.livery_of(state, side),
            [entry(figure) for figure in listed(side)],
            link_to("squad", side=side) if tappable and side != ALIEN else "",
            side == state.turn and not state.over,
        )
        for side in (*squads[first:], *squads[:first], ALIEN)
    ]


def kinds(state: BattleState) -> list[Figure]:
    """The stand-ins to tap: each one that is wounded or known to be armed, and one that is not."""
    listed: list[Figure] = []
    for kind in state.muster.available.aliens:
        figures = state.stand_ins_of(kind)
        blank = [each for each in figures if each.life == kind.life and not each.mounted]
        listed += [each for each in figures if each not in blank[1:]]
    return listed


def panel(state: BattleState) -> dict[str, Any]:
    return {
        "blocks": blocks(state, tappable=True),
        "squad": state.squads.get(state.turn),
        "reminders": reminders(state),
        "screened": [
            (screen_of(state, key).label, state.side_label(key))
            for key, each in state.squads.items()
            if each.screened
        ],
        "last_event": encode(DrawLastEvent()),
    }


def reminders(state: BattleState) -> list[Reminder]:
    """The skills and equipment of the squad that is playing. No order is named: they are secret.

    In the alien turn, every skill that is words alone: any marine may be attacked.
    """
    if state.turn == ALIEN:
        return _skills(
            each for each in state.on_board() if each.skill and not each.skill.talent.effects
        )
    marines, squad = state.on_board(state.turn), state.squads[state.turn]
    found = _skills(marines)
    found += [Reminder(card.label, card.description) for card in squad.spent]
    found += [Reminder(gear.label, gear.description) for gear in squad.equipment]
    if not squad.order and any(marine.commander for marine in marines):
        found.append(Reminder(_("Orders"), _("One at most, before anyone acts.")))
    return found


def _skills(figures: Iterable[Figure]) -> list[Reminder]:
    veterans: dict[HeldSkill, list[str]] = defaultdict(list)
    for figure in figures:
        if figure.skill:
            veterans[figure.skill].append(figure.label)
    return [
        Reminder(each.label, each.description, ", ".join(who)) for each, who in veterans.items()
    ]
