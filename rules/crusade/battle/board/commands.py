"""What can be asked for only on the board. ``Move`` and ``Fire`` serve there too."""

from msgspec import Struct

from rules.crusade.board.plan import Edge, Facing, Square
from rules.crusade.content.profiles import Profile


class Token(Struct, frozen=True, array_like=True):
    """A blip or a reinforcement, and where it goes. A large one's is its north-west square."""

    kind: Profile
    square: Square


class BoardAction(Struct, frozen=True, omit_defaults=True):
    pass


class Turn(BoardAction, frozen=True, tag="turn"):
    figure: str
    facing: Facing


class OpenDoor(BoardAction, frozen=True, tag="open-door"):
    piece: str
    """The figure or blip that stands in front of it."""
    door: Edge


class StandDown(BoardAction, frozen=True, tag="stand-down"):
    """The marine who entered a new board does no more this turn, so that it can be scanned."""

    figure: str


class MoveBlip(BoardAction, frozen=True, tag="move-blip"):
    blip: str
    path: tuple[Square, ...]
    """Each square stepped on. The blip stops where a marine sees it."""


class LayBlips(BoardAction, frozen=True, tag="lay-blips"):
    """The alien's answer to the scan that is due. It holds secrets."""

    tokens: tuple[Token, ...] = ()


class Reinforce(BoardAction, frozen=True, tag="reinforce"):
    tokens: tuple[Token, ...]


class LookAtBlips(BoardAction, frozen=True, tag="look-at-blips"):
    """With a scanning card of the squad whose turn it is."""

    blips: tuple[str, ...]


BoardCommand = Turn | OpenDoor | StandDown | MoveBlip | LayBlips | Reinforce | LookAtBlips
