"""What happened on the board. These are stored: add fields with defaults, and never rename one."""

from msgspec import Struct

from rules.crusade.battle.board.state import Blip
from rules.crusade.board.plan import Edge, Facing, Square
from rules.crusade.content.profiles import Profile


class _Event(Struct, frozen=True, omit_defaults=True):
    pass


class Stepped(_Event, frozen=True, tag="stepped"):
    """One step of a move."""

    figure: str
    square: Square
    facing: Facing
    stride: int
    """The squares left in this move."""
    hurried: bool = True


class Placed(_Event, frozen=True, tag="placed"):
    """A figure or blip changes square without moving: a dodge, a card or a correction."""

    piece: str
    square: Square
    facing: Facing | None = None


class Turned(_Event, frozen=True, tag="turned"):
    figure: str
    facing: Facing


class Activated(_Event, frozen=True, tag="activated"):
    """This figure or blip acts, so the others of its side that had begun have finished."""

    piece: str


class StoodDown(_Event, frozen=True, tag="stood-down"):
    """A figure gives up the rest of its activation."""

    figure: str


class LineBlocked(_Event, frozen=True, tag="line-blocked"):
    """A figure turned to fire, and revealed another that stands in the way."""

    figure: str


class DoorSet(_Event, frozen=True, tag="door-set"):
    door: Edge
    open: bool
    by: str | None = None


class BoardEntered(_Event, frozen=True, tag="board-entered"):
    board: int
    figure: str


class BoardScanned(_Event, frozen=True, tag="board-scanned"):
    board: int


class BlipsLaid(_Event, frozen=True, tag="blips-laid"):
    """The alien player lays blips. Their kinds are secret."""

    blips: tuple[Blip, ...]


class BlipStepped(_Event, frozen=True, tag="blip-stepped"):
    blip: str
    square: Square
    first: bool = False
    """Its first step this turn."""


class BlipLifted(_Event, frozen=True, tag="blip-lifted"):
    """A blip goes back to the alien's hand."""

    blip: str


class BlipRevealed(_Event, frozen=True, tag="blip-revealed"):
    blip: str
    kind: Profile
    placed: bool = True
    """False when the box has no figure to spare, or the board no room for it."""


class BlipsLookedAt(_Event, frozen=True, tag="blips-looked-at"):
    """A squad looks under blips. What it sees is secret."""

    side: str
    blips: tuple[Blip, ...]


class TokensDrawn(_Event, frozen=True, tag="tokens-drawn"):
    """Unused reinforcement tokens join the alien's hand. It holds secrets."""

    kinds: tuple[Profile, ...]
    for_marks: bool = False


class TokenSpent(_Event, frozen=True, tag="token-spent"):
    kind: Profile


BoardEvent = (
    Stepped
    | Placed
    | Turned
    | Activated
    | StoodDown
    | LineBlocked
    | DoorSet
    | BoardEntered
    | BoardScanned
    | BlipsLaid
    | BlipStepped
    | BlipLifted
    | BlipRevealed
    | BlipsLookedAt
    | TokensDrawn
    | TokenSpent
)
