"""An attack with every effect worked into it. Battles roll these figures, and the odds read them.

A volley goes in this order: its attacks, their hit rolls, any further attacks, the wound rolls,
each of its ``blows`` in turn, its mortal wounds, and last the harm to its bearers.
"""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from rules.engine.dice import Die
from rules.klaisus.amounts import Amount
from rules.klaisus.armies import Model
from rules.klaisus.attacks import Need, Reroll, Save, best_save, need, rerolled_up_to, wound_target

NOTHING = Amount((), 0)
ONE = Amount((), 1)


class Throw(NamedTuple):
    """An amount that may be the better of its dice, and be held between two limits."""

    amount: Amount
    better: bool = False
    """One more die is rolled, and the lowest is left out."""
    least: int = 0
    most: int | None = None

    @property
    def dice(self) -> tuple[Die, ...]:
        """All those to roll."""
        return self.amount.dice + self.amount.dice[: self.better]

    @property
    def lowest(self) -> int:
        return self.limited(self.amount.lowest)

    @property
    def highest(self) -> int:
        return self.limited(self.amount.highest)

    def limited(self, total: int) -> int:
        total = max(total, self.least)
        return total if self.most is None else min(total, self.most)

    def result(self, faces: Sequence[int]) -> int:
        """What it comes to when its ``dice`` show these."""
        return self.limited(sum(sorted(faces)[self.better :]) + self.amount.plus)


class Blow(Struct, frozen=True, kw_only=True):
    """What a wound does."""

    ap: Throw = Throw(NOTHING)
    """Without its sign. One roll serves all the volley's wounds of this sort."""
    damage: Throw = Throw(ONE)
    carries_over: bool = False
    """Damage beyond a model's last wound goes on to the next model."""


class OnHit(Struct, frozen=True, kw_only=True):
    """What each hit die that finally shows one of ``faces`` does. They all hit, or all miss."""

    faces: range
    causes: tuple[str, ...] = ()
    """The names of the effects."""
    extra_hits: Amount = NOTHING
    """They roll to wound, whatever becomes of the hit itself."""
    further_attacks: int = 0
    """Their own hit rolls do all that is here, except give further attacks."""
    auto_wound: bool = False
    """The hit is an ordinary wound, with no wound roll."""
    mortal_wounds: Amount = NOTHING
    ends: bool = False
    """The hit itself goes no further."""
    bearer_slain: bool = False
    bearer_wounds: Amount = NOTHING
    bearer_wounds_once: Amount = NOTHING
    """A bearer suffers this for the lowest of his dice that has any."""

    @property
    def harms_bearer(self) -> bool:
        return self.bearer_slain or {self.bearer_wounds, self.bearer_wounds_once} != {NOTHING}


class OnWound(Struct, frozen=True, kw_only=True):
    """What each wound die that finally shows one of ``faces`` does, if it wounds."""

    faces: range
    causes: tuple[str, ...] = ()
    blow: Blow | None
    """In place of the volley's, which it may equal. None if it does no damage of its own."""
    mortal_wounds: Amount = NOTHING


class Volley(Struct, frozen=True, kw_only=True):
    """The attacks of like weapons. Each rolls its own shots; one Strength roll serves them all."""

    weapons: int = 1
    shots: Throw = Throw(ONE)
    per_bearer: int = 1
    """How many of ``weapons`` each model has. It is kept only if they can harm him."""
    hit_rolls: Amount = ONE
    """For each attack, a further one too."""
    hit: Need
    on_hit: tuple[OnHit, ...] = ()
    """Lowest faces first. No face is in two."""
    strength: Amount
    wounds_on: int | None = None
    """In place of the table."""
    always_wounds_on: int | None = None
    """This face and the higher ones wound, whatever the table and the modifiers."""
    wound_modifier: int = 0
    wound_reroll: Reroll = Reroll.NONE
    on_wound: tuple[OnWound, ...] = ()
    """Lowest faces first. No face is in two."""
    blow: Blow | None = Blow()
    """That of an ordinary wound. None if it does no damage."""
    cover: bool = False
    """Whether the target has cover against these weapons, which it never has in a fight."""
    ignores_invulnerable: bool = False

    @property
    def most_attacks(self) -> int:
        return self.weapons * self.shots.highest

    @property
    def blows(self) -> tuple[Blow, ...]:
        """Each sort of wound, in the order in which they are resolved."""
        sorts = (self.blow, *(band.blow for band in self.on_wound))
        return tuple(dict.fromkeys(blow for blow in sorts if blow))

    @property
    def harms_bearer(self) -> bool:
        return any(band.harms_bearer for band in self.on_hit)

    @property
    def bearers(self) -> int:
        """The models that fire it, if it can harm them."""
        return self.weapons // self.per_bearer

    def after_hit(self, face: int) -> OnHit | None:
        return next((band for band in self.on_hit if face in band.faces), None)

    def after_wound(self, face: int) -> OnWound | None:
        return next((band for band in self.on_wound if face in band.faces), None)

    def wound(self, strength: int, toughness: int) -> Need:
        target = self.wounds_on or wound_target(strength, toughness)
        usual, sure = need(target, self.wound_modifier, self.wound_reroll), self.always_wounds_on
        if sure and sure < usual.face:
            return Need(sure, rerolled_up_to(target, sure, self.wound_reroll))
        return usual


class Target(Struct, frozen=True, kw_only=True):
    """``count`` like models, each with ``wounds`` left, as they stand against one volley."""

    count: int = 1
    toughness: int
    """A unit is wounded against one Toughness, which the odds read from its first model."""
    wounds: int
    save: int | None
    invulnerable: int | None = None
    ignore_wounds: int | None = None
    ignore_mortal_wounds: int | None = None
    save_modifier: int = 0
    """To both saves."""
    armour_modifier: int = 0
    cover_bonus: int = 1
    save_reroll: Reroll = Reroll.NONE
    damage_halved: bool = False
    damage_reduced: int = 0
    otherwise: tuple[tuple[Blow, "Target"], ...] = ()
    """How it stands against a triggered blow, where that differs."""

    @classmethod
    def of(cls, model: Model, count: int = 1, wounds: int | None = None) -> "Target":
        return cls(
            count=count,
            toughness=model.toughness,
            wounds=model.wounds if wounds is None else wounds,
            save=model.save,
            invulnerable=model.invulnerable,
            ignore_wounds=model.ignore_wounds,
        )

    def facing(self, blow: Blow) -> "Target":
        """Read saves, damage and rolls to ignore from what this returns."""
        return next((target for sort, target in self.otherwise if sort == blow), self)

    def damage_taken(self, damage: int) -> int:
        """Halved, then reduced. Damage that carries over is changed by its first model only."""
        if self.damage_halved:
            damage = (damage + 1) // 2
        return max(min(damage, 1), damage - self.damage_reduced)

    def ignoring(self, *, mortal: bool = False) -> Need:
        """Its one roll against each wound that it would lose. Nothing modifies it."""
        rolls = (self.ignore_wounds, self.ignore_mortal_wounds if mortal else None)
        return need(min((roll for roll in rolls if roll), default=None))


class Salvo(NamedTuple):
    """A volley and its target's models, in the order in which they take wounds."""

    volley: Volley
    targets: tuple[Target, ...]


def save_against(volley: Volley, target: Target, ap: int) -> Save:
    """``ap`` is what the blow's AP came to, without its sign."""
    return best_save(
        target.save,
        target.armour_modifier + target.cover_bonus * volley.cover - ap,
        None if volley.ignores_invulnerable else target.invulnerable,
        modifier=target.save_modifier,
        reroll=target.save_reroll,
    )
