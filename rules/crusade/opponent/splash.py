"""What a missile, a beam or an explosion does to those who are not its target."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TypeAlias

from rules.crusade.battle.board import positions as at
from rules.crusade.battle.state import Figure
from rules.crusade.board import areas
from rules.crusade.board.plan import Square
from rules.crusade.content.profiles import ORK
from rules.crusade.content.weapons import MISSILE_LAUNCHER, PLASMA_GUN, Weapon
from rules.crusade.opponent.chart import Doors, sightlines
from rules.crusade.opponent.damage import blast_damage, hazard_damage
from rules.crusade.opponent.survey import Survey

Splash: TypeAlias = Callable[[Square, Square, Doors], float | None]
"""From the firer's square, the target's, and the open doors: what the shot adds, if it is fired."""
DamageTo: TypeAlias = Callable[[int, int], float]

_BLIP = 2.0
"""What catching an unknown alien is worth."""
_two_red: DamageTo = partial(hazard_damage, 2)


def of_weapon(survey: Survey, firer: Figure, target: Figure, weapon: Weapon) -> Splash | None:
    """Marines never fire where one of them, even a rival, would be caught. Aliens weigh it up."""
    if weapon not in (MISSILE_LAUNCHER, PLASMA_GUN):
        return None

    @cache
    def around(square: Square, open_doors: Doors) -> float | None:
        squares = _unshielded(survey, square, survey.chart.neighbours[square], open_doors)
        return _caught(survey, squares, blast_damage, firer, target)

    def missile(eye: Square, square: Square, open_doors: Doors) -> float | None:
        return None if eye in survey.chart.neighbours[square] else around(square, open_doors)

    def plasma(eye: Square, square: Square, open_doors: Doors) -> float | None:
        beam = areas.beam(survey.chart.all_open, eye, square)
        value = _caught(survey, _unshielded(survey, eye, beam, open_doors), _two_red, firer, target)
        if value is None or not beam:
            return None
        # The only ork with a plasma gun is the Mekaniak, who dies of it and gives nobody a kill.
        return value - (survey.worth(firer) / 2 if firer.kind is ORK else 0)

    return missile if weapon is MISSILE_LAUNCHER else plasma


def explosion(survey: Survey, android: Figure, place: Square) -> float:
    """The marines score nothing for an android that blows itself up, so it costs only its arms."""
    squares = _unshielded(survey, place, survey.chart.neighbours[place], survey.open_doors)
    return (_caught(survey, squares, _two_red, android) or 0) - survey.worth(android) / 2


def booby_trap(survey: Survey, marine: Figure) -> float:
    square = at.square_of(marine)
    squares = _unshielded(survey, square, survey.chart.neighbours[square], survey.open_doors)
    direct = _two_red(survey.combatant(marine).fighter.armour, marine.life) * survey.worth(marine)
    return direct + (_caught(survey, squares, blast_damage) or 0)


def _unshielded(
    survey: Survey, origin: Square, squares: Iterable[Square], open_doors: Doors
) -> list[Square]:
    lines = sightlines(survey.chart, origin)
    return [each for each in squares if each in lines and lines[each] <= open_doors]


def _caught(survey: Survey, squares: list[Square], damage: DamageTo, *but: Figure) -> float | None:
    blips = _BLIP * sum(square in survey.blips for square in squares)
    value = -blips if survey.alien else blips
    figures = {each.id: each for square in squares if (each := survey.standing.get(square))}
    for figure in but:
        figures.pop(figure.id, None)
    for figure in figures.values():
        if not figure.alien and not survey.alien:
            return None
        harm = damage(survey.combatant(figure).fighter.armour, figure.life) * survey.worth(figure)
        value += harm if figure.alien != survey.alien else -harm
    return value
