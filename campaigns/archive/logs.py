"""Replaying an imported log, which proves it sound and rebuilds what the file leaves out."""

from collections.abc import Sequence

from campaigns.archive.checks import checking, require
from campaigns.battles import history
from campaigns.battles.games import game_of, screen_of
from campaigns.battles.models import FORMAT, Battle, Entry, Step
from campaigns.battles.records import STATUS_AFTER, Breach, Head, decode, encode
from rules.engine.questions import Answer


def rebuild(place: str, battle: Battle, entries: Sequence[Entry]) -> None:
    """Fill in the unsaved battle's cache and its entries' snapshots."""
    with checking(place):
        require(1 <= battle.format <= FORMAT, "format")
        game, autoplay = game_of(battle.game), screen_of(battle.game).autoplay
        head, states = Head(), {0: history.start_of(battle)}
    for version, entry in enumerate(entries, 1):
        with checking(f"{place}, version {version}"):
            require(entry.version == version, "version")
            decode(entry.answers, list[Answer])
            decode(entry.overruled, list[Breach])
            events = history.events_of(battle, entry.events)
            if entry.step in (Step.COMMAND, Step.PENDING, Step.CANCEL):
                decode(entry.command, game.command_type)
            if entry.step in (Step.COMMAND, Step.CANCEL):
                state = game.replay(states[head.position], events)
                for event in events:
                    game.narrate(state, event)
            else:
                require(not events, "events")
            if entry.step == Step.COMMAND:
                states[version] = state
                if version // history.SNAPSHOT_EVERY != head.position // history.SNAPSHOT_EVERY:
                    entry.snapshot = encode(state)
            elif entry.step in (Step.UNDO, Step.REDO) and entry.target:
                require(entry.target in states and head.covers(entry.target), "target")
            head = head.after(entry)
            if entry.played_for or entry.step == Step.AUTOMATIC:
                sides = [entry.played_for] if entry.played_for else head.automatic
                require(autoplay.possible(states[0]), "automatic")
                require(set(sides) <= set(autoplay.sides(states[0])), "side")
            battle.status = STATUS_AFTER.get(entry.step, battle.status)
    battle.version, battle.head = len(entries), encode(head)
    battle.state = encode(states[head.position])
