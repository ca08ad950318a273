"""One figure's options: whom it attacks, then how, with the odds of each way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.battles.crusade import forces
from campaigns.battles.records import encode
from rules.crusade.arcs import Arc
from rules.crusade.battle import firing, overview, plans
from rules.crusade.battle.commands import Dock, Fight, Fire, Move
from rules.crusade.battle.deck.effects import loans_to
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.weapons import Weapon
from rules.engine.chances import percent
from rules.engine.dice import Die


@dataclass(frozen=True)
class Button:
    label: str
    command: str
    chance: str = ""
    """Of wounding the target."""
    risk: str = ""
    """Of being wounded."""


@dataclass(frozen=True)
class Attack:
    """One way to attack, with a button for each arc that it may come from."""

    title: str
    note: str
    dice: tuple[Die, ...]
    buttons: list[Button]
    legal: bool


@dataclass(frozen=True)
class Toggle:
    label: str
    link: str
    on: bool


Buttons = Callable[[Fire | Fight, str], list[Button]]
"""Gives the buttons for a command, which is named by the verb if one is enough."""


def figure_panel(state: BattleState, figure: Figure) -> dict[str, Any]:
    able = overview.abilities(state, figure)
    targets = overview.targets(state, figure)
    # A figure that a card protects can still be named: the refusal then says why.
    shielded = [
        each for each in state.on_board() if each.is_enemy_of(figure) and each not in targets
    ]
    enemies: list[forces.Tile] = []
    rivals: list[forces.Tile] = []
    for target in (*targets, *shielded):
        link = "?" + urlencode({"figure": figure.id, "target": target.id})
        (enemies if target.is_enemy_of(figure) else rivals).append(forces.tile(target, link))
    return {
        "figure": figure,
        "tile": forces.tile(figure),
        "livery": forces.livery_of(state, figure.side),
        "able": able,
        "squares": overview.move_of(state, figure),
        "armour": overview.armour_of(state, figure),
        "move": encode(Move(figure.id)),
        "dock": "" if figure.alien else encode(Dock(figure.id)),
        "enemies": enemies,
        "rivals": rivals,
        "empty_square": [
            (weapon.label, encode(Fire(figure.id, weapon=weapon)))
            for weapon in plans.blast_weapons(state, figure)
        ],
    }


def attack_panel(
    state: BattleState, figure: Figure, target: Figure, chosen: QueryDict
) -> dict[str, Any]:
    able = overview.abilities(state, figure)
    carried = plans.weapons_of(state, figure)
    # The table may hold a card that the app has not been told of: the referee allows the shot.
    lent = tuple(loans_to(figure).values())
    asked_for = [weapon for weapon in (*carried, *lent) if weapon.code == chosen.get("weapon")]
    weapon = next(iter((*asked_for, *able.weapons, *carried)), None)
    mates = overview.partners(state, figure, weapon) if weapon else ()
    partners = [mate for mate in mates if mate.id in chosen.getlist("with")]

    def link(**more: object) -> str:
        return "?" + urlencode({"figure": figure.id, "target": target.id, **more}, doseq=True)

    joined = {partner.id for partner in partners}
    by_arc = partial(_buttons, state)
    return {
        "figure": figure,
        "target": target,
        "armour": overview.armour_of(state, target),
        "to_remember": overview.reminders(state, figure, target),
        "back": "?" + urlencode({"figure": figure.id}),
        "weapons": [Toggle(each.label, link(weapon=each), each is weapon) for each in carried],
        "lent": [
            Toggle(each.label, link() if each is weapon else link(weapon=each), each is weapon)
            for each in lent
        ],
        "mates": [
            Toggle(
                mate.label,
                link(weapon=weapon, **{"with": sorted(joined ^ {mate.id})}),
                mate.id in joined,
            )
            for mate in mates
        ],
        "shots": shots(state, [figure, *partners], target, weapon, able, by_arc) if weapon else [],
        "fights": fights(figure, target, able, by_arc),
    }


def shots(
    state: BattleState,
    firers: list[Figure],
    target: Figure | None,
    weapon: Weapon,
    able: overview.Abilities,
    buttons: Buttons,
) -> list[Attack]:
    if not firing.may_aim(state, firers):
        ways = [(False, "")]
    elif firing.aims_freely(state, firers):
        ways = [(True, _("aimed"))]
    else:
        slowed = _("aimed, so %(cost)s") % {"cost": firing.cost_of_aiming(state, firers)}
        ways = [(True, slowed), (False, _("not aimed, free to move"))]
    partners = tuple(partner.id for partner in firers[1:])
    title = _("Grouped fire") if partners else _next_shot(firers[0], weapon)
    dice = weapon.grouped_dice(len(firers))
    shot = Fire(firers[0].id, target.id if target else None, weapon=weapon, partners=partners)
    legal = weapon in able.weapons
    return [
        Attack(title, note, dice, buttons(replace(shot, aimed=aimed), _("Fire")), legal)
        for aimed, note in ways
    ]


def _next_shot(firer: Figure, weapon: Weapon) -> str:
    if weapon.shots == 1:
        return weapon.label
    fired = weapon.shots - (firer.shots_left(weapon) or weapon.shots)
    names = {"weapon": weapon.label, "number": fired + 1, "shots": weapon.shots}
    return _("%(weapon)s, shot %(number)d of %(shots)d") % names


def fights(
    figure: Figure, target: Figure, able: overview.Abilities, buttons: Buttons
) -> list[Attack]:
    ways = [(_("Hand to hand"), Fight(figure.id, target.id))]
    for card in able.fight_cards:
        title = _("With a card: %(card)s") % {"card": card.label}
        ways.append((title, Fight(figure.id, target.id, card=card)))
    return [Attack(title, "", (), buttons(each, _("Attack")), able.fight) for title, each in ways]


def _buttons(state: BattleState, command: Fire | Fight, verb: str) -> list[Button]:
    buttons = []
    for arc in Arc if overview.arc_matters(state, command) else (None,):
        aimed = replace(command, arc=arc)
        odds = overview.odds(state, aimed)
        chance = percent(odds.target_wounded) if odds else ""
        risk = percent(odds.attacker_wounded) if odds and isinstance(command, Fight) else ""
        buttons.append(Button(arc.label if arc else verb, encode(aimed), chance, risk))
    return buttons
