"""What the players have to apply themselves: this phase's reminders, a power, a stratagem."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.battles.klaisus.forces import Button, opens
from rules.klaisus.battle import reminders
from rules.klaisus.battle.overview import can_act
from rules.klaisus.battle.state import Announced, BattleState, BattleUnit
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN

MOST_UNFOLDED = 240
"""Characters. Longer reminders would push the phase's units off a phone's screen."""
MOST_NAMED = 2


class Listed(NamedTuple):
    side: Side
    name: str
    detail: str
    text: str
    button: Button


def context(state: BattleState) -> dict[str, Any]:
    listed = [_listed(state, one) for one in reminders.due(state)]
    short = sum(len(one.name + one.text) for one in listed) <= MOST_UNFOLDED
    idle = bool(listed) and not state.light and state.phase in TURN and not can_act(state)
    return {
        "reminders": listed,
        "unfold_reminders": reminders.is_start_of_phase(state) and (short or idle),
        "announced": state.announced,
        "ways_to_apply": state.announced and _ways(state, state.announced),
    }


def some_of(units: Sequence[str]) -> str:
    """Their names, or their number if they are many."""
    if (count := len(units)) > MOST_NAMED:
        return ngettext("%(count)d unit", "%(count)d units", count) % {"count": count}
    return ", ".join(units)


def _listed(state: BattleState, due: reminders.Due) -> Listed:
    who = some_of([unit.name for unit in due.units]) or state.players[due.side].army
    name, unit = due.name or _("Notes"), (due.units or state.units_of(due.side))[0]
    detail = f"{due.phase.label} · {who}" if state.light else who
    return Listed(due.side, name, detail, due.text, _effect(_("Apply"), name, due.side, unit))


def _ways(state: BattleState, announced: Announced) -> list[Button]:
    side, name = announced.side, announced.name
    own = state.units[announced.unit] if announced.unit else next(iter(state.units_of(side)), None)
    ways = [_effect(_("Apply an effect"), name, side, own)] if own else []
    if enemy := next(iter(state.on_table(side.other)), None):
        ways.append(opens(_("Mortal wounds"), "inflict", unit=enemy.id, reason=name))
    return ways


def _effect(label: str, name: str, side: Side, unit: BattleUnit) -> Button:
    return opens(label, "apply", unit=unit.id, name=name, side=side)
