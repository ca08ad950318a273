"""The effects that hold for one attack, how those of a kind combine, and which of them acted."""

from collections.abc import Callable, Iterable

from rules.klaisus.amounts import Amount, amount
from rules.klaisus.armies import Weapon
from rules.klaisus.attacks import Reroll
from rules.klaisus.effects.conditions import Facts, holds
from rules.klaisus.effects.effect import Effect, Named, When
from rules.klaisus.effects.kinds import Kind


def weapon_effects(weapon: Weapon) -> tuple[Named, ...]:
    """Those that are always on, for its own attacks. Older armies hold two of them as fields."""
    rule = weapon.rule
    effects = [e for e in rule.effects if e.to is None and e.until is None] if rule else []
    kinds = {effect.kind for effect in effects if effect.when == When()}
    if weapon.auto_hit and Kind.AUTO_HIT not in kinds:
        effects.append(Effect(Kind.AUTO_HIT))
    if weapon.hit_modifier and Kind.HIT_MODIFIER not in kinds:
        effects.append(Effect(Kind.HIT_MODIFIER, f"{weapon.hit_modifier:+}"))
    return tuple(Named((rule and rule.name) or weapon.name, effect) for effect in effects)


def holding(effects: Iterable[Named], facts: Facts) -> list[Named]:
    return [named for named in effects if holds(named.effect.when, facts)]


def added(*amounts: Amount) -> Amount:
    return Amount(tuple(die for one in amounts for die in one.dice), sum(a.plus for a in amounts))


class Selection:
    """Reads effects by kind, and notes in ``acted`` each one that went into an answer."""

    def __init__(self, effects: Iterable[Named]) -> None:
        self.by_kind: dict[Kind, list[Named]] = {}
        for named in effects:
            self.by_kind.setdefault(named.effect.kind, []).append(named)
        self.acted: list[Named] = []

    def every(self, kind: Kind) -> list[Named]:
        found = self.by_kind.get(kind, [])
        self.acted += found
        return found

    def has(self, kind: Kind) -> bool:
        return self.last(kind) is not None

    def last(self, kind: Kind) -> str | None:
        found = self.by_kind.get(kind)
        if not found:
            return None
        self.acted.append(found[-1])
        return found[-1].effect.value

    def total(self, kind: Kind) -> int:
        return sum(int(named.effect.value) for named in self.every(kind))

    def bonus(self, kind: Kind) -> int:
        """The total without the penalties."""
        gains = [named for named in self.by_kind.get(kind, []) if int(named.effect.value) > 0]
        self.acted += gains
        return sum(int(named.effect.value) for named in gains)

    def amount(self, kind: Kind) -> Amount:
        return added(*(amount(named.effect.value) for named in self.every(kind)))

    def lowest(self, kind: Kind, own: int | None = None) -> int | None:
        """The lowest value, if it is below a model's ``own``."""
        best = self._best(kind, lambda value: -int(value), None if own is None else -own)
        return own if best is None else int(best)

    def highest(self, kind: Kind, own: int = 0) -> int:
        return int(self._best(kind, int, own) or own)

    def reroll(self, kind: Kind) -> Reroll:
        widest = self._best(kind, lambda value: list(Reroll).index(Reroll(value)), 0)
        return Reroll(widest or Reroll.NONE)

    def _best(self, kind: Kind, worth: Callable[[str], int], to_beat: int | None) -> str | None:
        found = self.by_kind.get(kind)
        if not found:
            return None
        best = max(found, key=lambda named: worth(named.effect.value))
        if to_beat is not None and worth(best.effect.value) <= to_beat:
            return None
        self.acted.append(best)
        return best.effect.value
