"""A small hulk to play on by script: two rooms, a wall with a door between, and two claws.

x 0 1 2 3 4 5 6 7   8 … 13
y=0..2  claw 1 | west room | east room      The door is at x=8, on rows 2 and 3.
y=3..5  claw 2 |           |
"""

from msgspec.structs import replace

from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.commands import AddFigure, Move
from rules.crusade.battle.deck.commands import DrawEvent
from rules.crusade.battle.state import begin
from rules.crusade.board.mission import Activate, Mission, Tokens
from rules.crusade.board.plan import Area, Edge, Facing, Plan
from rules.crusade.content import BUILT_IN
from rules.crusade.event_cards import EventCard
from tests.rules.crusade.battle.table import CANNON, MISSILE, Table, muster, squad

NORTH, EAST, SOUTH, WEST = Facing
QUIET_CARD = DrawEvent(EventCard.MOTHERSHIP_COMMUNICATION)
DOOR = Edge(8, 2, True)
PLAN = Plan(
    floor=("11" + "." * 12,) * 3 + ("22" + "." * 12,) * 3,
    walls=tuple(Edge(8, y, True) for y in (0, 1, 4, 5)),
    doors=(DOOR,),
    boards=(Area(2, 0, 6, 6), Area(8, 0, 6, 6)),
    entries=((13, 0), (13, 1), (13, 5), (7, 5)),
)


def mission(blips=(), reserves=(), plan=PLAN):
    def hand(kinds):
        return (tuple(Tokens(BUILT_IN.profile(kind), 1) for kind in kinds),) * 2

    return Mission(
        name="Test",
        plan=plan,
        primary=Activate(((13, 3),)),
        blips=hand(blips),
        reinforcements=hand(reserves),
    )


def line(*corners):
    """The squares stepped on from corner to corner, the first left out."""
    (x, y), path = corners[0], []
    for to_x, to_y in corners[1:]:
        while (x, y) != (to_x, to_y):
            x, y = x + (to_x > x) - (to_x < x), y + (to_y > y) - (to_y < y)
            path.append((x, y))
    return tuple(path)


class Hulk(Table):
    def __init__(self, *, blips=(), reserves=(), marks=0, rivals=(), options=None, **red):
        start = muster(squad(**red), *rivals, **(options or {}))
        alien = replace(start.alien, marks=marks)
        self.state = begin(replace(start, alien=alien, mission=mission(blips, reserves)))

    @property
    def board(self):
        return self.state.board

    def put(self, figure, square, facing=EAST):
        placed = replace(self[figure], square=square, facing=facing)
        self.state = replace(self.state, figures=self.state.figures | {figure: placed})
        return self

    def alien(self, kind, square, facing=WEST):
        weapons = (CANNON, MISSILE) if kind == "dreadnought" else ()
        self.play(AddFigure(BUILT_IN.profile(kind), weapons, square, reason="Set-up"))
        newest = [each for each in self.state.figures.values() if each.kind.code == kind][-1]
        return self.put(newest.id, square, facing)

    def blip(self, kind, square):
        number = self.board.blips_laid + 1
        blip = Blip(id=f"blip-{number}", square=square, kind=BUILT_IN.profile(kind))
        board = replace(self.board, blips=self.board.blips | {blip.id: blip}, blips_laid=number)
        self.state = replace(self.state, board=board)
        return self

    def to(self, figure, *corners, facing=None):
        return Move(figure, path=line(self[figure].square, *corners), facing=facing)

    def end_turn(self, *, watching=()):
        """The alien turn opens with a card that touches no piece."""
        super().end_turn(watching=watching)
        return self.play(QUIET_CARD) if self.state.turn == "alien" else self
