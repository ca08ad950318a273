"""The bounds of a mission. One within them is safe to store, draw and examine, playable or not."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.crusade.board.mission import Activate, Destroy, Goal, Hold, Mission, Retrieve, kinds_in
from rules.crusade.board.plan import CLAWS, CORRIDOR, MAX_SIDE, ROOM, VOID, Area, Plan, Square
from rules.crusade.content.parts import own_parts
from rules.engine.words import gettext as _

MAX_NAME = 80
MAX_STORY = 2000
MAX_WALLS = 2 * MAX_SIDE * (MAX_SIDE + 1)
MAX_DOORS = 100
MAX_BOARDS = 16
MAX_ENTRIES = 100
MAX_CONSOLES = 20
MAX_KINDS = 40
"""In one list of tokens, or one objective."""
MAX_COUNT = 99
"""Of tokens of one kind, of kills and of turns."""

_MARKS = frozenset(VOID + ROOM + CORRIDOR + CLAWS)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


class Fault(NamedTuple):
    text: str
    """A sentence in the reader's language."""
    squares: tuple[Square, ...] = ()
    """Where to look, in reading order."""


def goals_of(mission: Mission) -> tuple[Goal, ...]:
    return (mission.primary, mission.secondary) if mission.secondary else (mission.primary,)


def malformed(mission: Mission) -> list[Fault]:
    """The bounds that a mission breaks. Nothing oversized is read through."""
    texts = list(_too_large(mission)) or list(_out_of_range(mission))
    return [Fault(text) for text in dict.fromkeys(texts)]


def _too_large(mission: Mission) -> Iterator[str]:
    plan = mission.plan
    if plan.height > MAX_SIDE or plan.width > MAX_SIDE:
        yield _("A map is at most %(most)d squares wide and high.") % {"most": MAX_SIDE}
    consoles = max(
        (goal.squares for goal in goals_of(mission) if isinstance(goal, Activate)),
        key=len,
        default=(),
    )
    for items, most, text in (
        (mission.name, MAX_NAME, _("A mission's name has at most %(most)d characters.")),
        (mission.story, MAX_STORY, _("A mission's story has at most %(most)d characters.")),
        (plan.walls, MAX_WALLS, _("A map has at most %(most)d lengths of wall.")),
        (plan.doors, MAX_DOORS, _("A map has at most %(most)d doors.")),
        (plan.boards, MAX_BOARDS, _("A map has at most %(most)d boards.")),
        (plan.entries, MAX_ENTRIES, _("A map has at most %(most)d entry squares.")),
        (consoles, MAX_CONSOLES, _("An objective has at most %(most)d consoles.")),
    ):
        if len(items) > most:
            yield text % {"most": most}
    if not 1 <= len(mission.blips) == len(mission.reinforcements) <= len(CLAWS):
        yield _(
            "A mission is for one to three squads, and lists both blips and reinforcements for "
            "each number of squads."
        )
    elif any(len(tokens) > MAX_KINDS for tokens in mission.blips + mission.reinforcements) or any(
        isinstance(goal, Destroy) and len(goal.kinds) > MAX_KINDS for goal in goals_of(mission)
    ):
        yield _("A list of aliens names at most %(most)d kinds.") % {"most": MAX_KINDS}


def _out_of_range(mission: Mission) -> Iterator[str]:
    with_own_parts = [each for kind in kinds_in(mission) for each in (kind, *own_parts(kind))]
    if _UNPRINTABLE.search(mission.name + mission.story):
        yield _("The name or the story contains a character that cannot be printed.")
    if any(_UNPRINTABLE.search(each.name) for each in with_own_parts):
        yield _("The name of a figure, a race or a weapon has a character that cannot be printed.")
    if not all(_MARKS.issuperset(row) for row in mission.plan.floor):
        yield _("The map has a square that is neither room, corridor, docking claw nor empty.")
    counts = [each.count for tokens in mission.blips + mission.reinforcements for each in tokens]
    on_grid = _plan_on_grid(mission.plan)
    for goal in goals_of(mission):
        match goal:
            case Destroy():
                counts.append(goal.count)
            case Activate():
                counts.append(goal.count)
                on_grid &= all(map(_square_on_grid, goal.squares))
            case Retrieve():
                on_grid &= _square_on_grid(goal.square)
            case Hold():
                counts.append(goal.turns)
                on_grid &= _area_on_grid(goal.area)
    if not on_grid:
        yield _(
            "Walls, doors, boards, entry squares and objectives must lie within a grid of "
            "%(most)d squares a side."
        ) % {"most": MAX_SIDE}
    if not all(0 <= count <= MAX_COUNT for count in counts):
        yield _("The numbers of tokens and objectives run from 0 to %(most)d.") % {
            "most": MAX_COUNT
        }


def _plan_on_grid(plan: Plan) -> bool:
    return (
        all(0 <= each.x <= MAX_SIDE and 0 <= each.y <= MAX_SIDE for each in plan.walls + plan.doors)
        and all(map(_area_on_grid, plan.boards))
        and all(map(_square_on_grid, plan.entries))
    )


def _square_on_grid(square: Square) -> bool:
    return 0 <= square[0] < MAX_SIDE and 0 <= square[1] < MAX_SIDE


def _area_on_grid(area: Area) -> bool:
    right, bottom = area.x + area.width, area.y + area.height
    return 0 <= area.x < right <= MAX_SIDE and 0 <= area.y < bottom <= MAX_SIDE
