"""Whose orders are secret. Rosters know no battle, so the app that runs them gives the answer."""

from collections.abc import Callable

from rosters.models import Player, Squad

Rule = Callable[[Player, Squad], bool]
_rules: list[Rule] = []


def register(rule: Rule) -> None:
    _rules.append(rule)


def orders_hidden(me: Player, squad: Squad) -> bool:
    return any(hides(me, squad) for hides in _rules)
