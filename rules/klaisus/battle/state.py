"""A battle at one moment. Units are named ``a1``, ``d2`` or ``s3``, and models ``a1.4``."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cached_property
from typing import Any

from msgspec import Struct

from rules.engine.words import gettext as _
from rules.klaisus.armies import Keyword, Model, Unit
from rules.klaisus.battle.given import Given
from rules.klaisus.battle.stored_modifiers import Modifiers
from rules.klaisus.effects.rules import Rule, Stratagem
from rules.klaisus.layout import Edge, Layout, Point
from rules.klaisus.muster import Attempt, OwnRules, Scenario, Side, StandIn
from rules.klaisus.phases import Phase
from rules.klaisus.table.bases import Base, radius_of

COMMAND_POINTS = 3
"""What each side starts with. Players add those that their detachments give."""


class Status(StrEnum):
    ALIVE = "alive"
    SLAIN = "slain"
    FLED = "fled"


class MoveKind(StrEnum):
    NORMAL = "normal"
    ADVANCE = "advance"
    FALL_BACK = "fall-back"
    DEPLOYMENT = "deployment"
    ARRIVAL = "arrival"
    PATROL = "patrol"
    CHARGE = "charge"
    INTERVENTION = "intervention"
    PILE_IN = "pile-in"
    CONSOLIDATION = "consolidation"
    RETURN = "return"


class AttackKind(StrEnum):
    SHOOTING = "shooting"
    OVERWATCH = "overwatch"
    FIGHT = "fight"


class CarryOver(StrEnum):
    """When a player is asked whether to re-roll a die."""

    NONE = "none"
    KEY_ROLLS = "key-rolls"
    """Advances, charges, psychic and Morale tests, Reserves and the battle's length."""
    EVERY_ROLL = "every-roll"


class Figure(Struct, frozen=True, array_like=True):
    """One model on the table."""

    id: str
    kind: int
    """Its profile's index among the models of its unit's sheet."""
    wounds: int
    """Those that it has left."""
    status: Status = Status.ALIVE
    at: Point | None = None
    """On a map, the centre of its base, or where it fell. None until it is set up."""


class Activity(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """What a unit has done and suffered this turn."""

    move: MoveKind | None = None
    stayed: tuple[str, ...] = ()
    """On a map, the models that took no part in that move."""
    earlier_move: MoveKind | None = None
    """In the enemy's turn, the move of its own last turn. ``stayed`` is then about that one."""
    powers: tuple[str, ...] = ()
    """Those that it has tried. Smite is the empty name."""
    denials: int = 0
    shot: bool = False
    declared_charge: bool = False
    charged: tuple[str, ...] = ()
    """The targets of a charge that succeeded."""
    fights_next: bool = False
    """A stratagem has put it first in line."""
    intervened: bool = False
    fought: bool = False
    fought_first: bool = False
    slain: int = 0
    tested: bool = False
    abilities: tuple[str, ...] = ()
    """The names of those that it has used by a tap."""


class BattleUnit(Struct, frozen=True, kw_only=True, omit_defaults=True, dict=True):
    """``dict`` only holds the cached properties: it is neither stored, compared nor copied."""

    id: str
    side: Side
    sheet: Unit
    models: tuple[Figure, ...]
    number: int = 0
    """Tells apart the sentries, and the units of one army that share a name."""
    sentry: bool = False
    in_reserve: bool = False
    activity: Activity = Activity()
    given: tuple[Given, ...] = ()
    auras: dict[str, bool] = {}
    """The referee's ticks, by each aura's key, since this unit or the giver last moved."""
    spent: tuple[tuple[str, str], ...] = ()
    """Each model that has used a weapon which serves once a battle, with that weapon's name."""
    casualties_asked: bool | None = None
    modifiers: Modifiers = Modifiers()

    @property
    def picks_casualties(self) -> bool:
        """Whether its owner is asked who takes the wounds. If not, the rank and file fall first."""
        asked = self.casualties_asked
        return self.modifiers.picks_casualties if asked is None else asked

    @cached_property
    def labels(self) -> tuple[frozenset[str], ...]:
        """For each profile, the names by which an effect may pick it out, without their case."""
        names = (
            (m.name, *m.wargear, *(name for w in m.weapons for name in (w.name, w.profile_of)))
            for m in self.sheet.models
        )
        return tuple(frozenset(map(str.casefold, own)) for own in names)

    @property
    def name(self) -> str:
        if self.is_band:
            return _("Sentries")
        if self.sentry:
            return _("Sentry %(number)s") % {"number": self.number}
        return f"{self.sheet.name} {self.number}" if self.number else self.sheet.name

    @property
    def is_band(self) -> bool:
        """Whether it is several sentries, joined for one attack in the light mode."""
        return self.sentry and len(self.models) > 1

    @cached_property
    def living(self) -> tuple[Figure, ...]:
        return tuple(model for model in self.models if model.status is Status.ALIVE)

    @cached_property
    def bases(self) -> Mapping[str, Base]:
        """Those of its living models that are set up on a map."""
        radii = [radius_of(profile.base) for profile in self.sheet.models]
        return {model.id: Base(model.at, radii[model.kind]) for model in self.living if model.at}

    @property
    def on_table(self) -> bool:
        return not self.in_reserve and bool(self.living)

    def profile(self, model: Figure) -> Model:
        return self.sheet.models[model.kind]

    def has(self, keyword: Keyword) -> bool:
        return keyword in self.sheet.keywords


class Player(Struct, frozen=True, kw_only=True):
    name: str
    army: str
    command_points: int = COMMAND_POINTS
    reroll: CarryOver = CarryOver.NONE
    """The one won in the last battle. ``NONE`` if the player has none."""
    command_reroll: CarryOver = CarryOver.NONE
    """The one that a command point buys. A player who is not asked may interrupt a roll."""
    stratagems: tuple[Stratagem, ...] = ()
    stand_in: StandIn | None = None
    abilities: tuple[Rule, ...] = ()
    """Those that all its units have."""

    @property
    def label(self) -> str:
        return self.stand_in.label if self.stand_in else self.name


class Patrol(Struct, frozen=True, array_like=True):
    """One sentry's roll-off."""

    sentry: str
    attacker: int
    defender: int

    @property
    def mover(self) -> Side | None:
        if self.attacker == self.defender:
            return None
        return Side.ATTACKER if self.attacker > self.defender else Side.DEFENDER

    @property
    def inches(self) -> int:
        return max(self.attacker, self.defender) if self.mover else 0


class Announced(Struct, frozen=True, omit_defaults=True):
    """A power or a stratagem that the players have to apply, in whole or in part."""

    side: Side
    name: str
    text: str = ""
    unit: str | None = None


class BattleState(Struct, frozen=True, kw_only=True, dict=True):
    scenario: Scenario
    title: str = ""
    own: OwnRules | None = None
    layout: Layout
    players: dict[Side, Player]
    units: dict[str, BattleUnit]
    round: int = 0
    side: Side = Side.ATTACKER
    """Whose turn it is."""
    phase: Phase = Phase.DEPLOYMENT
    engaged: tuple[tuple[str, str], ...] = ()
    """The pairs of units within 1" of each other, as last measured."""
    last_to_fight: Side | None = None
    """Who last picked a unit that had not charged, in this Fight phase."""
    just_fought: str | None = None
    """The unit that fought last in this turn, if it did so among the chargers."""
    quiet: bool = False
    """True while there is an alarm to raise."""
    turns_since_alarm: int = 0
    """How many turns the Defender has begun since the alarm."""
    patrols: tuple[Patrol, ...] = ()
    """This turn's roll-offs for the sentries."""
    carrier: str | None = None
    """The model that has the Cache."""
    cache_taken: bool = False
    """Whether anyone has yet picked the Cache up."""
    control: Side | None = None
    edge: Edge | None = None
    """The Defender's: rolled for this turn, or picked for this attempt."""
    attempts: tuple[Attempt, ...] = ()
    """Those that have ended."""
    on_map: bool = False
    by_hand: bool = False
    """On a map, the referee has the last word on each measurement."""
    dropped_at: Point | None = None
    """On a map, where the Cache was last put down."""
    light: bool = False
    """The light mode: the app records what it is told, and asks only what the mission needs."""
    announced: Announced | None = None
    """The last one, until the next is tried or a phase begins."""
    late_arrivals: bool = False
    """Whether units may arrive later by an ability."""

    @cached_property
    def memo(self) -> dict[object, Any]:
        """What has been worked out about this very state. It is not stored, compared or copied."""
        return {}

    @property
    def cache_at(self) -> Point | None:
        """Where the Cache is: with its carrier, where it was dropped, or where it began."""
        if self.carrier:
            return self.model(self.carrier).at
        return self.dropped_at or self.layout.cache

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    def units_of(self, side: Side) -> tuple[BattleUnit, ...]:
        return tuple(unit for unit in self.units.values() if unit.side is side)

    def on_table(self, side: Side) -> tuple[BattleUnit, ...]:
        return tuple(unit for unit in self.units.values() if unit.side is side and unit.on_table)

    def reserves(self, side: Side) -> tuple[BattleUnit, ...]:
        return tuple(unit for unit in self.units_of(side) if unit.in_reserve and unit.living)

    def foes_of(self, unit: BattleUnit) -> tuple[BattleUnit, ...]:
        """The enemy units within 1" of it."""
        ids = [b if a == unit.id else a for a, b in self.engaged if unit.id in (a, b)]
        return tuple(self.units[other] for other in ids)

    def unit_of(self, model: str) -> BattleUnit:
        return self.units[model.partition(".")[0]]

    def model(self, model: str) -> Figure:
        return self.unit_of(model).models[int(model.partition(".")[2]) - 1]

    def model_name(self, model: str) -> str:
        unit, figure = self.unit_of(model), self.model(model)
        if len(unit.models) == 1:
            return unit.name
        alike = [other.id for other in unit.models if other.kind == figure.kind]
        name = unit.profile(figure).name
        return f"{name} {alike.index(model) + 1}" if len(alike) > 1 else name

    def possible_carriers(self) -> tuple[BattleUnit, ...]:
        """The Attacker's INFANTRY on the table; any unit, in an army accepted without INFANTRY."""
        on_foot = any(unit.has(Keyword.INFANTRY) for unit in self.units_of(Side.ATTACKER))
        army = self.on_table(Side.ATTACKER)
        return tuple(unit for unit in army if unit.has(Keyword.INFANTRY) or not on_foot)

    def carries(self, unit: BattleUnit) -> bool:
        return self.carrier is not None and self.unit_of(self.carrier).id == unit.id
