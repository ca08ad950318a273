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
    Reward,
    TakeSkill,
)
from rules.crusade.careers.state import Career, Objection
from rules.crusade.ranks import TOP_RANK

SKILL_PRICE = 3
RANK_PRICE = 4
ARMOUR_PRICE = 5

_PRICES = {BuySkill: SKILL_PRICE, BuyRank: RANK_PRICE, BuyArmour: ARMOUR_PRICE}


def price(choice: Choice) -> int:
    """Its cost in honour badges."""
    return _PRICES.get(type(choice), 0)


def can_buy_rank_above(rank: int) -> bool:
    return rank + 1 < TOP_RANK


def objection_to(career: Career, choice: Choice) -> Objection | None:
    """Why the choice is not earned, or None. ``career`` is as the choice's mission left it."""
    marine = career.member(choice.marine)
    if marine is None:
        return Objection.NOT_SERVING
    if choice.allowed:
        return None
    match choice:
        case TakeSkill() | KeepSkill() | BecomeTerminator():
            if choice.after not in marine.rewards_due:
                return Objection.NO_REWARD
        case BuySkill() | BuyArmour() | BuyRank() if not marine.commander:
            return Objection.NOT_SERVING
    match choice:
        case BecomeTerminator() | BuyArmour() if marine.terminator:
            return Objection.ALREADY_TERMINATOR
        case KeepSkill() | BecomeTerminator() if not marine.fought_as_veteran:
            return Objection.NO_SKILL
        case BuySkill(skill) if marine.knows(skill):
            return Objection.ALREADY_SKILLED
        case BuyRank() if not can_buy_rank_above(career.rank):
            return Objection.TOP_RANK
    return Objection.TOO_FEW_BADGES if career.badges < price(choice) else None


def apply(career: Career, choice: Choice) -> Career:
    """The squad once the choice is made. One allowed though unearned costs what there is to pay."""
    marine, rank = career.member(choice.marine), career.rank
    assert marine is not None
    if isinstance(choice, Reward):
        due = tuple(mission for mission in marine.rewards_due if mission != choice.after)
        marine = replace(marine, rewards_due=due, skill_owed=marine.skill_owed and bool(due))
    match choice:
        case TakeSkill(skill) | BuySkill(skill):
            marine = replace(marine, skill=skill, skill_owed=False)
        case BecomeTerminator():
            marine = replace(marine, skill=None, skill_owed=False, terminator=True)
        case NameReplacement(name):
            marine = replace(marine, name=name, unnamed=False)
        case BuyArmour():
            marine = replace(marine, terminator=True)
        case BuyRank() if can_buy_rank_above(rank):
            rank += 1
    return replace(
        career,
        members=tuple(marine if other.id == marine.id else other for other in career.members),
        rank=rank,
        badges=max(career.badges - price(choice), 0),
    )
