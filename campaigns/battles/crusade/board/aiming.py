"""Attacks on the board: whom a figure can hit, with what odds, and who else would be caught."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from django.http import QueryDict
from django.utils.translation import gettext as _
from msgspec.structs import replace

from campaigns.battles.crusade import attacks, forces
from campaigns.battles.crusade.attacks import Button, Toggle
from campaigns.battles.crusade.board.choice import link, written
from campaigns.battles.crusade.board.scene import Scene, place_of, size_of, squares_of
from campaigns.battles.records import encode
from rules.crusade.arcs import Arc
from rules.crusade.battle import overview
from rules.crusade.battle.board import overview as board
from rules.crusade.battle.board.measured import arc_of
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.plan import Square
from rules.crusade.content.weapons import Pattern, Weapon
from rules.drawing import overlays
from rules.engine.chances import percent


def offers(state: BattleState, figure: Figure, scene: Scene) -> dict[str, Any]:
    """Its targets, each bracketed on the board with its best chance to wound."""
    able = overview.abilities(state, figure)
    ways = [
        (weapon.label, target)
        for weapon in able.weapons
        for target in board.targets(state, figure.id, weapon)
    ]
    if able.fight:
        ways += [(_("Hand to hand"), target) for target in board.opponents(state, figure.id)]
    best = {}
    for way, target in sorted(ways, key=lambda pair: _chance(pair[1])):
        if target.figure.is_enemy_of(figure):
            best[target.figure.id] = way, target
    tiles = []
    for way, target in reversed(best.values()):
        enemy, chance = target.figure, percent(_chance(target))
        scene.over.append(overlays.target(place_of(enemy), chance, size_of(enemy)))
        detail = " · ".join(filter(None, (way, target.arc and target.arc.label, chance)))
        tiles.append(forces.Tile(enemy.label, detail, (), link(figure=figure.id, target=enemy.id)))
    return {
        "enemies": tiles,
        "area_weapons": [
            (weapon.label, link(figure=figure.id, weapon=weapon, aiming=1))
            for weapon in able.weapons
            if weapon.pattern.covers_squares
        ],
    }


def _chance(target: board.Target) -> Fraction:
    return target.odds.target_wounded if target.odds else Fraction()


@dataclass(frozen=True)
class _Aim:
    """Makes one button for an attack: the board gives the arc."""

    state: BattleState
    arc: Arc | None = None
    square: Square | None = None

    def __call__(self, command: Fire | Fight, verb: str) -> list[Button]:
        if isinstance(command, Fire) and self.square:
            command = replace(command, square=self.square)
        odds = overview.odds(self.state, replace(command, arc=self.arc))
        chance = percent(odds.target_wounded) if odds else ""
        risk = percent(odds.attacker_wounded) if odds and isinstance(command, Fight) else ""
        return [Button(verb, encode(command), chance, risk)]


def attack_panel(
    state: BattleState, figure: Figure, target: Figure, chosen: QueryDict
) -> dict[str, Any]:
    able = overview.abilities(state, figure)

    def among(found: Iterable[board.Target]) -> board.Target | None:
        return next((each for each in found if each.figure.id == target.id), None)

    bearing = {each: among(board.targets(state, figure.id, each)) for each in able.weapons}
    usable = [each for each, found in bearing.items() if found]
    weapon = next((each for each in usable if each.code == chosen.get("weapon")), None)
    weapon = weapon or next(iter(usable), None)
    close = among(board.opponents(state, figure.id)) if able.fight else None
    mates = board.partners(state, figure.id, target.id, weapon) if weapon else ()
    partners = [mate for mate in mates if mate.id in chosen.getlist("with")]
    joined = {partner.id for partner in partners}
    firers = [figure, *partners]
    found = bearing[weapon] if weapon else close
    arc = found.arc if found else None
    if arc and partners:
        arc = arc_of(target, firers)

    def to(**more: object) -> str:
        return link(figure=figure.id, target=target.id, **more)

    scene = Scene([figure.id, *joined], follow=place_of(target), tap=link(figure=figure.id))
    scene.over.append(overlays.target(place_of(target), size=size_of(target)))
    panel: dict[str, Any] = {
        "scene": scene,
        "figure": figure,
        "target": target,
        "arc": arc,
        "armour": overview.armour_of(state, target),
        "to_remember": overview.reminders(state, figure, target),
        "back": link(figure=figure.id),
        "weapons": [Toggle(each.label, to(weapon=each), each is weapon) for each in usable],
        "mates": [
            Toggle(
                mate.label,
                to(weapon=weapon, **{"with": sorted(joined ^ {mate.id})}),
                mate.id in joined,
            )
            for mate in mates
        ],
        "fights": attacks.fights(figure, target, able, _Aim(state, close.arc)) if close else [],
    }
    if weapon:
        panel["shots"] = attacks.shots(state, firers, target, weapon, able, _Aim(state, arc))
        scene.under += [overlays.shot(_centre(each), _centre(target)) for each in firers]
        if weapon.pattern.covers_squares:
            panel |= _spread(state, figure, weapon, squares_of(target), scene)
    elif not close:
        scene.under.append(overlays.shade("sight", board.view(state, figure.id)))
        panel["anyway"] = [
            (_("Fire"), encode(Fire(figure.id, target.id))),
            (_("Hand to hand"), encode(Fight(figure.id, target.id))),
        ]
    return panel


def area_panel(
    state: BattleState, figure: Figure, weapon: Weapon, square: Square | None
) -> dict[str, Any]:
    """A blast or a beam that is pointed at a square rather than at a figure."""
    scene = Scene([figure.id], follow=square or place_of(figure))
    scene.tap = link(figure=figure.id, weapon=weapon, aiming=1)
    allowed = board.blast_squares(state, figure.id)
    scene.under.append(overlays.shade("sight", allowed))
    panel: dict[str, Any] = {
        "scene": scene,
        "figure": figure,
        "weapon": weapon,
        "to_remember": overview.reminders(state, figure),
        "back": link(figure=figure.id),
    }
    if square is None:
        return panel
    caught = {}
    if square in allowed or weapon.pattern is Pattern.BEAM:
        caught = _spread(state, figure, weapon, (square,), scene)
    if not caught:
        return panel | {"missed": True}
    scene.over.append(overlays.target(square))
    able = overview.abilities(state, figure)
    ways = attacks.shots(state, [figure], None, weapon, able, _Aim(state, None, square))
    return panel | caught | {"shots": ways, "square": written(square)}


def _spread(
    state: BattleState, figure: Figure, weapon: Weapon, squares: tuple[Square, ...], scene: Scene
) -> dict[str, Any]:
    spreads = (board.spread(state, figure.id, weapon, square) for square in squares)
    spread = next((each for each in spreads if each.squares), None)
    if spread is None:
        return {}
    scene.under.append(overlays.shade("blast", spread.squares))
    return {
        "caught": ", ".join(each.label for each in spread.figures if each not in spread.friends),
        "friends": ", ".join(each.label for each in spread.friends),
        "blips_caught": len(spread.blips),
    }


def _centre(figure: Figure) -> tuple[float, float]:
    (x, y), half = place_of(figure), (size_of(figure) - 1) / 2
    return x + half, y + half
