"""What a blast, a beam or an explosion does to those who are not its target."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TypeAlias

from rules.crusade.battle.board import positions as at
from rules.crusade.battle.deck.effects import cards_on
from rules.crusade.battle.state import Figure
from rules.crusade.board import areas
from rules.crusade.board.layout import footprint
from rules.crusade.board.plan import Square
from rules.crusade.content.event_weapons import LENT, TRAP
from rules.crusade.content.weapons import Pattern, Weapon
from rules.crusade.dice import pool
from rules.crusade.event_cards import EventCard
from rules.crusade.opponent.chart import Doors, sightlines
from rules.crusade.opponent.damage import blast_damage, hazard_damage
from rules.crusade.opponent.survey import Survey

Splash: TypeAlias = Callable[[Square, Square, Doors], float | None]
"""From the firer's square, the target's, and the open doors: what the shot adds, if it is fired."""
DamageTo: TypeAlias = Callable[[int, int], float]

_BLIP = 2.0
"""What catching an unknown alien is worth."""
_two_red: DamageTo = partial(hazard_damage, pool(red=2))


def of_weapon(survey: Survey, firer: Figure, target: Figure, weapon: Weapon) -> Splash | None:
    """Marines never fire where one of them, even a rival, would be caught. Aliens weigh it up."""
    if not weapon.pattern.covers_squares:
        return None
    # A Mekaniak dies of his beam, and gives nobody a kill.
    card = EventCard.ORK_MEKANIAK
    fatal = weapon is LENT[card] and card in cards_on(survey.state, firer)

    @cache
    def around(square: Square, open_doors: Doors) -> float | None:
        squares = _unshielded(survey, square, survey.chart.neighbours[square], open_doors)
        return _caught(survey, squares, partial(blast_damage, weapon.dice), firer, target)

    def blast(eye: Square, square: Square, open_doors: Doors) -> float | None:
        return None if eye in survey.chart.neighbours[square] else around(square, open_doors)

    def beam(eye: Square, square: Square, open_doors: Doors) -> float | None:
        line = areas.beam(survey.chart.all_open, eye, square)
        squares = _unshielded(survey, eye, line, open_doors)
        value = _caught(survey, squares, partial(hazard_damage, weapon.dice), firer, target)
        if value is None or not line:
            return None
        return value - (survey.worth(firer) / 2 if fatal else 0)

    return blast if weapon.pattern is Pattern.BLAST else beam


def explosion(survey: Survey, android: Figure, place: Square) -> float:
    """The marines score nothing for an android that blows itself up, so it costs only its arms."""
    squares = [
        square
        for own in footprint(place, big=at.is_big(android.kind))
        for square in _unshielded(survey, own, survey.chart.neighbours[own], survey.open_doors)
    ]
    caught = _caught(survey, list(dict.fromkeys(squares)), _two_red, android)
    return (caught or 0) - survey.worth(android) / 2


def booby_trap(survey: Survey, marine: Figure) -> float:
    square = at.square_of(marine)
    squares = _unshielded(survey, square, survey.chart.neighbours[square], survey.open_doors)
    armour = survey.combatant(marine).fighter.armour
    direct = hazard_damage(TRAP.dice, armour, marine.life) * survey.worth(marine)
    return direct + (_caught(survey, squares, partial(blast_damage, TRAP.dice)) or 0)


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
