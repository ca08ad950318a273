"""Whether a mission can be played, found by trying its tokens under the battle's own rules."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.crusade.battle.board.positions import hidden_squares
from rules.crusade.battle.board.reinforcements import entry_squares
from rules.crusade.battle.state import BattleState, begin
from rules.crusade.board import faults as drawing
from rules.crusade.board.layout import board_of, door_squares, layout_of
from rules.crusade.board.limits import Fault
from rules.crusade.board.mission import Mission
from rules.crusade.board.plan import Facing
from rules.crusade.content import BUILT_IN
from rules.crusade.lineup import AlienLineup, Lineup, Muster, Trooper
from rules.crusade.options import Options
from rules.engine.words import gettext as _

_ANY_MARINE = next(kind for kind in BUILT_IN.profiles if not kind.race)
_SQUAD = tuple(
    Trooper(slot=slot, name="", kind=_ANY_MARINE, weapon=None) for slot in range(drawing.SQUAD_SIZE)
)


def faults(mission: Mission) -> list[Fault]:
    """Everything that makes a mission unplayable with the default options. Safe on any mission."""
    if found := drawing.faults(mission):
        return found
    for squads in range(1, len(mission.blips) + 1):
        found += token_faults(mission, squads, Options())
    return list(dict.fromkeys(found))


def token_faults(mission: Mission, squads: int, options: Options) -> Iterator[Fault]:
    """The alien's tokens that could never come on, in a mission whose drawing is sound."""
    lineups = tuple(
        Lineup(key=chapter.code, name="", player="", chapter=chapter, troopers=_SQUAD)
        for chapter in list(BUILT_IN.chapters)[:squads]
    )
    alien = AlienLineup(player="")
    state = begin(Muster(title="", squads=lineups, alien=alien, options=options, mission=mission))
    if state.board.unlaid and not any(_hiding_places(state, mission)):
        yield Fault(_("No blip can be laid: the marines see all of each board as they enter it."))
    deserted = replace(state, figures={})
    for kind in dict.fromkeys(state.board.reserves):
        if kind and kind.size > 1 and not entry_squares(deserted, kind):
            text = _("%(kind)s cannot come on: no entry square has 2 by 2 squares clear.")
            yield Fault(text % {"kind": kind.label}, mission.plan.entries)


def _hiding_places(state: BattleState, mission: Mission) -> Iterator[int]:
    """For each way onto a board, the squares left for blips by a marine who has just stepped in."""
    plan = mission.plan
    ground = layout_of(plan, plan.doors)
    scout = next(iter(state.figures.values()))
    for x, y in sorted(ground.floor - ground.claw_squares):
        board = board_of(plan, (x, y))
        for facing in Facing:
            behind = (x - facing.step[0], y - facing.step[1])
            if (
                board is None
                or board_of(plan, behind) == board
                or not ground.joined((x, y), behind)
            ):
                continue
            doors = tuple(
                door for door in plan.doors if {behind, (x, y)} <= set(door_squares(door))
            )
            entered = replace(
                state,
                figures=state.figures | {scout.id: replace(scout, square=(x, y), facing=facing)},
                board=replace(state.board, open_doors=doors),
            )
            yield len(hidden_squares(entered, board))
