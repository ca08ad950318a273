"""A unit that was tapped on the table: how far it reaches, and what it can do from there."""

from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.battles.klaisus import turn
from campaigns.battles.klaisus.forces import Button, Row, opens, play, row
from campaigns.battles.klaisus.forecasts import figure, losses
from campaigns.battles.klaisus.table.placing import sketch
from campaigns.battles.klaisus.table.scene import Scene
from rules.drawing import table as draw
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import overview
from rules.klaisus.battle.movement import move_question, moves_open_to
from rules.klaisus.battle.placing import places_of
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.table.overview import (
    Prospect,
    Reach,
    prospects,
    spotting_circles,
    weapon_ranges,
)
from rules.klaisus.layout import INCH, inches
from rules.klaisus.phases import Phase

_ATTACKS = (Phase.SHOOTING, Phase.CHARGE, Phase.FIGHT)


def panel(scene: Scene, unit: BattleUnit, chosen: QueryDict) -> dict[str, Any]:
    state = scene.state
    able = unit in overview.can_act(state)
    if able and state.phase is Phase.MOVEMENT:
        more = _moving(scene, unit, chosen)
    else:
        scene.under.append(draw.region("spotting", spotting_circles(state, unit)))
        scene.select(unit)
        if able and state.phase in _ATTACKS:
            more = _attacking(scene, unit)
        else:
            more = {"actions": turn.actions(state, unit, state.phase) if able else ()}
    if not (able and state.phase in (Phase.CHARGE, Phase.FIGHT)):
        more["ranges"] = _draw_ranges(scene, unit)
    details = opens(_("Datasheet and corrections"), "unit", unit=unit.id)
    return more | {"unit": unit, "row": row(state, unit), "actions": [*more["actions"], details]}


def _draw_ranges(scene: Scene, unit: BattleUnit) -> list[str]:
    """From where the unit stands in the scene. Weapons that share a range share a line.

    Returns each weapon with its range, since the lines bear only figures.
    """
    lines: dict[tuple[int, bool], list[Reach]] = {}
    found = weapon_ranges(scene.state, scene.proposed(unit))
    for reach in found:
        lines.setdefault((reach.inches, reach.half), []).append(reach)
    for place, ((far, half), reaches) in enumerate(sorted(lines.items())):
        circles = [circle for reach in reaches for circle in reach.circles]
        scene.under.append(draw.region("half-range" if half else "range", circles))
        words = f"½ {inches(far * INCH)}" if half else inches(far * INCH)
        scene.over.insert(0, draw.rim_label(circles, words, scene.state.layout, place))
    return [f"{one.name} {inches(one.inches * INCH)}" for one in found if not one.half]


def _moving(scene: Scene, unit: BattleUnit, chosen: QueryDict) -> dict[str, Any]:
    kind, *others = moves_open_to(scene.state, unit)
    question = move_question(scene.state, unit, kind)
    standing = places_of(question, question.likely)
    context = sketch(scene, question, chosen)
    places = context["draft"].places
    label = _("Fall Back here") if kind is MoveKind.FALL_BACK else _("Move here")
    return context | {
        "actions": [turn.move_button(scene.state, unit, other) for other in others],
        "confirm": None if places == standing else play(label, cmd.Move(unit.id, kind, places)),
    }


def _attacking(scene: Scene, unit: BattleUnit) -> dict[str, Any]:
    state, targets = scene.state, []
    for prospect in sorted(prospects(state, unit), key=lambda one: not one.offered):
        buttons, foe = _attack_buttons(state, unit, prospect), prospect.target
        targets.append(_target_row(state, prospect, buttons))
        if prospect.offered:
            scene.taps[foe.id] = draw.Taps(command=buttons[-1].command)
            scene.under.append(draw.region("target", scene.circles(foe)))
            scene.caption(foe, _figure(state, prospect))
    actions = []
    if state.phase is Phase.CHARGE:
        actions.append(opens(_("Charge several units"), "charges", unit=unit.id))
    elif state.phase is Phase.FIGHT:
        foes = overview.targets(state, unit)
        if not foes:
            idle = cmd.Fight(unit.id, adjust=True)
            actions.append(play(_("Only pile in and consolidate"), idle))
        label = _("Strike, placing the pile-in myself")
        actions += [
            play(label, cmd.Fight(unit.id, foe.id, adjust=True), note=foe.name) for foe in foes
        ]
    return {"targets": targets, "actions": actions}


def _figure(state: BattleState, prospect: Prospect) -> str:
    """The table has room for a figure beside each target. Its button has the words."""
    if state.phase is Phase.CHARGE:
        return f"{prospect.charge}+" if prospect.charge else ""
    return f"≈{figure(prospect.expected.wounds)}" if prospect.expected else ""


def _attack_buttons(state: BattleState, unit: BattleUnit, prospect: Prospect) -> list[Button]:
    foe, look = prospect.target, "primary" if prospect.offered else "irregular"
    if state.phase is Phase.CHARGE:
        needed = _("Needs %(roll)d") % {"roll": prospect.charge} if prospect.charge else ""
        return [play(_("Declare"), cmd.Charge(unit.id, (foe.id,)), look, needed)]
    note = losses(foe, prospect.expected) if prospect.expected and prospect.offered else ""
    melee = state.phase is Phase.FIGHT
    return [
        opens(_("Options"), "blows" if melee else "volleys", "quiet", unit=unit.id, target=foe.id),
        play(_("Strike"), cmd.Fight(unit.id, foe.id), look, note)
        if melee
        else play(_("Fire"), cmd.Shoot(unit.id, foe.id), look, note),
    ]


def _target_row(state: BattleState, prospect: Prospect, buttons: list[Button]) -> Row:
    facts = [inches(prospect.distance)]
    if prospect.screened and prospect.in_range:
        facts.append(_("CHARACTER, and not the closest"))
    elif state.phase is Phase.SHOOTING:
        count = prospect.in_range
        facts.append(
            ngettext("%(count)d has a shot", "%(count)d have a shot", count) % {"count": count}
            if count
            else _("Out of range or sight")
        )
        if prospect.half_range:
            facts.append(_("%(count)d at half range") % {"count": prospect.half_range})
        if prospect.covered:
            facts.append(_("cover against %(count)d") % {"count": prospect.covered})
    return row(state, prospect.target, *buttons, tappable=False)._replace(detail=" · ".join(facts))
