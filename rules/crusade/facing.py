"""Facing: the arc that an attack comes from, and the arc that it counts as."""

from enum import StrEnum

from rules.crusade.fighters import Fighter
from rules.crusade.options import Options
from rules.crusade.profiles import Kind
from rules.crusade.skills import Talent
from rules.engine.words import pgettext


class Arc(StrEnum):
    """In order, from the best for the target to the worst."""

    FRONT = "front"
    SIDE = "side"
    REAR = "rear"

    @property
    def label(self) -> str:
        return {
            Arc.FRONT: pgettext("arc", "Front"),
            Arc.SIDE: pgettext("arc", "Side"),
            Arc.REAR: pgettext("arc", "Rear"),
        }[self]


def arc_at(ahead: int, across: int) -> Arc:
    """The arc of an attacker so many squares ahead of the target, and to either side of it."""
    if ahead >= abs(across):
        return Arc.FRONT
    return Arc.REAR if -ahead > abs(across) else Arc.SIDE


def has_facing(figure: Fighter, options: Options) -> bool:
    return options.facing and figure.kind is not Kind.DREADNOUGHT


def effective_arc(
    target: Fighter, arc: Arc | None, options: Options, *, snap: bool = False
) -> Arc | None:
    """The arc that an attack counts as, or ``None`` when arcs play no part in it."""
    if not has_facing(target, options):
        return None
    if snap or (arc is Arc.SIDE and target.has(Talent.CAUTIOUS, options)):
        return Arc.FRONT
    return arc
