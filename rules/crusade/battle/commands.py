"""What a player or the referee can ask for. Figures are named by id, and sides by key.

A field left as ``None`` is asked for, if it turns out to matter.
"""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.battle.board.commands import BoardCommand
from rules.crusade.battle.deck.commands import DeckCommand
from rules.crusade.board.plan import Edge, Facing, Square
from rules.crusade.content import implied
from rules.crusade.content.equipment import Equipment, Gear
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import Weapon

MAX_REASON_LENGTH = 200
MAX_POINTS = 999
MAX_HAZARD_DICE = 6
MAX_ARRIVALS = 20
MAX_FIGURES = 400


class _Command(Struct, frozen=True, omit_defaults=True):
    pass


class Move(_Command, frozen=True, tag="move"):
    figure: str
    short: bool | None = None
    """Whether a marine who may move and aim keeps his move short enough."""
    path: tuple[Square, ...] = ()
    """On the board, each square stepped on. Closed doors on the way are opened."""
    facing: Facing | None = None
    """On the board, how it ends up facing, if not the way that it went."""


class Fire(_Command, frozen=True, tag="fire"):
    figure: str
    target: str | None = None
    """The first target. Only a blast needs none: it may land on an empty square."""
    arc: Arc | None = None
    aimed: bool | None = None
    weapon: Weapon | None = None
    partners: tuple[str, ...] = ()
    """The other firers, for grouped fire."""
    square: Square | None = None
    """On the board, where a missile lands or a beam points, instead of a ``target``."""
    snap: bool = False
    """In the light mode, a snap shot."""
    back: bool = False
    """In the light mode, a counter-attacker's return shot."""
    rapid: bool = True
    """False gives up rapid fire before the roll, so that it is not offered."""


class Fight(_Command, frozen=True, tag="fight"):
    figure: str
    target: str
    arc: Arc | None = None
    card: Equipment | None = None
    """One that the attacker's squad spends on this fight."""
    melta_bomb: bool = False
    """How older logs name that card."""

    @property
    def spends(self) -> Equipment | None:
        return implied.FIGHT_CARD if self.melta_bomb else self.card


class Dock(_Command, frozen=True, tag="dock"):
    """Includes the move into the claw, unless the marine has already moved this turn."""

    figure: str


class Reveal(_Command, frozen=True, tag="reveal"):
    kind: Profile
    count: int = 1
    reinforcement: bool = False
    weapons: tuple[Weapon, ...] = ()
    """A heavy weapon for each of its mounts."""


class PlayOrder(_Command, frozen=True, tag="play-order"):
    """Played by the squad whose turn it is."""

    order: Order
    figure: str | None = None
    """For Heavy Weapon!"""


class UseEquipment(_Command, frozen=True, tag="use-equipment"):
    """A card that is used once, of the squad whose turn it is."""

    card: Equipment


class EndTurn(_Command, frozen=True, tag="end-turn"):
    pass


class Objective(StrEnum):
    PRIMARY = "primary"
    SECONDARY = "secondary"


class ClaimObjective(_Command, frozen=True, tag="claim-objective"):
    side: str
    objective: Objective
    achieved: bool = True


class AnnounceSecondary(_Command, frozen=True, tag="announce-secondary"):
    pass


class DrawLastEvent(_Command, frozen=True, tag="draw-last-event"):
    """After this alien turn, each squad has one more."""


class EndMission(_Command, frozen=True, tag="end-mission"):
    """Stop early, with a result."""

    strand: bool = False
    """Whether the marines outside their own claw are lost, rather than brought home."""


class SetMode(_Command, frozen=True, tag="set-mode"):
    """Switch to the light mode, or to full refereeing."""

    light: bool


class MarkLoss(_Command, frozen=True, tag="mark-loss"):
    """A figure loses LP. Only an alien's killer counts: any marine lost scores for the aliens."""

    figure: str
    lost: int = 1
    by: str | None = None


class EraseMark(_Command, frozen=True, tag="erase-mark"):
    """Take back a figure's death or docking or, if it is on the board, one lost LP."""

    figure: str


class DockSquad(_Command, frozen=True, tag="dock-squad"):
    side: str


class MarkAttack(_Command, frozen=True, tag="mark-attack"):
    """An attack that the table has rolled, with the LP that it cost."""

    attack: Fire | Fight
    target_loses: int = 0
    attacker_loses: int = 0


class RollAttack(_Command, frozen=True, tag="roll-attack"):
    """An attack refereed die by die. It says who rolls, whatever the battle's setting."""

    attack: Fire | Fight
    app_dice: bool


LightCommand = MarkLoss | EraseMark | DockSquad | MarkAttack | RollAttack


class Correction(_Command, frozen=True, kw_only=True):
    reason: str


class SetLife(Correction, frozen=True, tag="set-life"):
    figure: str
    life: int


class AddFigure(Correction, frozen=True, tag="add-figure"):
    """Add an alien, even if the box has none of its kind left."""

    kind: Profile
    weapons: tuple[Weapon, ...] = ()
    square: Square | None = None
    """On the board, where it goes."""


class Removal(StrEnum):
    KILLED = "killed"
    LURED = "lured"
    """A chaos marine takes his place."""
    REMOVED = "removed"
    """At no cost or gain to anyone."""


class RemoveFigure(Correction, frozen=True, tag="remove-figure"):
    figure: str
    removal: Removal = Removal.REMOVED
    killer: str | None = None
    """Naming one makes it a kill."""


class RestoreFigure(Correction, frozen=True, tag="restore-figure"):
    figure: str


class AdjustPoints(Correction, frozen=True, tag="adjust-points"):
    side: str
    points: int


class LoseEquipment(Correction, frozen=True, tag="lose-equipment"):
    side: str
    gear: Gear


class LoseHeavyWeapon(Correction, frozen=True, tag="lose-heavy-weapon"):
    """The figure has a bolter instead, except one with mounts, which just loses it."""

    figure: str
    weapon: Weapon | None = None


class GainOrder(Correction, frozen=True, tag="gain-order"):
    side: str
    order: Order


class Hazard(Correction, frozen=True, tag="hazard"):
    """An attack with no firer: one roll, whose total each target takes in its side."""

    targets: tuple[str, ...]
    red: int = 0
    white: int = 0
    blast: bool = False
    """As for a missile: those beside the first target take the highest die."""


class PutPiece(Correction, frozen=True, tag="put-piece"):
    """On the board, put a figure or blip on any free square, or change a figure's facing."""

    piece: str
    square: Square | None = None
    facing: Facing | None = None


class SetDoor(Correction, frozen=True, tag="set-door"):
    door: Edge
    open: bool


class RevealBlip(Correction, frozen=True, tag="reveal-blip"):
    blip: str


BoardCorrection = PutPiece | SetDoor | RevealBlip

Command: TypeAlias = (
    Move
    | Fire
    | Fight
    | Dock
    | Reveal
    | PlayOrder
    | UseEquipment
    | EndTurn
    | ClaimObjective
    | AnnounceSecondary
    | DrawLastEvent
    | EndMission
    | SetMode
    | LightCommand
    | SetLife
    | AddFigure
    | RemoveFigure
    | RestoreFigure
    | AdjustPoints
    | LoseEquipment
    | LoseHeavyWeapon
    | GainOrder
    | Hazard
    | BoardCorrection
    | BoardCommand
    | DeckCommand
)
