"""Joining and negating conditions, where the vocabulary can state the result."""

from typing import Any

from msgspec.structs import asdict, replace

from rules.klaisus.effects.effect import When

ALWAYS = When()
_LISTS_THAT_ALL_HOLD = ("enemy_has", "enemy_lacks", "has")
_OPPOSITE_BOUNDS = {
    "enemy_least_models": ("enemy_most_models", -1),
    "enemy_most_models": ("enemy_least_models", 1),
    "within": ("beyond", 0),
    "beyond": ("within", 0),
    "first_round": ("last_round", -1),
    "last_round": ("first_round", 1),
}


class UnclearError(Exception):
    """The words fit a pattern, but give no one meaning that the vocabulary can state."""


def stated(when: When) -> dict[str, Any]:
    """The conditions that are asked, by field."""
    return {name: value for name, value in asdict(when).items() if value not in (None, ())}


def both(first: When, second: When) -> When:
    if first == ALWAYS or second == ALWAYS:
        return second if first == ALWAYS else first
    joined = stated(first)
    for name, value in stated(second).items():
        if name in _LISTS_THAT_ALL_HOLD:
            joined[name] = tuple(dict.fromkeys((*joined.get(name, ()), *value)))
        elif joined.setdefault(name, value) != value:
            raise UnclearError
    return When(**joined)


def without(when: When, exception: When) -> list[When]:
    """Conditions that exclude each other, and between them cover ``when`` but not ``exception``."""
    cases: list[When] = []
    for condition in _singly(exception):
        opposite = _opposite(condition) if condition not in _singly(when) else None
        if opposite and opposite in _singly(when):
            return [*cases, when]
        if opposite:
            cases.append(both(when, opposite))
        when = both(when, condition)
    return cases


def _singly(when: When) -> list[When]:
    return [
        replace(ALWAYS, **{name: part})
        for name, value in stated(when).items()
        for part in ([(group,) for group in value] if name in ("enemy_has", "has") else [value])
    ]


def _opposite(condition: When) -> When:
    [(name, value)] = stated(condition).items()
    if isinstance(value, bool):
        return replace(ALWAYS, **{name: not value})
    if name in _OPPOSITE_BOUNDS:
        opposite, step = _OPPOSITE_BOUNDS[name]
        return replace(ALWAYS, **{opposite: value + step})
    if name == "enemy_has":
        return When(enemy_lacks=value[0])
    if name == "enemy_lacks":
        return When(enemy_has=(value,))
    raise UnclearError
