"""Ranks, from 0 to ``TOP_RANK`` on both sides, and what ranks, badges and marks allow."""

from rules.engine.words import gettext, gettext_noop

TOP_RANK = 4

_MARINE_RANKS = (
    gettext_noop("Sergeant"),
    gettext_noop("Lieutenant Primus"),
    gettext_noop("Lieutenant Senioris"),
    gettext_noop("Captain Primus"),
    gettext_noop("Captain Senioris"),
)
_ALIEN_RANKS = (
    gettext_noop("Chaos Renegade"),
    gettext_noop("Chaos Warrior"),
    gettext_noop("Champion of Chaos"),
    gettext_noop("Chaos Commander"),
    gettext_noop("Lord of Chaos"),
)


def marine_rank_label(rank: int) -> str:
    return gettext(_MARINE_RANKS[rank])


def alien_rank_label(rank: int) -> str:
    return gettext(_ALIEN_RANKS[rank])


def order_cards(rank: int) -> int:
    return min(rank + 1, 4)


def equipment_cards(badges: int) -> int:
    return min(4 + badges, 8)


def held_event_cards(rank: int) -> int:
    return min(rank, 3)


def extra_reinforcements(marks: int) -> int:
    return min(marks, 4)
