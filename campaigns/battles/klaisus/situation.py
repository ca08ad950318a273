"""What stays in view whatever the panel: the turn, command points, the alarm and the Cache."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.battles.klaisus.forces import side_label
from rules.klaisus.battle.state import BattleState
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN, Phase


def situation(state: BattleState) -> dict[str, Any]:
    playing = state.phase in TURN
    return {
        "clock": _clock(state),
        "armies": [
            {
                "side": side.value,
                "role": side.label,
                "player": player.label,
                "points": command_points(player.command_points),
                "playing": playing and side is state.side,
            }
            for side, player in ((side, state.players[side]) for side in Side)
        ],
        "phases": _strip(state) if playing else [],
        "signals": _signals(state),
        "attempts": [
            verdict(state, attempt.winner) + (f" · {attempt.edge.label}" if attempt.edge else "")
            for attempt in state.attempts
            if mission(state).attempts > 1
        ],
        "verdict": verdict(state, state.attempts[-1].winner) if state.over else "",
    }


def command_points(count: int) -> str:
    return _("%(count)d CP") % {"count": count}


def verdict(state: BattleState, winner: Side | None) -> str:
    if winner is None:
        return _("It is a draw")
    return _("Victory: %(side)s") % {"side": side_label(state, winner)}


def _strip(state: BattleState) -> list[tuple[str, bool]]:
    """Each phase, and whether it is the current one. The light mode joins all but the first."""
    strip = [(name, phase is state.phase) for phase, name in _phases().items()]
    if not state.light:
        return strip
    return [strip[0], (" · ".join(name for name, _now in strip[1:]), not strip[0][1])]


def _phases() -> dict[Phase, str]:
    return {
        Phase.MOVEMENT: pgettext("phase strip", "Move"),
        Phase.PSYCHIC: pgettext("phase strip", "Psychic"),
        Phase.SHOOTING: pgettext("phase strip", "Shoot"),
        Phase.CHARGE: pgettext("phase strip", "Charge"),
        Phase.FIGHT: pgettext("phase strip", "Fight"),
        Phase.MORALE: pgettext("phase strip", "Morale"),
    }


def _clock(state: BattleState) -> str:
    if state.phase is Phase.DEPLOYMENT:
        return _("Deployment")
    if state.phase not in TURN:
        return _("Round %(round)d") % {"round": state.round}
    if state.side is Side.ATTACKER:
        return _("Round %(round)d · Attacker's turn") % {"round": state.round}
    return _("Round %(round)d · Defender's turn") % {"round": state.round}


def _signals(state: BattleState) -> list[tuple[str, str, str]]:
    """The status badges, each as an icon, a text and a style."""
    signals, rules = [], mission(state)
    if rules.sentries:
        quiet = ("eye", _("No alarm yet"), "good")
        signals.append(quiet if state.quiet else ("warning", _("Alarm raised"), "bad"))
    if state.carrier:
        unit = state.unit_of(state.carrier)
        bearer = " · ".join(dict.fromkeys((unit.name, state.model_name(state.carrier))))
        signals.append(("star", _("Cache: %(holder)s") % {"holder": bearer}, "warn"))
    elif rules.cache_is_carried:
        signals.append(
            ("star", _("Cache dropped") if state.cache_taken else _("Cache not taken"), "")
        )
    if rules.attempts > 1:
        number = len(state.attempts) + (state.phase not in (Phase.INTERLUDE, Phase.OVER))
        attempt = _("Attempt %(number)d of %(most)d") % {"number": number, "most": rules.attempts}
        signals.append(("banner", attempt, ""))
    if rules.control_within:
        holder = state.control.label if state.control else _("Nobody")
        signals.append(("star", _("Cache: %(holder)s") % {"holder": holder}, "warn"))
    if state.edge and rules.edge_rolls:
        signals.append(("door", _("Defender's edge: %(edge)s") % {"edge": state.edge.label}, ""))
    if state.by_hand:
        signals.append(("edit", _("Distances overruled"), "warn"))
    return signals
