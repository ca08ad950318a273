"""A battle at one moment. Nothing here is ever changed in place."""

from enum import StrEnum
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.battle.board.setup import claw_places, set_up
from rules.crusade.battle.board.state import BoardState
from rules.crusade.battle.deck.state import DeckState
from rules.crusade.battle.goals.state import GoalState
from rules.crusade.board.layout import footprint
from rules.crusade.board.plan import Edge, Facing, Square
from rules.crusade.content.equipment import Equipment, Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import Profile
from rules.crusade.content.skills import HeldSkill
from rules.crusade.content.weapons import Weapon
from rules.crusade.lineup import ALIEN, Lineup, Muster, Trooper
from rules.engine.words import gettext as _

_PLACE = "~"
"""In the id of any stand-in but a kind's first, it comes between the code and the place."""


class Status(StrEnum):
    ON_BOARD = "on-board"
    DOCKED = "docked"
    KILLED = "killed"
    LEFT_BEHIND = "left-behind"
    LURED = "lured"
    REMOVED = "removed"
    """Taken off by the referee, at no cost or gain to anyone."""
    ASIDE = "aside"
    """A numbered alien that the light mode does not follow. Full refereeing brings it back."""


class Ending(StrEnum):
    ALL_DOCKED = "all-docked"
    WIPED_OUT = "wiped-out"
    OUT_OF_TIME = "out-of-time"
    EARLY = "early"


class Activity(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a figure has done in its side's current turn."""

    moves: int = 0
    shots: int = 0
    fights: int = 0
    hurried: bool = False
    """It has moved too far to aim."""
    aimed: bool = False
    halted: bool = False
    """A snap shot has ended its movement."""
    salvo: tuple[Weapon, ...] = ()
    """The weapons fired in the attack under way, once for each shot."""
    finished: bool = False
    """It acted, and another figure has acted since."""
    waiting: bool = False
    """A reinforcement, which first acts next turn."""
    stride: int = 0
    """On the board, the squares left in the move under way, which may be made in several legs."""
    stirred: bool = False
    """On the board, it has at least turned or opened a door."""
    opened: tuple[Edge, ...] = ()
    """On the board, the doors that it has opened since its last step."""
    repeated: bool = False
    """It began with two moves, or with two attacks."""
    aim_lapsed: bool = False
    """It aimed, and has since attacked without aiming."""

    @property
    def attacked(self) -> bool:
        return bool(self.shots or self.fights)

    @property
    def begun(self) -> bool:
        return bool(self.moves) or self.attacked or self.stirred


class Figure(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    side: str
    """A squad's key, or ``ALIEN``."""
    kind: Profile
    number: int
    """A marine's slot; for an alien, its place among those of its kind, or 0 if it has none."""
    name: str = ""
    weapons: tuple[Weapon, ...] = ()
    built_with: tuple[Weapon, ...] = ()
    """The mounted weapons that it came on with. Older logs do not say."""
    skill: HeldSkill | None = None
    life: int
    status: Status = Status.ON_BOARD
    killer: str | None = None
    fell_with: int = 0
    """The LP that it had before it was killed in the light mode, in case that mark is erased."""
    lured_from: str | None = None
    """The marine whom this chaos marine was."""
    activity: Activity = Activity()
    on_watch: bool = False
    left_on_watch: bool = False
    """It was on watch when it left the board, and its side's next turn has not begun."""
    returned_fire: bool = False
    square: Square | None = None
    """On the board, where it stands or last stood. A large one's is its north-west square."""
    facing: Facing = Facing.NORTH

    @property
    def label(self) -> str:
        if self.name:
            return self.name
        if self.stand_in and not self.kind.interchangeable and self.kind.in_box > 1:
            return f"{self.kind.label} {self.place}"
        if (self.alien and not self.number) or self.number == self.kind.in_box == 1:
            return self.kind.label
        return f"{self.kind.label} {self.number}"

    @property
    def alien(self) -> bool:
        return self.side == ALIEN

    @property
    def stand_in(self) -> bool:
        """Whether it stands for an alien of its kind, in the light mode."""
        return self.id.partition(_PLACE)[0] == self.kind.code

    @property
    def place(self) -> int:
        """A stand-in's place among those of its kind."""
        return int(self.id.partition(_PLACE)[2] or 1)

    @property
    def unmarked(self) -> bool:
        """Whether it is a stand-in with no wound and no mounted weapon known."""
        return self == stand_in(self.kind, self.place)

    @property
    def mounted(self) -> tuple[Weapon, ...]:
        """The heavy weapons on its mounts."""
        return tuple(
            each for each in self.weapons if self.kind.mounts and each is not self.kind.gun
        )

    @property
    def several(self) -> bool:
        """Whether it is a stand-in that one attack may involve more than once."""
        return self.stand_in and self.kind.interchangeable and self.kind.in_box > 1

    @property
    def expendable(self) -> bool:
        """Whether it is a stand-in whose death changes nothing, unless a marine scores it."""
        return self.stand_in and self.kind.interchangeable

    @property
    def commander(self) -> bool:
        return self.kind.commander

    @property
    def on_board(self) -> bool:
        return self.status is Status.ON_BOARD

    def shots_left(self, weapon: Weapon) -> int:
        """How many more times it may fire this weapon as part of the attack under way."""
        salvo = self.activity.salvo
        belongs = weapon in salvo or (salvo and self.kind.fires_all_weapons)
        return max(0, weapon.shots - salvo.count(weapon)) if belongs else 0

    def is_enemy_of(self, other: "Figure") -> bool:
        """Rival squads compete, but are not enemies."""
        return self.alien != other.alien


class Squad(Struct, frozen=True, kw_only=True, omit_defaults=True):
    key: str
    equipment: tuple[Gear, ...] = ()
    """The cards still held."""
    orders: tuple[Order, ...] = ()
    order: Order | None = None
    """The order in force this turn."""
    ordered: str | None = None
    """The one figure that the order names, if it names one."""
    spent: tuple[Equipment, ...] = ()
    """The cards used once that work until its next turn."""
    screened: bool = False
    """No alien attacks it until its next turn."""
    primary: bool = False
    secondary: bool = False
    adjustment: int = 0

    def holds(self, card: Equipment) -> bool:
        return any(gear.card is card for gear in self.equipment)


class BattleState(Struct, frozen=True, kw_only=True, dict=True):
    muster: Muster
    figures: dict[str, Figure]
    """By id, in order of arrival. The dead stay, so that the log can name them."""
    squads: dict[str, Squad]
    """By key, in turn order."""
    turn: str
    """The side that is playing."""
    round: int = 1
    last_round: int | None = None
    """Known once the last event card is drawn. The alien has no turn in it."""
    secondary_announced: bool = False
    alien_adjustment: int = 0
    ending: Ending | None = None
    board: BoardState = BoardState()
    goals: GoalState = GoalState()
    deck: DeckState = DeckState()
    light: bool = False
    """The light mode: no move, alien or allowance is followed."""

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def sides(self) -> tuple[str, ...]:
        return (*self.squads, ALIEN)

    def figures_of(self, side: str) -> tuple[Figure, ...]:
        return tuple([figure for figure in self.figures.values() if figure.side == side])

    def on_board(self, side: str | None = None) -> tuple[Figure, ...]:
        if side is None:
            return self._standing
        return tuple([figure for figure in self._standing if figure.side == side])

    @cached_property
    def _standing(self) -> tuple[Figure, ...]:
        on_board = Status.ON_BOARD
        return tuple([figure for figure in self.figures.values() if figure.status is on_board])

    @cached_property
    def occupants(self) -> dict[Square, Figure]:
        """On the board, the figure on each square. One that is crossing a friend may hide him."""
        found = {figure.square: figure for figure in self._standing if figure.square}
        for figure in self._standing:
            if figure.square and figure.kind.size > 1:
                found.update(dict.fromkeys(footprint(figure.square, big=True), figure))
        return found

    def stand_ins_of(self, kind: Profile) -> list[Figure]:
        """In the light mode. An alien that a later release has built in may have none."""
        return [self.figures[each.id] for each in stand_ins(kind) if each.id in self.figures]

    def lineup(self, side: str) -> Lineup:
        return next(lineup for lineup in self.muster.squads if lineup.key == side)

    def side_label(self, side: str) -> str:
        return _("Aliens") if side == ALIEN else self.lineup(side).name


def marine_id(side: str, slot: int) -> str:
    return f"{side}:{slot}"


def stand_in(kind: Profile, place: int = 1) -> Figure:
    """An unhurt stand-in. Its mounted weapons are learnt as it fires them."""
    name = kind.code if place == 1 else f"{kind}{_PLACE}{place}"
    weapons = (kind.gun,) if kind.gun else ()
    return Figure(id=name, side=ALIEN, kind=kind, number=0, weapons=weapons, life=kind.life)


def stand_ins(kind: Profile) -> list[Figure]:
    """One for all its figures if they are interchangeable, and otherwise one for each."""
    count = 1 if kind.interchangeable else kind.in_box
    return [stand_in(kind, place) for place in range(1, count + 1)]


def begin(muster: Muster) -> BattleState:
    """The battle as the first squad's first turn starts."""
    marines = [marine for index in range(len(muster.squads)) for marine in _squad(muster, index)]
    return BattleState(
        muster=muster,
        figures={marine.id: marine for marine in marines},
        squads={
            lineup.key: Squad(key=lineup.key, equipment=lineup.equipment, orders=lineup.orders)
            for lineup in muster.squads
        },
        turn=muster.squads[0].key,
        board=set_up(muster),
        secondary_announced=muster.secondary_announced,
    )


def _squad(muster: Muster, index: int) -> list[Figure]:
    lineup, veterans = muster.squads[index], muster.options.veterans
    marines = [_marine(lineup.key, trooper, veterans=veterans) for trooper in lineup.troopers]
    if muster.mission is None:
        return marines
    places = claw_places(muster.mission.plan, index)[: len(marines)]
    return [
        replace(marine, square=square, facing=facing)
        for marine, (square, facing) in zip(marines, places, strict=True)
    ]


def _marine(side: str, trooper: Trooper, *, veterans: bool) -> Figure:
    return Figure(
        id=marine_id(side, trooper.slot),
        side=side,
        kind=trooper.kind,
        number=trooper.slot,
        name=trooper.name,
        weapons=(trooper.weapon,) if trooper.weapon else (),
        skill=trooper.skill if veterans else None,
        life=trooper.kind.life,
    )
