"""Shots that hit whoever is there, friend or foe: a blast and a beam."""

from rules.crusade.arcs import Arc
from rules.crusade.battle import rolls
from rules.crusade.battle.allowance import screened_from
from rules.crusade.battle.board.positions import sheltered
from rules.crusade.battle.checks import Act
from rules.crusade.battle.events import Faces, Share
from rules.crusade.battle.geometry import arc_that_matters, geometry
from rules.crusade.battle.plans import armour, may_wound
from rules.crusade.battle.reactions import may_return_fire
from rules.crusade.battle.state import Figure
from rules.crusade.battle.wounds import hit
from rules.crusade.board.plan import Square


def blast(
    act: Act,
    firer: Figure,
    target: Figure | None,
    arc: Arc | None,
    faces: Faces,
    centre: Square | None,
) -> list[Figure]:
    """Resolve a blast, and return those caught beside its square."""
    points = max(rolls.values(faces))
    figures = _at_stake(act, firer, target, points)
    matters = points or figures or act.state.board.blips
    caught = list(geometry(act).in_blast(centre, figures)) if matters else []
    if target:
        hit(act, target, rolls.total(faces), arc, firer, faces=faces)
    for figure in caught:
        hit(act, figure, points, _arc(act, figure, centre, points), firer, Share.BLAST)
    return caught


def beam(act: Act, firer: Figure, target: Figure, arc: Arc | None, faces: Faces) -> list[Figure]:
    """Resolve a beam, and return the others who stood in its way."""
    points = rolls.total(faces)
    figures = [each for each in _at_stake(act, firer, target, points) if each.id != firer.id]
    matters = points or figures or act.state.board.blips
    caught = list(geometry(act).on_beam(firer, target, figures)) if matters else []
    hit(act, target, points, arc, firer, faces=faces)
    for figure in caught:
        hit(act, figure, points, _arc(act, figure, firer, points), firer, Share.BEAM)
    return caught


def _at_stake(act: Act, firer: Figure, target: Figure | None, points: int) -> list[Figure]:
    """The figures that being caught in the area could affect."""
    return [
        figure
        for figure in act.state.on_board()
        if (target is None or figure.id != target.id or figure.several)
        and not (firer.alien and figure.expendable)
        and not sheltered(act.state, figure, firer)
        and not screened_from(act.state, figure, firer)
        and (may_wound(act.state, points, figure) or may_return_fire(act.state, figure, firer))
    ]


def _arc(act: Act, figure: Figure, origin: Figure | Square | None, points: int) -> Arc | None:
    def lost(arc: Arc | None) -> int:
        return min(max(0, points - armour(act.state, figure, arc)), figure.life)

    return arc_that_matters(act, figure, origin, lost)
