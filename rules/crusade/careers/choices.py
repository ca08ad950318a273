"""When a choice is earned, and what it does."""

from msgspec.structs import replace

from rules.crusade.careers.records import (
    BecomeTerminator,
    BuyArmour,
    BuyRank,
    BuySkill,
    Choice,
    KeepSkill,
    NameReplacement,
    Purchase,
    TakeSkill,
)
from rules.crusade.careers.state import Career, Marine, Objection
from rules.crusade.ranks import TOP_RANK

SKILL_PRICE = 3
RANK_PRICE = 4
ARMOUR_PRICE = 5

_PRICES = {BuySkill: SKILL_PRICE, BuyRank: RANK_PRICE, BuyArmour: ARMOUR_PRICE}


def price(choice: Choice) -> int:
    """In honour badges."""
    return _PRICES.get(type(choice), 0)


def subject(career: Career, choice: Choice) -> Marine:
    return career.commander if isinstance(choice, Purchase) else career.members[choice.slot]


def can_buy_rank_above(rank: int) -> bool:
    return rank + 1 < TOP_RANK


def objection_to(career: Career, choice: Choice) -> Objection | None:
    marine = subject(career, choice)
    match choice:
        case TakeSkill() | KeepSkill() | BecomeTerminator() if not marine.choices_due:
            return Objection.NO_REWARD
        case BecomeTerminator() | BuyArmour() if marine.terminator:
            return Objection.ALREADY_TERMINATOR
        case KeepSkill() | BecomeTerminator() if marine.skill is None:
            return Objection.NO_SKILL
        case NameReplacement() if not marine.unnamed:
            return Objection.NO_REPLACEMENT
        case BuySkill(skill) if skill == marine.skill:
            return Objection.ALREADY_SKILLED
        case BuyRank() if not can_buy_rank_above(career.rank):
            return Objection.TOP_RANK
    return Objection.TOO_FEW_BADGES if career.badges < price(choice) else None


def apply(career: Career, choice: Choice, place: int | None = None) -> Career:
    """The squad once the choice is made. One allowed though unearned costs what there is to pay."""
    marine, rank = subject(career, choice), career.rank
    due = max(marine.choices_due - 1, 0)
    match choice:
        case TakeSkill(skill=skill):
            marine = replace(marine, skill=skill, choices_due=due)
        case KeepSkill():
            marine = replace(marine, choices_due=due)
        case BecomeTerminator():
            marine = replace(marine, skill=None, terminator=True, choices_due=due)
        case NameReplacement(name=name):
            marine = replace(marine, name=name, named_at=place)
        case BuySkill(skill):
            marine = replace(marine, skill=skill)
        case BuyArmour():
            marine = replace(marine, terminator=True)
        case BuyRank() if can_buy_rank_above(rank):
            rank += 1
    return replace(
        career,
        members=tuple(marine if other.slot == marine.slot else other for other in career.members),
        rank=rank,
        badges=max(career.badges - price(choice), 0),
    )
