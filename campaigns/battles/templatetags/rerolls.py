"""When the Klaisus screen points to the setting that offers a command re-roll after every roll."""

from collections.abc import Collection, Sequence

from django import template

from rules.engine.game import Line
from rules.klaisus.battle.events.powers import Core
from rules.klaisus.battle.state import BattleState, CarryOver

register = template.Library()


@register.filter
def has_attack_rolls(told: Sequence[Line]) -> bool:
    return any(line.rule == "attack" and line.dice for line in told)


@register.filter
def misses_rerolls(state: BattleState, barred: Collection[str]) -> bool:
    """Whether a side of the reader's could pay for one, and is never asked."""
    return any(
        player.command_points >= Core.REROLL.cost and player.command_reroll is CarryOver.NONE
        for side, player in state.players.items()
        if side not in barred
    )
