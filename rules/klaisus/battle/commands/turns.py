"""The commands that carry a battle forward, from deployment to its end."""

from msgspec import Struct

from rules.klaisus.battle.state import MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.effects.effect import Effect
from rules.klaisus.layout import Edge, Point
from rules.klaisus.muster import Side

MAX_POWER_LENGTH = 80
MAX_VOLLEYS = 60


class _Command(Struct, frozen=True, omit_defaults=True):
    pass


class Deploy(_Command, frozen=True, tag="deploy"):
    """Both armies are set up as the mission says, and the first turn begins."""

    edge: Edge | None = None
    carrier: str | None = None
    automatic: bool = False
    """On a map, the app sets up both armies instead of asking each side for its positions."""
    only: Side | None = None
    """The one army that ``automatic`` sets up. The other side is asked as usual."""


class Move(_Command, frozen=True, tag="move"):
    unit: str
    kind: MoveKind = MoveKind.NORMAL
    """Normal, an Advance or Falling Back. The other kinds follow from other commands."""
    places: dict[str, Point] | None = None
    """On a map, where its models end. Those left out stay where they are."""
    rolled_at_table: bool = False
    """In the light mode, an Advance whose die the app neither rolls nor asks for."""


class Cast(_Command, frozen=True, tag="cast"):
    unit: str
    power: str = ""
    """Empty for Smite. The referee applies the effect of a power that the unit does not list."""
    warp_charge: int = 5
    """That of a power that it does not list."""
    target: str | None = None
    """For Smite, the closest visible enemy."""


class Volley(Struct, frozen=True, omit_defaults=True):
    """Some of a unit's models using one weapon on one target, in shooting or in a fight."""

    weapon: str
    """The ``key`` of one of ``overview.weapons``."""
    target: str
    models: int | None = None
    """How many use it. None for all those that still may. A map still measures their reach."""
    attacks: int | None = None
    """In a fight, how many attacks each of them makes with it. None for all that it has left.

    The weapon's extra attacks come on top.
    """
    half_range: int | None = None
    """How many of them are within half range. With ``models``, no range is asked."""


class Shoot(_Command, frozen=True, tag="shoot"):
    """A unit's whole shooting: its usual weapons at ``target``, or else these ``volleys``."""

    unit: str
    target: str | None = None
    volleys: tuple[Volley, ...] = ()
    cover: bool | None = None
    modifiers: Modifiers | None = None
    remember: bool = False
    """The unit keeps those of ``effects`` that are its own, until the end of the battle."""
    effects: tuple[Effect, ...] = ()
    """For this attack only. Those that defend a unit are its targets'."""
    auras: dict[str, dict[str, bool]] | None = None
    """Whether the unit, or a target, is in each aura. The battle remembers it."""


class Charge(_Command, frozen=True, tag="charge"):
    unit: str
    targets: tuple[str, ...]
    needed: int | None = None
    """The inches that it must move to come within 1" of the nearest target."""


class Fight(_Command, frozen=True, tag="fight"):
    """Pile in, attack and consolidate. The fields are those of ``Shoot``.

    The target is asked for after the pile-in if none is named, or if that move changes the choice.
    """

    unit: str
    target: str | None = None
    volleys: tuple[Volley, ...] = ()
    modifiers: Modifiers | None = None
    remember: bool = False
    adjust: bool = False
    """On a map, ask for the pile-in and the consolidation instead of making them."""
    effects: tuple[Effect, ...] = ()
    auras: dict[str, dict[str, bool]] | None = None


class TakeMorale(_Command, frozen=True, tag="take-morale"):
    """One unit's test. Ending the Morale phase takes all those that are left."""

    unit: str


class EndPhase(_Command, frozen=True, tag="end-phase"):
    """Asks what the phase's end needs (arrivals, spotting), then skips to where someone can act."""

    interventions: bool = False
    """With no map, ask about Heroic Interventions even though no enemy is known to be near."""


class MeasureByHand(_Command, frozen=True, tag="measure-by-hand"):
    """On a map, have the referee confirm or overrule each measurement, or stop doing so."""

    by_hand: bool = True


class Concede(_Command, frozen=True, tag="concede"):
    side: Side


class EndBattle(_Command, frozen=True, tag="end-battle"):
    """The referee names the winner, or a draw. Of several attempts, it ends only this one."""

    winner: Side | None = None
    reason: str = ""


class TryAgain(_Command, frozen=True, tag="try-again"):
    """The Defender's word between two attempts."""

    again: bool = True
