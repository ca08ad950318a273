"""What a screen needs to know about the board. It changes nothing, and needs no secret.

A piece is a figure or a blip, named by its id.
"""

from rules.crusade.battle.board.overview.attacks import (
    Spread,
    Target,
    blast_squares,
    in_reach,
    in_sights,
    opponents,
    partners,
    spread,
    targets,
    view,
)
from rules.crusade.battle.board.overview.routes import (
    Route,
    destinations,
    doors_at,
    move_command,
    route,
    steps_left,
)
from rules.crusade.battle.board.overview.tokens import (
    Scan,
    reinforcements_owed,
    scan_due,
    scan_ready,
)
from rules.crusade.battle.board.reinforcements import entry_squares

__all__ = [
    "Route",
    "Scan",
    "Spread",
    "Target",
    "blast_squares",
    "destinations",
    "doors_at",
    "entry_squares",
    "in_reach",
    "in_sights",
    "move_command",
    "opponents",
    "partners",
    "reinforcements_owed",
    "route",
    "scan_due",
    "scan_ready",
    "spread",
    "steps_left",
    "targets",
    "view",
]
