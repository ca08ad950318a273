"""What the app's sides add to the screen: the controls, and what they have just done."""

from typing import Any

from campaigns.battles import history, story
from campaigns.battles.access import Visit
from campaigns.battles.games import Deeds, screen_of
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
    name, head = screen_of(visit.battle.game).staging.side_name, history.head_of(visit.battle)
    reading = PAUSE_PER_LETTER * sum(len(line.text) for line in tail.last)
    return {
        "offers": sides.offers(visit, state),
        "unopposed": not head.automatic and not head.tip,
        "app_to_play": due and name(state, due),
        "app_played": tail.played_for and name(state, tail.played_for),
        "paused": head.paused,
        "pause": str(min(SHORTEST_PAUSE + reading, LONGEST_PAUSE)),
    }


def under_way(
    battle: Battle, reader: Reader, context: dict[str, Any], pending: history.Pending
) -> dict[str, Any]:
    """Marks on the battlefield as much of the app's command as has happened."""
    if not pending.played_for:
        return {}
    before, so_far = reader.view(history.state_of(battle)), pending.outcome
    deeds = Deeds(before, reader.view(so_far.state), so_far.events, fresh=True)
    return screen_of(battle.game).staging.marked(context, deeds)


def last_steps(
    battle: Battle, reader: Reader, context: dict[str, Any], *, whole_turn: bool
) -> dict[str, Any]:
    """Marks the app's last step on the battlefield or, once it has finished, its whole turn."""
    longest, state = MAX_COMMANDS if whole_turn else 1, history.state_of(battle)
    played = history.recent(battle, longest)
    run = history.automatic_run(played, longest)
    before = history.state_after(battle, played[len(run) :])
    events = [event for each in reversed(run) for event in history.events_of(battle, each.events)]
    deeds = Deeds(reader.view(before), reader.view(state), events, fresh=not whole_turn)
    recap = story.lines_of(battle, state, events, reader) if whole_turn else []
    news = [line for line in recap if line.notable] or recap
    marks = screen_of(battle.game).staging.marked(context, deeds)
    return marks | {"recap": recap, "news": news[-MAX_NEWS:]}
