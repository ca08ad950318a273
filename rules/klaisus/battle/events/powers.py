"""The events of stratagems, and of psychic powers that have been manifested."""

from enum import StrEnum
from typing import TypeAlias

from msgspec import Struct

from rules.engine.words import gettext as _
from rules.klaisus.battle.state import Announced, CarryOver
from rules.klaisus.muster import Side


class Core(StrEnum):
    """The stratagems that every army has."""

    REROLL = "reroll"
    FIGHT_NEXT = "fight-next"
    PASS_MORALE = "pass-morale"

    @property
    def cost(self) -> int:
        return 1 if self is Core.REROLL else 2

    @property
    def label(self) -> str:
        return {
            Core.REROLL: _("Re-roll one die"),
            Core.FIGHT_NEXT: _("Fight next"),
            Core.PASS_MORALE: _("Pass a Morale test"),
        }[self]


class CoreStratagemUsed(Struct, frozen=True, omit_defaults=True, tag="core-stratagem-used"):
    side: Side
    stratagem: Core
    left: int
    """The command points that the side still has."""
    unit: str | None = None
    was: int | None = None
    now: int | None = None


class CommandRerollOffered(Struct, frozen=True, tag="command-reroll-offered"):
    side: Side
    when: CarryOver


class StratagemUsed(Struct, frozen=True, omit_defaults=True, tag="stratagem-used"):
    side: Side
    name: str
    cost: int
    left: int
    unit: str | None = None


class RuleAnnounced(Struct, frozen=True, tag="rule-announced"):
    announced: Announced


PowerEvent: TypeAlias = CoreStratagemUsed | CommandRerollOffered | StratagemUsed | RuleAnnounced
