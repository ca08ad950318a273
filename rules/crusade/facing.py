"""Facing: the arc that an attack counts as."""

from rules.crusade.arcs import Arc
from rules.crusade.content.skills import CAUTIOUS
from rules.crusade.fighters import Fighter
from rules.crusade.options import Options


def has_facing(figure: Fighter, options: Options) -> bool:
    return options.facing and figure.kind.has_facing


def effective_arc(
    target: Fighter, arc: Arc | None, options: Options, *, snap: bool = False
) -> Arc | None:
    """The arc that an attack counts as, or ``None`` when arcs play no part in it."""
    if not has_facing(target, options):
        return None
    if snap or (arc is Arc.SIDE and target.has(CAUTIOUS, options)):
        return Arc.FRONT
    return arc
