"""Whether a squad's orders are hidden. ``campaigns`` registers the function that decides."""

from collections.abc import Callable

from rosters.models import Player, Squad

Rule = Callable[[Player, Squad], bool]
_rules: list[Rule] = []


def register(rule: Rule) -> None:
    _rules.append(rule)


def orders_hidden(me: Player, squad: Squad) -> bool:
    return any(hides(me, squad) for hides in _rules)
