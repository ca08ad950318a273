"""The three arcs round a figure."""

from enum import StrEnum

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
