"""Chooses a model's stat line, and reads it."""

import re
from functools import lru_cache

from rosters.armies.importing.notices import Code, Notice
from rosters.armies.importing.tree import Profile, words
from rosters.armies.importing.values import NOTHING, Reading, plain
from rules.klaisus.armies import Model

MAX_MOVE = 99
_COLUMNS = ("m", "ws", "bs", "s", "t", "w", "a", "ld", "save")
_SYNONYMS = {"move": "m", "movement": "m", "attacks": "a", "strength": "s", "sv": "save"}


@lru_cache(maxsize=1024)
def bare_name(name: str) -> str:
    """``Trooper`` for ``Trooper w/ rifle`` or ``Trooper (rifle)``."""
    return re.split(r"(?i) w/| with | - |, | ?[(\[]", name)[0]


def closest(name: str, lines: list[Profile]) -> Profile:
    """The line most like the name. Of a damage table's rows, that is the one with most Wounds."""
    whole, bare = words(name), words(bare_name(name))

    def likeness(line: Profile) -> tuple[float, int, float]:
        return (
            _overlap(bare, words(bare_name(line.name))),
            bool(wounds_of(line)),
            _overlap(whole, words(re.sub(r"[(\[][^)\]]*[0-9].*", "", line.name))),
        )

    return max(lines, key=lambda line: (*likeness(line), wounds_of(line)))


def _overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / (len(first | second) or 1)


def wounds_of(line: Profile) -> int:
    return highest(line.values.get("w", ""))


def highest(text: str) -> int:
    """The highest number in the text, or 0."""
    return max(map(int, re.findall("[0-9]{1,3}", text)), default=0)


def read_stat_line(name: str, line: Profile, nearby: list[Profile], notices: list[Notice]) -> Model:
    """An unarmed model. Its damage table, if it has one, is among the ``nearby`` profiles."""
    values = dict.fromkeys(_COLUMNS, "") | _by_column(line)
    undamaged = _undamaged(values, nearby)
    if undamaged or re.search(r"(?i)[0-9].*wounds", line.name):
        notices.append(Notice(code=Code.DEGRADES, model=name))
    values |= undamaged
    read = Reading(notices, name)
    invulnerable = re.search(r"[/(, ]*([2-6])\+\+\)?", values["save"])
    save = (values["save"][: invulnerable.start()] or "-") if invulnerable else values["save"]
    return Model(
        name=name,
        move=0 if plain(values["m"]) in NOTHING else read.inches("move", values["m"], 6, MAX_MOVE),
        weapon_skill=read.roll("weapon_skill", values["ws"], 4),
        ballistic_skill=read.roll("ballistic_skill", values["bs"], 4),
        strength=read.number("strength", values["s"], 3),
        toughness=read.number("toughness", values["t"], 3),
        wounds=read.number("wounds", values["w"], 1),
        attacks="0" if plain(values["a"]) in NOTHING else read.amount("attacks", values["a"]),
        leadership=read.number("leadership", values["ld"], 7),
        save=read.roll("save", save, 6),
        invulnerable=int(invulnerable[1]) if invulnerable else None,
    )


def _by_column(profile: Profile) -> dict[str, str]:
    return {_SYNONYMS.get(key, key): text for key, text in profile.values.items()}


def _undamaged(values: dict[str, str], nearby: list[Profile]) -> dict[str, str]:
    """The starred characteristics, from the top row of a damage table."""
    starred = [column for column in _COLUMNS if values[column] == "*"]
    rows = [
        (highest(text), profile)
        for profile in nearby
        for key, text in profile.values.items()
        if key.startswith(("remaining", "wounds")) and not profile.is_stat_line
    ]
    if not rows:
        return {}
    row = _by_column(max(rows, key=lambda each: each[0])[1])
    # Columns that are only numbered follow the order of the stars.
    numbered = [text for key, text in row.items() if key.startswith("characteristic")]
    row = dict(zip(starred, numbered, strict=False)) | row
    return {column: row[column] for column in starred if row.get(column)}
