"""Which panel of the light mode answers a choice."""

from typing import Any

from django.http import QueryDict

from campaigns.battles.klaisus.forces import unit_link
from campaigns.battles.klaisus.light import card, casualties, turn
from rules.klaisus.battle.state import BattleState
from rules.klaisus.phases import TURN


def panel(state: BattleState, chosen: QueryDict) -> tuple[str, dict[str, Any]] | None:
    """None for what both modes show alike. A card whose units have gone steps back."""
    if not state.light or state.phase not in TURN:
        return None
    name, unit = chosen.get("panel", ""), state.units.get(chosen.get("unit", ""))
    if name in ("aim", "card") and (found := card.attacker(state, chosen)):
        if name == "aim" or not card.is_aimed(state, chosen):
            return "klaisus/targets", card.targets(state, *found)
        form = card.CardForm.shown(state, chosen)
        return "klaisus/light/card", {"form": form, "back": unit_link(state, found[0])}
    if name == "take":
        return "klaisus/light/take", turn.takers(state)
    if unit:
        return ("klaisus/light/unit", casualties.panel(state, unit)) if unit.on_table else None
    return "klaisus/light/turn", turn.panel(state)
