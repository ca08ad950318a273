"""A battle's cache worked out from its log alone, without the site's snapshots or repairs."""

from campaigns.battles.games import game_of
from campaigns.battles.history import Cache, events_of, start_of
from campaigns.battles.models import Status, Step
from campaigns.battles.records import STATUS_AFTER, Head


def rebuilt(battle):
    entries = list(battle.entries.defer("snapshot"))
    head, status = Head(), Status.LIVE
    for entry in entries:
        head, status = head.after(entry), STATUS_AFTER.get(entry.step, status)
    events = (
        event
        for entry in entries
        if entry.step == Step.COMMAND
        and entry.version <= head.position
        and head.covers(entry.version)
        for event in events_of(battle, entry.events)
    )
    state = game_of(battle.game).replay(start_of(battle), events)
    return Cache(status, entries[-1].version if entries else 0, state, head)
