"""What lies on the board besides the figures, which carry their own square and facing."""

from msgspec import Struct

from rules.crusade.board.plan import Edge, Square
from rules.crusade.content.profiles import Profile

BLIP_MOVE = 5


class Blip(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str
    """``blip-1``, ``blip-2``… in the order in which they are laid."""
    square: Square
    kind: Profile | None = None
    """None for a reader who may not know it."""
    opened: tuple[Edge, ...] = ()
    """The doors that it has opened since its last step."""
    steps: int = 0
    """Taken this turn."""
    finished: bool = False
    """It moved, and something else has acted since."""
    known_to: tuple[str, ...] = ()
    """The squads that have looked under it."""

    @property
    def number(self) -> int:
        return int(self.id.removeprefix("blip-"))


class BoardState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    open_doors: tuple[Edge, ...] = ()
    blips: dict[str, Blip] = {}
    """Those on the board, by id."""
    blips_laid: int = 0
    unlaid: tuple[Profile | None, ...] = ()
    """The blips still in the alien's hand. Each is None for a reader who may not know it."""
    reserves: tuple[Profile | None, ...] = ()
    """The reinforcement tokens in his hand, likewise."""
    unused: tuple[Profile | None, ...] = ()
    """The reinforcement tokens that the mission leaves in the box, likewise."""
    marks_due: int = 0
    """The tokens that his marks of Chaos earn him, until he has drawn them."""
    scanned: tuple[int, ...] = ()
    """Indexes into the plan's boards."""
    entered: tuple[tuple[int, str], ...] = ()
    """The boards that wait to be scanned, each with the first marine to enter it."""
    looks: int = 0
    """How many blips the playing squad may still look under."""
