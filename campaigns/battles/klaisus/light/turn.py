"""The main panel of the light mode: both armies, and what the mission waits to be told."""

from functools import partial
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.battles.klaisus.forces import Button, Row, opens, play
from campaigns.battles.klaisus.light.rows import joint_row, listed
from campaigns.battles.klaisus.situation import verdict
from campaigns.battles.klaisus.stratagems import of_the_moment
from campaigns.battles.klaisus.turn import patrol_rows
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.endings import offered_winner
from rules.klaisus.battle.light.marks import roll_off_is_due
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.phases import Phase


def panel(state: BattleState) -> dict[str, Any]:
    moving, winner = state.phase is Phase.MOVEMENT, offered_winner(state)
    end_turn = play(_("End turn"), cmd.EndTurn(), "" if moving else "primary")
    return {
        "heading": _("Movement phase") if moving else _("Rest of the turn"),
        "skip": end_turn if moving else None,
        "offer": winner and play(verdict(state, winner), cmd.EndBattle(winner), "primary"),
        "roll_off": roll_off_is_due(state) and play(_("Roll for me"), cmd.RollOff(), "block"),
        "patrols": patrol_rows(state),
        "news": _news(state),
        "stratagems": of_the_moment(state),
        "sides": partial(_sides, state, real_dice=True),
        "sides_with_app_dice": partial(_sides, state, real_dice=False),
        "listed": {unit.id for unit in state.units.values() if unit.on_table},
        "next": play(_("End Movement"), cmd.EndPhase(), "primary") if moving else end_turn,
    }


def _sides(state: BattleState, *, real_dice: bool) -> list[tuple[str, list[Row]]]:
    return [
        (
            state.players[side].army,
            [joint_row(state, u, _buttons(state, u, real_dice)) for u in listed(state, side)],
        )
        for side in (state.side, state.side.other)
    ]


def _buttons(state: BattleState, unit: BattleUnit, real_dice: bool) -> list[Button]:
    moving = state.phase is Phase.MOVEMENT and unit.side is state.side
    if not moving or unit.activity.move or (unit.sentry and not state.foes_of(unit)):
        return []
    advance = cmd.Move(unit.id, MoveKind.ADVANCE, rolled_at_table=real_dice)
    return [
        play(pgettext("unit button", "Advance"), advance),
        play(pgettext("unit button", "Fall Back"), cmd.Move(unit.id, MoveKind.FALL_BACK)),
    ]


def _news(state: BattleState) -> list[Button]:
    """What the referee may have to tell the mission."""
    news, rules = [], mission(state)
    if state.carrier:
        news.append(play(_("Carry the Cache to safety"), cmd.Escape(), note=rules.escape_terms()))
    elif rules.cache_is_carried and state.possible_carriers():
        news.append(opens(_("Pick up the Cache"), "take"))
    if state.quiet and state.on_table(Side.ATTACKER):
        news.append(play(_("Raise the alarm"), cmd.RaiseAlarm()))
    return news


def takers(state: BattleState) -> dict[str, Any]:
    return {
        "choices": [
            play(name, cmd.TakeCache(model.id), note="" if name == unit.name else unit.name)
            for unit in state.possible_carriers()
            for model in {one.kind: one for one in reversed(unit.living)}.values()
            for name in [unit.profile(model).name]
        ]
    }
