"""What a skill, an equipment card or an order can do. The rules ask for these by class."""

from enum import StrEnum
from functools import cached_property
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta, Struct

from rules.crusade.arcs import Arc
from rules.crusade.content.sources import Source
from rules.crusade.content.weapons import Weapon
from rules.engine.declared import Declared, Text

MAX_EFFECTS = 6

_UpToTwo: TypeAlias = Annotated[int, Meta(ge=0, le=2)]


class Covers(StrEnum):
    """The figures of its squad that a card's effects apply to."""

    SQUAD = "squad"
    COMMANDER = "commander"
    MARINES = "marines"
    """All but the commander."""
    BOLTER_MARINES = "bolter-marines"
    HEAVY_MARINES = "heavy-marines"
    """Those whose profile is a ``heavy_bearer``, even once the weapon is lost."""
    ONE_HEAVY_MARINE = "one-heavy-marine"
    """One who carries a heavy weapon, named as the card is played."""
    FIRERS_OF_WEAPON = "firers-of-weapon"
    """The marines, but not the commander, who fire the type of weapon that the card names."""


class Roll(StrEnum):
    SHOT = "shot"
    ATTACK = "attack"
    """In a fight that he starts."""
    DEFENCE = "defence"


class Effect(Struct, frozen=True, forbid_unknown_fields=True):
    """A subclass's tag and fields are stored, so they are never renamed."""


class Rerolls(Effect, frozen=True, tag="rerolls"):
    """He may re-roll one die of this roll."""

    roll: Roll


class RerollsAgainstRace(Effect, frozen=True, tag="rerolls-against-race"):
    """He may re-roll one die of any roll against the race that he chose with the skill."""


class NoForcedReroll(Effect, frozen=True, tag="no-forced-reroll"):
    """A target that faces him cannot have one of his dice re-rolled."""


class AimsAfterMoving(Effect, frozen=True, tag="aims-after-moving"):
    """He may aim in a turn in which his move is so many squares short."""

    short_by: Annotated[int, Meta(ge=0, le=6)]


class HoldsSnapShot(Effect, frozen=True, tag="holds-snap-shot"):
    """He may decline a snap shot, and keep it for later."""


class ReturnsFire(Effect, frozen=True, tag="returns-fire"):
    """Once a turn, he may fire back at an enemy that shoots at him."""


class AlsoFiresAs(Effect, frozen=True, tag="also-fires-as"):
    """While he carries one weapon, he may fire the other in its place."""

    carried: Weapon
    fired: Weapon


class ExtraMeleeDice(Effect, frozen=True, tag="extra-melee-dice"):
    red: _UpToTwo = 0
    white: _UpToTwo = 0
    attacking_only: bool = False


class OpponentLosesDie(Effect, frozen=True, tag="opponent-loses-die"):
    """Hand to hand, his opponent rolls without its strongest die."""

    attacking_only: bool = False
    aliens_only: bool = False


class StrikesDiagonally(Effect, frozen=True, tag="strikes-diagonally"):
    """He may start a fight with a figure on a diagonal square."""


class WoundsOnTie(Effect, frozen=True, tag="wounds-on-tie"):
    """A tied fight costs his opponent 1 LP, unless he is defending his rear."""


class ArmourAtLeast(Effect, frozen=True, tag="armour-at-least"):
    armour: Annotated[int, Meta(ge=1, le=6)]


class KeepsRearArmour(Effect, frozen=True, tag="keeps-rear-armour"):
    """His armour is not lowered from the rear."""


class ArcCountsAs(Effect, frozen=True, tag="arc-counts-as"):
    """An attack on him from one arc counts as coming from another."""

    arc: Arc
    counts_as: Arc


class Dodges(Effect, frozen=True, tag="dodges"):
    """When wounded, he steps away unhurt if one red die shows this face or more."""

    face: Annotated[int, Meta(ge=1, le=3)]


class MoveAtLeast(Effect, frozen=True, tag="move-at-least"):
    squares: Annotated[int, Meta(ge=1, le=12)]


class MovesUnseen(Effect, frozen=True, tag="moves-unseen"):
    """His moves draw no snap fire, though his attacks do."""


class AllowsTurn(Effect, frozen=True, tag="allows-turn"):
    """One more way to spend his turn, besides the usual move and attack."""

    moves: _UpToTwo = 0
    shots: _UpToTwo = 0
    fights: _UpToTwo = 0


class ScansBlips(Effect, frozen=True, tag="scans-blips"):
    """Each of the squad's turns starts with a look under so many blips."""

    count: Annotated[int, Meta(ge=1, le=6)]


class Heals(Effect, frozen=True, tag="heals"):
    """Before any figure acts, a living commander regains all his LP."""


class Screens(Effect, frozen=True, tag="screens"):
    """No alien attacks the squad in the next alien turn."""


_Personal: TypeAlias = (
    Rerolls
    | NoForcedReroll
    | AimsAfterMoving
    | HoldsSnapShot
    | ReturnsFire
    | AlsoFiresAs
    | ExtraMeleeDice
    | OpponentLosesDie
    | StrikesDiagonally
    | WoundsOnTie
    | ArmourAtLeast
    | KeepsRearArmour
    | ArcCountsAs
    | Dodges
    | MoveAtLeast
    | MovesUnseen
)
SkillEffect: TypeAlias = _Personal | RerollsAgainstRace
EquipmentEffect: TypeAlias = _Personal | ScansBlips | Heals | Screens
OrderEffect: TypeAlias = _Personal | AllowsTurn

Wanted = TypeVar("Wanted", bound=Effect)


class Ability(Declared):
    """Words and effects: what a skill, an equipment card and an order have in common."""

    text: Text = ""
    effects: tuple[Effect, ...] = ()

    def check(self) -> None:
        if len(set(self.effects)) < len(self.effects):
            raise ValueError("An effect is listed once - at `$.effects`")
        if len(self.effects_of(ExtraMeleeDice)) > 1:
            raise ValueError("Extra dice are listed once - at `$.effects`")
        arcs = list(Arc)
        for each in self.effects_of(ArcCountsAs):
            if arcs.index(each.counts_as) >= arcs.index(each.arc):
                raise ValueError("An arc can only count as a safer one - at `$.effects`")

    @property
    def rule(self) -> str:
        """The id of the entry of the rules reference that explains it."""
        raise NotImplementedError

    @cached_property
    def source(self) -> Source:
        return Source(code=self.code, name=self.name, rule=self.rule)

    @property
    def description(self) -> str:
        return self.worded(self.text)

    def effects_of(self, sort: type[Wanted]) -> tuple[Wanted, ...]:
        return tuple(each for each in self.effects if isinstance(each, sort))

    def first(self, sort: type[Wanted]) -> Wanted | None:
        """Its first effect of this class."""
        return next(iter(self.effects_of(sort)), None)
