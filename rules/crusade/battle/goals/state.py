"""How far the squads have got with each objective. Kills are read from the figures."""

from msgspec import Struct

from rules.crusade.board.plan import Square


class Progress(Struct, frozen=True, kw_only=True, omit_defaults=True):
    consoles: dict[str, tuple[Square, ...]] = {}
    """Those that each squad has activated."""
    turns_held: dict[str, int] = {}
    bearer: str | None = None
    """The marine who carries the relic, or who docked with it."""
    dropped_on: Square | None = None
    home: bool = False
    met: tuple[str, ...] = ()
    """The squads that have done what it asks, earliest first."""


class GoalState(Struct, frozen=True, kw_only=True, omit_defaults=True):
    primary: Progress = Progress()
    secondary: Progress = Progress()
