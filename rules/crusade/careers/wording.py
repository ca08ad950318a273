"""Careers in words: a fate, a choice, and what a choice would do."""

from rules.crusade.careers.choices import apply, price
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
from rules.crusade.careers.state import Career
from rules.crusade.content.skills import VETERAN_BOUNTY
from rules.crusade.options import Options
from rules.crusade.ranks import equipment_cards, order_cards
from rules.crusade.report import Fate
from rules.engine.words import gettext as _


def fate_label(fate: Fate) -> str:
    return {
        Fate.SURVIVED: _("Survived"),
        Fate.KILLED: _("Killed"),
        Fate.LEFT_BEHIND: _("Left behind"),
        Fate.LURED: _("Lured by Chaos"),
    }[fate]


def choice_code(choice: Choice) -> str:
    """A code that is unique among the choices on offer to one marine."""
    if isinstance(choice, TakeSkill | BuySkill):
        return choice.skill.code
    codes = {BecomeTerminator: "terminator", BuyArmour: "armour", BuyRank: "rank"}
    return codes.get(type(choice), "keep")


def choice_label(choice: Choice) -> str:
    """Its label in a list of choices."""
    match choice:
        case TakeSkill(skill) | BuySkill(skill):
            return skill.label
        case BecomeTerminator():
            return _("Become a Terminator")
        case BuyArmour():
            return _("Terminator armour")
        case BuyRank():
            return _("The next rank")
    return _("Keep his skill")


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


def effects(career: Career, choice: Choice, options: Options) -> tuple[str, ...]:
    """What would change, to be read before confirming."""
    after = apply(career, choice)
    was, now = career.everyone[choice.marine], after.everyone[choice.marine]
    lines: list[str] = []
    if now.skill and (now.skill != was.skill or isinstance(choice, KeepSkill)):
        lines += filter(None, [now.skill.description])
    if now.terminator and not was.terminator:
        lines.append(_("Armour 3, move 4, a storm bolter and a power glove. No other weapon."))
        if options.rapid_fire:
            lines.append(_("His storm bolter has rapid fire."))
    if was.skill and now.skill != was.skill:
        lines.append(_("He gives up %(skill)s.") % {"skill": was.skill.label})
    if now.skill and not was.fought_as_veteran:
        text = _("As a veteran, he is worth %(points)d more points to the alien player.")
        lines.append(text % {"points": VETERAN_BOUNTY})
    if isinstance(choice, BecomeTerminator):
        lines.append(_("He gains a new skill if he survives another mission."))
    return (*lines, *standing_changes(career, after))


def change(what: str, before: object, after: object) -> list[str]:
    """One line if the value changed, and none otherwise."""
    if before == after:
        return []
    return [
        _("%(what)s: %(before)s → %(after)s") % {"what": what, "before": before, "after": after}
    ]


def standing_changes(was: Career, now: Career) -> list[str]:
    return [
        *change(_("Rank"), was.rank_label, now.rank_label),
        *change(_("Honour badges"), was.badges, now.badges),
        *change(_("Order cards"), order_cards(was.rank), order_cards(now.rank)),
        *change(_("Equipment cards"), equipment_cards(was.badges), equipment_cards(now.badges)),
    ]
