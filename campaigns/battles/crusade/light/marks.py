"""What can be marked about one figure or one squad, each with a single tap."""

from dataclasses import dataclass
from typing import Any

from campaigns.battles.crusade import forces
from campaigns.battles.crusade.light.sheet import kinds, link_to
from campaigns.battles.records import encode
from rules.crusade.battle import overview, plans
from rules.crusade.battle.commands import Dock, DockSquad, EraseMark, MarkLoss
from rules.crusade.battle.fates import status_on_return
from rules.crusade.battle.light.marks import kills_of
from rules.crusade.battle.state import BattleState, Figure, Status


@dataclass(frozen=True)
class Losses:
    """The commands that mark a figure's wounds, by LP lost, and its death."""

    wounds: list[tuple[int, str]]
    death: str


@dataclass(frozen=True)
class Prey:
    tile: forces.Tile
    losses: Losses
    attack: str
    """The address of the attack card, if the marine can still attack."""


def figure_panel(state: BattleState, figure: Figure) -> dict[str, Any]:
    acts = figure.on_board and not state.over
    blasts = acts and plans.blast_weapons(state, figure)

    def attack(target: Figure) -> str:
        return link_to("attack", figure=figure.id, target=target.id) if acts else ""

    hurt = figure.on_board and figure.life < figure.kind.life
    gone = figure.status is not status_on_return(state, figure)
    return {
        "figure": figure,
        "tile": forces.tile(figure),
        "to_remember": overview.reminders(state, figure),
        "livery": forces.livery_of(state, figure.side),
        "prey": [
            Prey(forces.tile(alien), _losses(alien, by=figure), attack(alien))
            for alien in ([] if figure.alien else kinds(state))
        ],
        "targets": [
            (
                state.side_label(side),
                forces.livery_of(state, side),
                [forces.tile(marine, attack(marine)) for marine in state.on_board(side)],
            )
            for side in state.squads
            if acts and side != figure.side and state.on_board(side)
        ],
        "empty_square": link_to("attack", figure=figure.id) if blasts else "",
        "losses": _own_losses(figure),
        "dock": encode(Dock(figure.id)) if acts and not figure.alien else "",
        "erase": encode(EraseMark(figure.id)) if hurt or gone else "",
        "tally": _tally(state, figure),
    }


def _losses(figure: Figure, by: Figure | None = None) -> Losses:
    marks = [
        (lost, encode(MarkLoss(figure.id, lost, by.id if by else None)))
        for lost in range(1, figure.life + 1)
    ]
    return Losses(marks[:-1], marks[-1][1])


def _own_losses(figure: Figure) -> Losses | None:
    if figure.status is Status.DOCKED:
        return Losses([], _losses(figure).death)
    return _losses(figure) if figure.on_board and not figure.expendable else None


def _tally(state: BattleState, marine: Figure) -> list[tuple[str, int, str]]:
    """Each kind that he has killed, how many, and the command that erases the latest."""
    kills = [] if marine.alien else kills_of(state, marine)
    aliens = state.muster.available.aliens
    by_kind = ([kill for kill in kills if kill.kind is kind] for kind in aliens)
    return [
        (dead[-1].kind.label, len(dead), encode(EraseMark(dead[-1].id))) for dead in by_kind if dead
    ]


def squad_panel(state: BattleState, side: str) -> dict[str, Any]:
    return {
        "squad_name": state.side_label(side),
        "livery": forces.livery_of(state, side),
        "aboard": ", ".join(marine.label for marine in state.on_board(side)),
        "dock_squad": encode(DockSquad(side)),
        "equipment": state.squads[side].equipment,
    }
