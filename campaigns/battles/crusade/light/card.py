"""The attack card: what to roll, what it must beat, the odds, and a button for each outcome."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.battles.crusade import forces
from campaigns.battles.crusade.light.sheet import link_to
from campaigns.battles.crusade.light.ticks import Ticks
from campaigns.battles.records import encode
from rules.crusade.arcs import Arc
from rules.crusade.battle import overview, plans
from rules.crusade.battle.commands import Fight, Fire, MarkAttack, RollAttack
from rules.crusade.battle.light.forecast import Forecast, forecast, return_shot
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content import effects as fx
from rules.engine.chances import percent


@dataclass(frozen=True)
class Way:
    """Firing or fighting from one arc, with its chance to wound."""

    label: str
    chance: str
    link: str
    on: bool


@dataclass(frozen=True)
class Outcome:
    label: str
    command: str


def panel(ticks: Ticks) -> dict[str, Any] | None:
    """None if the figure has no such attack."""
    state, figure, target = ticks.state, ticks.figure, ticks.target
    shot, fight = ticks.shot(), ticks.fight()
    attack = (fight or shot) if ticks.chosen.get("way") == "fight" else (shot or fight)
    if attack is None:
        return None
    arcs = _arcs(state, attack)
    named = (arc for arc in arcs if arc == ticks.chosen.get("arc"))
    attack = replace(attack, arc=next(named, arcs[0]))
    ahead = forecast(state, attack)
    answers = isinstance(attack, Fire) and attack.back
    rows = ((_("Fire"), shot), (_("Hand to hand"), None if answers else fight)) if target else ()
    reply = return_shot(state, attack)
    return {
        "figure": figure,
        "target": target,
        "livery": forces.livery_of(state, figure.side),
        "back": "./" if answers else link_to("mark", figure=figure.id),
        "answers": answers,
        "reply": _by_arc(state, reply) if reply else [],
        "replies_by": plans.fighter(state, target).source_of(fx.ReturnsFire) if target else None,
        "ways": [(title, list(_ways(ticks, each, attack))) for title, each in rows if each],
        "forecast": ahead,
        "risk": percent(ahead.odds.attacker_wounded) if isinstance(attack, Fight) else "",
        "outcomes": _outcomes(attack, figure, target, ahead) if target else [],
        "type_dice": encode(RollAttack(attack, app_dice=False)),
        "roll_dice": encode(RollAttack(attack, app_dice=True)),
    } | _toggles(ticks, attack)


def _toggles(ticks: Ticks, attack: Fire | Fight) -> dict[str, Any]:
    if isinstance(attack, Fight):
        return {"ticks": ticks.of_fight(attack)}
    if attack.back:
        return {}
    return {
        "weapons": ticks.of_weapon(attack),
        "ticks": ticks.of_shot(attack),
        "mates": ticks.of_group(attack),
    }


def _arcs(state: BattleState, attack: Fire | Fight) -> list[Arc | None]:
    return list(Arc) if overview.arc_matters(state, attack) else [None]


def _by_arc(state: BattleState, shot: Fire) -> list[tuple[str, Forecast, str]]:
    """Each arc's name, with the shot's forecast and its chance to wound."""
    ahead = {arc: forecast(state, replace(shot, arc=arc)) for arc in _arcs(state, shot)}
    return [(_name(arc), each, percent(each.odds.target_wounded)) for arc, each in ahead.items()]


def _name(arc: Arc | None) -> str:
    return arc.label if arc else _("Any side")


def _ways(ticks: Ticks, attack: Fire | Fight, selected: Fire | Fight) -> Iterator[Way]:
    way = "fight" if isinstance(attack, Fight) else "fire"
    for arc in _arcs(ticks.state, attack):
        one = replace(attack, arc=arc)
        odds = overview.odds(ticks.state, one)
        link = ticks.link(way=[way], arc=[arc.value] if arc else [])
        chance = percent(odds.target_wounded) if odds else ""
        yield Way(_name(arc), chance, link, one == selected)


def _outcomes(
    attack: Fire | Fight, attacker: Figure, target: Figure, ahead: Forecast
) -> list[Outcome]:
    """Those that the dice allow, from the best for the attacker."""
    outcomes = []
    for lost in ahead.outcomes:
        losses = ((target, lost.defender), (attacker, lost.attacker))
        label = ", ".join(_loss(figure, life) for figure, life in losses if life)
        command = MarkAttack(attack, target_loses=lost.defender, attacker_loses=lost.attacker)
        outcomes.append(Outcome(label or _("No wound"), encode(command)))
    return outcomes


def _loss(figure: Figure, lost: int) -> str:
    words = _("%(figure)s killed") if lost == figure.life else _("%(figure)s −%(lost)d LP")
    return words % {"figure": figure.label, "lost": lost}
