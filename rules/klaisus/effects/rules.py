"""Rules in a player's own words, with the effects that carry them out."""

from msgspec import Struct

from rules.klaisus.effects.effect import Effect
from rules.klaisus.phases import Phase


class Reminder(Struct, frozen=True, omit_defaults=True):
    """A whole sentence that no effect carries out."""

    text: str
    phase: Phase | None = None
    """The phase that it is about, if it names one."""


class Rule(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A weapon's rule, which needs no name, or an ability."""

    name: str = ""
    text: str = ""
    effects: tuple[Effect, ...] = ()
    reminders: tuple[Reminder, ...] = ()
    phase: Phase | None = None
    """When the player gives those of its effects that have an end. None for any time."""

    @property
    def applied(self) -> bool:
        return not self.reminders


class Power(Rule, frozen=True, kw_only=True):
    warp_charge: int = 5
    range: int = 0
    """Zero if it has none."""


class Stratagem(Rule, frozen=True, kw_only=True):
    cost: int = 1
