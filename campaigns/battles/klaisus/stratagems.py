"""Command points, and what they can buy at this moment."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from campaigns.battles.klaisus import forms
from campaigns.battles.klaisus.forces import Button, Row, opens, play, side_label
from campaigns.battles.klaisus.situation import command_points
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.events.powers import Core
from rules.klaisus.battle.state import BattleState, CarryOver
from rules.klaisus.battle.stratagems import is_timely, may_fight_next, may_pass_morale
from rules.klaisus.effects.rules import Stratagem
from rules.klaisus.effects.wording import describe
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN, Phase


class Listed(NamedTuple):
    """One of an army's own stratagems. It has a button while the side can pay for it."""

    name: str
    terms: str
    text: str
    button: Button | None


class Purse(NamedTuple):
    side: Side
    rows: list[Row]
    core: list[Button]
    timely: list[Listed]
    others: list[Listed]
    """Those of another phase."""
    asking: list[Button]
    asked: str
    """After which rolls the side is now asked about a re-roll."""


def panel(state: BattleState) -> dict[str, Any]:
    return {
        "purses": [_purse(state, side) for side in Side],
        "choices": [opens(str(forms.PointsForm.title), "amount")],
    }


def of_the_moment(state: BattleState) -> list[Button]:
    """The core stratagems that a unit could use now, for the main panel."""
    return [button for side in Side for button in _for_units(state, side)]


def _for_units(state: BattleState, side: Side) -> list[Button]:
    able = {Core.PASS_MORALE: may_pass_morale, Core.FIGHT_NEXT: may_fight_next}
    return [
        _core(side, core, unit.id, unit.name)
        for core, units in able.items()
        if core.cost <= state.players[side].command_points
        for unit in units(state, side)
    ]


def _core(side: Side, core: Core, unit: str | None, detail: str) -> Button:
    note = f"{command_points(core.cost)} · {detail}"
    return play(core.label, cmd.UseCoreStratagem(side, core, unit), note=note)


def _purse(state: BattleState, side: Side) -> Purse:
    player = state.players[side]
    steps = tuple(play(f"{n:+d}", cmd.ChangeCommandPoints(side, n)) for n in (-1, 1))
    core = _for_units(state, side)
    if state.light and state.phase in TURN:
        core += [
            _core(side, one, None, _("done at the table"))
            for one in (Core.REROLL, Core.FIGHT_NEXT)
            if one.cost <= player.command_points
        ]
    own = [
        (is_timely(state, stratagem), _listed(state, side, place, stratagem))
        for place, stratagem in enumerate(player.stratagems)
    ]
    rolls = {
        CarryOver.NONE: _("Never"),
        CarryOver.KEY_ROLLS: _("After key rolls"),
        CarryOver.EVERY_ROLL: _("After every roll"),
    }
    return Purse(
        side,
        [Row(side_label(state, side), side, command_points(player.command_points), buttons=steps)],
        core,
        [listed for timely, listed in own if timely],
        [listed for timely, listed in own if not timely],
        [
            play(label, cmd.OfferCommandReroll(side, when))
            for when, label in rolls.items()
            if when is not player.command_reroll
        ],
        rolls[player.command_reroll],
    )


def _listed(state: BattleState, side: Side, place: int, stratagem: Stratagem) -> Listed:
    phase = stratagem.phase and stratagem.phase.label
    playing = state.phase in (Phase.DEPLOYMENT, *TURN)
    able = playing and stratagem.cost <= state.players[side].command_points
    look = "" if is_timely(state, stratagem) else "irregular"
    return Listed(
        stratagem.name,
        " · ".join(filter(None, (command_points(stratagem.cost), phase))),
        stratagem.text or "; ".join(map(describe, stratagem.effects)),
        play(_("Use it"), cmd.UseStratagem(side, place), look) if able else None,
    )
