"""Replaying a file's log, which proves it sound and rebuilds what the file leaves out."""

from collections.abc import Iterator

from campaigns.archive.checks import (
    check_row,
    checking,
    require,
    require_built_in_cards,
    require_valid_rules,
)
from campaigns.archive.content import Content
from campaigns.archive.rows import Keys, unsaved
from campaigns.archive.tables import BATTLES, ENTRIES, SEATS
from campaigns.battles import history
from campaigns.battles.games import game_of, screen_of
from campaigns.battles.models import FORMAT, Battle, Entry, Seat, Step
from campaigns.battles.records import STATUS_AFTER, Breach, Head, decode, encode
from rules.engine.questions import Answer


def replayed(content: Content, number: int, battle: Battle, keys: Keys) -> Iterator[Entry | Seat]:
    """The battle's unsaved entries, then its seats. By the end, its cache is filled in."""
    place = f"{BATTLES.name} {number}"
    with checking(place):
        targets = {row.get("target") for row in content.rows(ENTRIES.name, number)}
        replay = _Replay(battle, targets)
    for version, row in enumerate(content.rows(ENTRIES.name, number), 1):
        entry = unsaved(ENTRIES, f"{place}, version {version}", row, keys)
        with checking(f"{place}, version {version}"):
            require(entry.version == version, "version")
            replay.apply(entry)
        yield entry
    with checking(place):
        replay.close()
    for row in content.rows(SEATS.name, number):
        seat = unsaved(SEATS, f"{SEATS.name} {row['id']}", row, keys)
        with checking(f"{SEATS.name} {row['id']}"):
            check_row(Seat(battle=battle, side=seat.side))
        yield seat


class _Replay:
    """Keeps only the states that an undo or a redo goes back to."""

    def __init__(self, battle: Battle, targets: set[object]) -> None:
        require(1 <= battle.format <= FORMAT, "format")
        self.battle, self.targets, self.head = battle, targets, Head()
        self.game, self.screen = game_of(battle.game), screen_of(battle.game)
        self.state = history.start_of(battle)
        self.kept = {0: self.state}
        self._check_rules(self.state)

    def apply(self, entry: Entry) -> None:
        battle, game, autoplay = self.battle, self.game, self.screen.autoplay
        decode(entry.answers, list[Answer])
        decode(entry.overruled, list[Breach])
        events = history.events_of(battle, entry.events)
        if entry.step in (Step.COMMAND, Step.PENDING, Step.CANCEL):
            self._check_rules([decode(entry.command, game.command_type), events])
        if entry.step in (Step.COMMAND, Step.CANCEL):
            state = game.replay(self.state, events)
            for event in events:
                game.narrate(state, event)
            if entry.step == Step.COMMAND:
                self._reach(entry, state)
        else:
            require(not events, "events")
        if entry.step in (Step.UNDO, Step.REDO):
            target = entry.target or 0
            require(not target or (target in self.kept and self.head.covers(target)), "target")
            self.state = self.kept[target]
        elif entry.step == Step.PENDING:
            battle.pending_entry = entry
        self.head = self.head.after(entry)
        if entry.played_for or entry.step == Step.AUTOMATIC:
            sides = [entry.played_for] if entry.played_for else self.head.automatic
            require(autoplay.possible(self.kept[0]), "automatic")
            require(set(sides) <= set(autoplay.sides(self.kept[0])), "side")
        battle.version, battle.status = entry.version, STATUS_AFTER.get(entry.step, battle.status)

    def close(self) -> None:
        """Fill in the cache, and work out what the battle's screens will."""
        self.battle.head, self.battle.state = encode(self.head), encode(self.state)
        check_row(self.battle)

    def _check_rules(self, value: object) -> None:
        if self.battle.game == "klaisus":
            require_valid_rules(value)
        else:
            require_built_in_cards(value)

    def _reach(self, entry: Entry, state: object) -> None:
        self.state = state
        if entry.version in self.targets:
            self.kept[entry.version] = state
        block = history.SNAPSHOT_EVERY
        if entry.version // block != self.head.position // block:
            entry.snapshot = encode(state)
