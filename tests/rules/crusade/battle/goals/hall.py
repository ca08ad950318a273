"""One open hall to play objectives in. Red's claw is to the west, and Blue's to the east."""

from msgspec.structs import replace

from rules.crusade.battle.board.overview import route
from rules.crusade.battle.commands import (
    AddFigure,
    EndTurn,
    Move,
    Objective,
    Removal,
    RemoveFigure,
)
from rules.crusade.battle.goals.progress import achievers, kills
from rules.crusade.battle.state import begin
from rules.crusade.board.mission import Activate, Destroy, Hold, Mission, Retrieve
from rules.crusade.board.plan import Area, Plan
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import ORK
from tests.rules.crusade.battle.table import Table, muster, squad

PLAN = Plan(floor=("1.....2",) * 5, boards=(Area(1, 0, 5, 5),))
BLUE = "blue:1"
CONSOLES = Activate(((3, 1), (3, 3)), 2)
RELIC = Retrieve((3, 2))
AREA = Hold(Area(3, 1, 2, 2), 2)
ORKS = Destroy((ORK,), 2)
PRIMARY = Objective.PRIMARY


class Hall(Table):
    def __init__(self, primary, secondary=None):
        mission = Mission(
            name="Hall",
            plan=PLAN,
            primary=primary,
            secondary=secondary,
            blips=((), ()),
            reinforcements=((), ()),
        )
        state = begin(replace(muster(squad(), squad("blue"), snap_fire=False), mission=mission))
        self.state = replace(state, board=replace(state.board, scanned=(0,)))

    def walk(self, figure, *waypoints):
        return self.play(Move(figure, path=route(self.state, figure, waypoints).path))

    def turn_of(self, side):
        """The aliens do nothing, and the referee lets them skip the event card."""
        while True:
            refusal = self.run(EndTurn()).refusal
            self.play(EndTurn(), allowed=[refusal.code] if refusal else [])
            if self.state.turn == side:
                return self

    def add(self, kind, square):
        return self.play(AddFigure(BUILT_IN.profile(kind), square=square, reason="Staged"))

    def kill(self, figure, by=None):
        return self.play(RemoveFigure(figure, Removal.KILLED, by, reason="Staged"))

    @property
    def primary(self):
        return self.state.goals.primary

    def kills(self):
        return [kills(self.state, ORKS, side) for side in ("red", "blue")]

    def winners(self, index=0):
        return achievers(self.state, list(Objective)[index])
