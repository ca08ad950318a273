"""Careers in words: a choice, what it would do, and how two careers differ."""

from collections import Counter

from rules.crusade.careers.choices import apply, price, subject
from rules.crusade.careers.records import (
    BecomeTerminator,
    BuyArmour,
    BuyRank,
    BuySkill,
    Choice,
    KeepSkill,
    NameReplacement,
    TakeSkill,
)
from rules.crusade.careers.state import Career, ChoiceMade, Marine
from rules.crusade.ranks import equipment_cards, order_cards
from rules.crusade.report import Fate
from rules.crusade.skills import VETERAN_BOUNTY
from rules.engine.words import gettext as _


def fate_label(fate: Fate) -> str:
    return {
        Fate.SURVIVED: _("Survived"),
        Fate.KILLED: _("Killed"),
        Fate.LEFT_BEHIND: _("Left behind"),
        Fate.LURED: _("Lured by Chaos"),
    }[fate]


def describe(choice: Choice, who: str) -> str:
    values: dict[str, object] = {"name": who, "price": price(choice)}
    match choice:
        case TakeSkill(skill=skill):
            text, values["skill"] = _("%(name)s takes the skill %(skill)s."), skill.label
        case KeepSkill():
            text = _("%(name)s keeps his skill.")
        case BecomeTerminator():
            text = _("%(name)s becomes a Terminator.")
        case NameReplacement(name=name):
            text, values["name"] = _("%(name)s joins the squad as a replacement."), name
        case BuySkill(skill):
            text = _("%(name)s spends %(price)d badges on the skill %(skill)s.")
            values["skill"] = skill.label
        case BuyArmour():
            text = _("%(name)s spends %(price)d badges on Terminator armour.")
        case BuyRank():
            text = _("%(name)s spends %(price)d badges on a rank.")
    return text % values


def effects(career: Career, choice: Choice) -> tuple[str, ...]:
    """What would change, to be read before confirming."""
    after = apply(career, choice)
    was, now = subject(career, choice), subject(after, choice)
    lines = []
    if now.skill and (now.skill != was.skill or isinstance(choice, KeepSkill)):
        lines.append(now.skill.effect)
    if now.terminator and not was.terminator:
        lines.append(_("Armour 3, move 4, a storm bolter and a power glove. No other weapon."))
        lines.append(_("His storm bolter has rapid fire, unless the campaign plays without it."))
    if was.skill and now.skill != was.skill:
        lines.append(_("He gives up %(skill)s.") % {"skill": was.skill.label})
    if now.skill and not was.skill:
        text = _("As a veteran, he is worth %(points)d more points to the alien player.")
        lines.append(text % {"points": VETERAN_BOUNTY})
    if isinstance(choice, BecomeTerminator):
        lines.append(_("He gains a new skill if he survives another mission."))
    return (*lines, *_standing(career, after))


def differences(before: Career, after: Career) -> tuple[str, ...]:
    """How a squad would change, to be read before a correction is saved."""
    lines = _standing(before, after)
    if bool(before.top_rank_missions) != bool(after.top_rank_missions):
        reached = after.top_rank_missions
        lines.append(
            _("The squad reaches the top rank.")
            if reached
            else _("The squad no longer reaches the top rank.")
        )
    lines += [
        _("%(name)s joins the roll of honour.") % {"name": marine.name}
        for marine in _fallen_only_in(after, before)
    ]
    lines += [
        _("%(name)s leaves the roll of honour.") % {"name": marine.name}
        for marine in _fallen_only_in(before, after)
    ]
    for was, now in zip(before.members, after.members, strict=True):
        lines += _member(was, now)
    for made in _flagged_only_in(after, before):
        text = _("No longer earned: %(choice)s")
        lines.append(text % {"choice": describe(made.choice, _known_as(made, before))})
    for made in _flagged_only_in(before, after):
        lines.append(_("Earned again: %(choice)s") % {"choice": describe(made.choice, made.who)})
    return tuple(lines)


def change(what: str, before: object, after: object) -> list[str]:
    """One line if the value changed, and none otherwise."""
    if before == after:
        return []
    return [
        _("%(what)s: %(before)s → %(after)s") % {"what": what, "before": before, "after": after}
    ]


def _standing(was: Career, now: Career) -> list[str]:
    return [
        *change(_("Rank"), was.rank_label, now.rank_label),
        *change(_("Honour badges"), was.badges, now.badges),
        *change(_("Order cards"), order_cards(was.rank), order_cards(now.rank)),
        *change(_("Equipment cards"), equipment_cards(was.badges), equipment_cards(now.badges)),
    ]


def _member(was: Marine, now: Marine) -> list[str]:
    if was.name != now.name:
        text = _("%(name)s serves in place of %(other)s.")
        lines = [text % {"name": now.name, "other": was.name}]
    else:
        lines = change(now.name, _standing_of(was), _standing_of(now))
        if now.choices_due < was.choices_due:
            lines.append(_("%(name)s has one reward fewer to choose.") % {"name": now.name})
    if now.choices_due > (was.choices_due if was.name == now.name else 0):
        lines.append(_("%(name)s has a reward to choose.") % {"name": now.name})
    return lines


def _standing_of(marine: Marine) -> str:
    return f"{marine.status}, {marine.skill.label}" if marine.skill else marine.status


def _fallen_only_in(career: Career, other: Career) -> list[Marine]:
    known = {(marine.slot, marine.name) for marine in other.fallen}
    return [marine for marine in career.fallen if (marine.slot, marine.name) not in known]


def _flagged_only_in(career: Career, other: Career) -> list[ChoiceMade]:
    known = Counter(made.choice for made in other.flagged)
    found = []
    for made in career.flagged:
        known[made.choice] -= 1
        if known[made.choice] < 0:
            found.append(made)
    return found


def _known_as(made: ChoiceMade, before: Career) -> str:
    """The marine for whom the choice was made, whom a correction may since have killed."""
    return next((old.who for old in before.choices if old.choice == made.choice), made.who)
