"""What the app's sides add to the screen: the controls, and what they have just done."""

from collections.abc import Sequence
from functools import partial
from itertools import chain
from typing import Any

from campaigns.battles import history, story
from campaigns.battles.access import Visit
from campaigns.battles.games import AppPlay, screen_of
from campaigns.battles.models import Battle
from campaigns.battles.opponent import sides
from campaigns.battles.opponent.turns import MAX_COMMANDS
from campaigns.battles.readers import Reader

MAX_NEWS = 4
SHORTEST_PAUSE = 1100
LONGEST_PAUSE = 5000
PAUSE_PER_LETTER = 22
"""In milliseconds, before the app's next step."""


def controls(visit: Visit, state: Any, due: str | None, tail: story.Tail) -> dict[str, Any]:
    name, head = screen_of(visit.battle.game).app_turn.side_name, history.head_of(visit.battle)
    reading = PAUSE_PER_LETTER * sum(len(line.text) for line in tail.last)
    return {
        "offers": sides.offers(visit, state),
        "automatic": head.automatic,
        "alone": bool(head.automatic) and _alone(visit, state),
        "unopposed": not head.automatic and not head.tip,
        "app_to_play": due and name(state, due),
        "app_played": tail.played_for and name(state, tail.played_for),
        "paused": head.paused,
        "pause": str(min(SHORTEST_PAUSE + reading, LONGEST_PAUSE)),
    }


def _alone(visit: Visit, state: Any) -> bool:
    """Whether the app plays every side that is not this visitor's."""
    return {*screen_of(visit.battle.game).autoplay.sides(state)} <= visit.automatic | visit.held


def under_way(
    battle: Battle, reader: Reader, context: dict[str, Any], pending: history.Pending
) -> dict[str, Any]:
    """Marks on the battlefield as much of the app's command as has happened."""
    if not pending.played_for:
        return {}
    before, so_far = reader.view(history.state_of(battle)), pending.outcome
    play = AppPlay(before, reader.view(so_far.state), so_far.events, is_latest_step=True)
    return screen_of(battle.game).app_turn.draw_marks(context, play)


def last_steps(
    battle: Battle, reader: Reader, context: dict[str, Any], *, whole_turn: bool
) -> dict[str, Any]:
    """Marks the app's last step on the battlefield or, once it has finished, its whole turn."""
    longest, state = MAX_COMMANDS if whole_turn else 1, history.state_of(battle)
    played = history.recent(battle, longest)
    run = history.automatic_run(played, longest)
    before = history.state_after(battle, played[len(run) :])
    steps = [history.events_of(battle, each.events) for each in reversed(run)]
    events = [event for step in steps for event in step]
    play = AppPlay(reader.view(before), reader.view(state), events, is_latest_step=not whole_turn)
    marks = screen_of(battle.game).app_turn.draw_marks(context, play)
    return marks | _recap(battle, state, steps, reader) if whole_turn else marks


def _recap(
    battle: Battle, state: Any, steps: Sequence[Sequence[Any]], reader: Reader
) -> dict[str, Any]:
    """The context that sums up the app's finished turn, with all of its last step."""
    told = partial(story.lines_of, battle, state, reader=reader)
    earlier, last = told(chain(*steps[:-1])), told(chain(*steps[-1:]))
    kinds = screen_of(battle.game).app_turn.headlines
    headlines = told(event for event in chain(*steps) if isinstance(event, kinds))
    latest = [line for line in last if line.notable or line.telling]
    weighty, room = (
        [*(line for line in earlier if line.notable), *latest],
        max(MAX_NEWS, len(latest)),
    )
    news = [line for line in (weighty or earlier + last)[-room:] if line not in headlines]
    return {"recap": earlier + last, "news": headlines + news, "left_out": len(weighty[:-room])}
