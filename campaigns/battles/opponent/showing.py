"""What the app's sides add to the screen: the controls, and what they have just done."""

from typing import Any

from campaigns.battles import history, story
from campaigns.battles.access import Visit
from campaigns.battles.games import Deeds, screen_of
from campaigns.battles.models import Battle
from campaigns.battles.opponent import sides
from campaigns.battles.readers import Reader
from rules.engine.game import Line

SHORTEST_PAUSE = 1100
LONGEST_PAUSE = 6000
PAUSE_PER_LETTER = 22
"""In milliseconds, before the app's next step."""


def controls(visit: Visit, state: Any, due: str | None, result: list[Line]) -> dict[str, Any]:
    screen, head = screen_of(visit.battle.game), history.head_of(visit.battle)
    reading = PAUSE_PER_LETTER * sum(len(line.text) for line in result)
    return {
        "offers": sides.offers(visit, state),
        "app_to_play": due and screen.side_label(state, due),
        "paused": head.paused,
        "pause": str(min(SHORTEST_PAUSE + reading, LONGEST_PAUSE)),
        "unopposed": not head.automatic and not head.tip,
    }


def last_steps(
    battle: Battle,
    reader: Reader,
    context: dict[str, Any],
    pending: history.Pending | None,
    due: str | None,
) -> dict[str, Any]:
    """Marks the app's last step on the battlefield or, once it has finished, its whole turn."""
    screen, state = screen_of(battle.game), history.state_of(battle)
    if pending:
        so_far = pending.outcome
        deeds = Deeds(reader.view(state), reader.view(so_far.state), so_far.events, fresh=True)
        return screen.staging.marked(context, deeds) if pending.played_for else {}
    run, start = history.automatic_run(battle)
    if not run:
        return {}
    if due and len(run) > 1:
        run, start = run[-1:], run[-2].version
    events = [event for each in run for event in history.events_of(battle, each.events)]
    before = history.state_at(battle, start)
    deeds = Deeds(reader.view(before), reader.view(state), events, fresh=bool(due))
    return screen.staging.marked(context, deeds) | {
        "app_played": screen.side_label(state, run[-1].played_for),
        "recap": () if due else story.lines_of(battle, state, events, reader),
    }
