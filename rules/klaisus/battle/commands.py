"""What a player or the referee can ask for. Units and models are named by id.

A field left as ``None`` is asked for, if it turns out to matter.
"""

from typing import TypeAlias

from msgspec import Struct

from rules.klaisus.battle.power_events import Core
from rules.klaisus.battle.state import AttackKind, CarryOver, MoveKind
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.effects.effect import Contact, Effect, Until
from rules.klaisus.layout import Edge, Point
from rules.klaisus.muster import Side

MAX_REASON_LENGTH = 200
MAX_POWER_LENGTH = 80
MAX_COMMAND_POINTS = 99
MAX_MODIFIER = 12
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


class MortalWounds(_Command, frozen=True, tag="mortal-wounds"):
    unit: str
    amount: str = "1"
    reason: str = ""


class SetModifiers(_Command, frozen=True, tag="set-modifiers"):
    unit: str
    modifiers: Modifiers


class UseAbility(_Command, frozen=True, tag="use-ability"):
    unit: str
    place: int
    """Its index in ``in_force.abilities_of``."""


class GiveEffects(_Command, frozen=True, tag="give-effects"):
    unit: str
    name: str
    effects: tuple[Effect, ...]
    until: Until = Until.END_OF_PHASE
    side: Side | None = None
    """Who gives them, for an end that is in the giver's next turn. None for the unit's side."""


class EndEffects(_Command, frozen=True, tag="end-effects"):
    unit: str
    place: int | None
    """Its index in the unit's ``given``. None for its stored ``modifiers``."""


class TickAuras(_Command, frozen=True, tag="tick-auras"):
    unit: str
    auras: dict[str, bool]


class AskCasualties(_Command, frozen=True, tag="ask-casualties"):
    """Have the unit's owner asked who takes the wounds, or no longer."""

    unit: str
    asked: bool = True


class ChangeCommandPoints(_Command, frozen=True, tag="change-command-points"):
    side: Side
    change: int
    reason: str = ""


class OfferReroll(_Command, frozen=True, tag="offer-reroll"):
    """Have the carry-over re-roll offered on every roll, or on the key rolls alone."""

    side: Side
    every_roll: bool = True


class OfferCommandReroll(_Command, frozen=True, tag="offer-command-reroll"):
    """Say after which rolls the side is asked whether to buy a re-roll."""

    side: Side
    when: CarryOver


class UseCoreStratagem(_Command, frozen=True, tag="use-core-stratagem"):
    """For the re-roll, it pays for one that was made at the table."""

    side: Side
    stratagem: Core
    unit: str | None = None
    """The unit that fights next, or that passes its Morale test."""


class UseStratagem(_Command, frozen=True, tag="use-stratagem"):
    side: Side
    place: int
    """Its index among the army's own."""


class MeasureByHand(_Command, frozen=True, tag="measure-by-hand"):
    """On a map, have the referee confirm or overrule each measurement, or stop doing so."""

    by_hand: bool = True


class Concede(_Command, frozen=True, tag="concede"):
    side: Side


class EndBattle(_Command, frozen=True, tag="end-battle"):
    """The referee names the winner, or a draw. In Hold Fast it ends the attempt."""

    winner: Side | None = None
    reason: str = ""


class TryAgain(_Command, frozen=True, tag="try-again"):
    """The Defender's word between two attempts at Hold Fast."""

    again: bool = True


class CorrectModel(_Command, frozen=True, tag="correct-model"):
    model: str
    wounds: int
    """Those that it has left. With none it is slain, unless it ``fled``."""
    fled: bool = False
    reason: str = ""


class CorrectUnit(_Command, frozen=True, tag="correct-unit"):
    """A field left as ``None`` stays as it is."""

    unit: str
    in_reserve: bool | None = None
    engaged: tuple[str, ...] | None = None
    act_again: bool = False
    reason: str = ""


class CorrectCarrier(_Command, frozen=True, tag="correct-carrier"):
    model: str | None = None
    reason: str = ""


class CorrectAlarm(_Command, frozen=True, tag="correct-alarm"):
    raised: bool
    reason: str = ""


class CorrectPlaces(_Command, frozen=True, tag="correct-places"):
    """Puts models, or a Cache that nobody carries, anywhere on the map."""

    places: dict[str, Point] = {}
    cache: Point | None = None
    reason: str = ""


class SetMode(_Command, frozen=True, tag="set-mode"):
    light: bool


class Losses(Struct, frozen=True, omit_defaults=True):
    """What a unit lost at the table. Each model falls before the next one loses a wound."""

    wounds: int
    first: tuple[str, ...] = ()
    """The models that take them first. The others follow in the usual order."""


class MarkLosses(_Command, frozen=True, tag="mark-losses"):
    """Casualties, however caused. The sentries count as one unit."""

    unit: str
    losses: Losses
    loud: bool | None = None
    """Before the alarm, whether a shot or a psychic power caused them."""


class Attack(_Command, frozen=True, tag="attack"):
    """One unit's attack on another, with every fact stated. All the sentries attack together."""

    unit: str
    target: str
    kind: AttackKind = AttackKind.SHOOTING
    volleys: tuple[Volley, ...] = ()
    """Empty for the usual weapons."""
    cover: bool = False
    move: MoveKind | None = None
    """How the unit moved this turn. None if it stood still."""
    lost: int | None = None
    """The wounds that the dice took at the table. None to have each pool rolled in turn."""
    first: tuple[str, ...] = ()
    """The models that take the wounds first, whoever rolls."""
    app_dice: bool = False
    """The app rolls, even at a table that has its own dice."""
    modifiers: Modifiers | None = None
    sentries: int = 1
    """How many sentries it is aimed at. Each is a unit, so the attacks are shared among them."""
    effects: tuple[Effect, ...] = ()
    auras: dict[str, dict[str, bool]] | None = None
    """These two are as in ``Shoot``."""
    contact: dict[str, tuple[Contact, ...]] = {}
    """How the unit, or its target, came into combat this turn."""
    within: float | None = None
    """The target is within so many inches. None for as far as each weapon reaches."""


class TakeCache(_Command, frozen=True, tag="take-cache"):
    model: str


class Escape(_Command, frozen=True, tag="escape"):
    """The carrier has reached the point that wins the mission."""


class RaiseAlarm(_Command, frozen=True, tag="raise-alarm"):
    """A shot, a power or a fight that was not recorded has raised the alarm."""


class RollOff(_Command, frozen=True, tag="roll-off"):
    """The sentries' roll-offs, which the light mode otherwise leaves to the table."""


class SpendReroll(_Command, frozen=True, tag="spend-reroll"):
    """The re-roll won in the last battle was used at the table."""

    side: Side


class EndTurn(_Command, frozen=True, tag="end-turn"):
    """Ends every phase that is left."""


Mark: TypeAlias = (
    MarkLosses | Attack | TakeCache | Escape | RaiseAlarm | RollOff | SpendReroll | EndTurn
)
"""The commands of the light mode."""
Correction: TypeAlias = CorrectModel | CorrectUnit | CorrectCarrier | CorrectAlarm | CorrectPlaces
Command: TypeAlias = (
    Deploy
    | Move
    | Cast
    | Shoot
    | Charge
    | Fight
    | TakeMorale
    | EndPhase
    | MortalWounds
    | SetModifiers
    | UseAbility
    | GiveEffects
    | EndEffects
    | TickAuras
    | AskCasualties
    | ChangeCommandPoints
    | OfferReroll
    | OfferCommandReroll
    | UseCoreStratagem
    | UseStratagem
    | MeasureByHand
    | Concede
    | EndBattle
    | TryAgain
    | SetMode
    | Mark
    | Correction
)
