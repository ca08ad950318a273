"""A mission on a board: its plan, its objectives and the alien's tokens."""

from collections.abc import Iterable
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.board.plan import Area, Plan, Square
from rules.crusade.content.profiles import Profile
from rules.engine.words import gettext as _
from rules.engine.words import ngettext


class Destroy(Struct, frozen=True, tag="destroy"):
    """Be the first squad to kill ``count`` aliens of these kinds."""

    kinds: tuple[Profile, ...]
    count: int = 1


class Activate(Struct, frozen=True, tag="activate"):
    """Be the first squad whose marines have ended a move on ``count`` of these consoles."""

    squares: tuple[Square, ...]
    count: int = 1


class Retrieve(Struct, frozen=True, tag="retrieve"):
    """Pick the relic up by ending a move on it, and dock with it. A dead bearer drops it."""

    square: Square


class Hold(Struct, frozen=True, tag="hold"):
    """Start ``turns`` turns in a row with a marine in the area, and no alien or blip."""

    area: Area
    turns: int = 1


Goal: TypeAlias = Destroy | Activate | Retrieve | Hold


class Tokens(Struct, frozen=True):
    """So many blips, or reinforcement tokens, of one kind."""

    kind: Profile
    count: int


class Mission(Struct, frozen=True, kw_only=True):
    name: str
    story: str = ""
    plan: Plan
    primary: Goal
    secondary: Goal | None = None
    blips: tuple[tuple[Tokens, ...], ...]
    """Against one, two and three squads. Its length is the most squads that can play."""
    reinforcements: tuple[tuple[Tokens, ...], ...]


def kinds_in(mission: Mission) -> list[Profile]:
    """The figures that its tokens and objectives name, each once."""
    kinds = [each.kind for tokens in mission.blips + mission.reinforcements for each in tokens]
    for goal in (mission.primary, mission.secondary):
        kinds += goal.kinds if isinstance(goal, Destroy) else ()
    return list(dict.fromkeys(kinds))


def with_blips(mission: Mission, more: Iterable[Tokens]) -> Mission:
    """With at least these blips, against any number of squads."""

    def topped_up(tokens: tuple[Tokens, ...], wanted: Tokens) -> tuple[Tokens, ...]:
        short = wanted.count - sum(each.count for each in tokens if each.kind is wanted.kind)
        return (*tokens, Tokens(wanted.kind, short)) if short > 0 else tokens

    for wanted in more:
        mission = replace(mission, blips=tuple(topped_up(each, wanted) for each in mission.blips))
    return mission


def goal_text(goal: Goal) -> str:
    """What a squad must do, in the reader's language."""
    match goal:
        case Destroy(kinds=kinds, count=count):
            return ngettext(
                "Be the first squad to kill %(count)s alien (%(kinds)s).",
                "Be the first squad to kill %(count)s aliens (%(kinds)s).",
                count,
            ) % {"count": count, "kinds": ", ".join(kind.label for kind in kinds)}
        case Activate(count=count):
            return ngettext(
                "Be the first squad to activate %(count)s console, by ending a move on it.",
                "Be the first squad to activate %(count)s consoles, by ending a move on each.",
                count,
            ) % {"count": count}
        case Retrieve():
            return _("End a move on the relic to pick it up, then carry it back to your claw.")
        case Hold(turns=turns):
            return ngettext(
                "Be the first squad to start %(turns)s turn with a marine in the marked area, "
                "and no alien or blip there.",
                "Be the first squad to start %(turns)s turns in a row with a marine in the marked "
                "area, and no alien or blip there.",
                turns,
            ) % {"turns": turns}
