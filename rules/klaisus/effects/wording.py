"""Effects in words: a phrase for a whole effect, and the labels of a form for one."""

from collections.abc import Iterable, Iterator

from rules.engine.words import gettext, pgettext
from rules.engine.words import gettext_noop as _
from rules.klaisus.armies import WeaponType
from rules.klaisus.effects.changes import change
from rules.klaisus.effects.effect import (
    Contact,
    Effect,
    Keywords,
    Named,
    Reach,
    Step,
    Trigger,
    Until,
    When,
    Whom,
)
from rules.klaisus.effects.kinds import Kind, Topic, Value

_SWITCHES = {
    "melee": (_("in the Fight phase"), _("for shooting")),
    "overwatch": (_("in Overwatch"), _("except in Overwatch")),
    "paired": (_("with two of the weapon"), _("with only one of the weapon")),
    "cover": (_("if the target is in cover"), _("if the target is not in cover")),
    "half_range": (_("within half range"), _("beyond half range")),
    "moved": (_("if it moved"), _("if it did not move")),
    "unit_moved": (_("if its unit moved"), _("if its unit did not move")),
    "advanced": (_("if it Advanced"), _("if it did not Advance")),
}
_CONDITIONS = {
    "weapons": _("with %(value)s"),
    "weapon_types": _("for %(value)s weapons"),
    "most_damage": _("for a weapon with Damage %(value)s or less"),
    "enemy_has": _("against %(value)s"),
    "enemy_lacks": _("except against %(value)s"),
    "enemy_least_models": _("against %(value)s or more models"),
    "enemy_most_models": _("against %(value)s or fewer models"),
    "enemy_worst_save": _("against a Save of %(value)s+ or better"),
    "within": _("at %(value)s″ or less"),
    "beyond": _("at more than %(value)s″"),
    "has": _("if the unit is %(value)s"),
    "models": _("only for %(value)s"),
    "least_models": _("while it has %(value)s or more models"),
    "contact": _("if it %(value)s this turn"),
    "first_round": _("from round %(value)s"),
    "last_round": _("up to round %(value)s"),
}
_CONDITION_LABELS = {
    "melee": _("Shooting or fighting"),
    "overwatch": _("In Overwatch"),
    "weapons": _("Only these weapons"),
    "weapon_types": _("Only these types of weapon"),
    "paired": _("The bearer has two of the weapon"),
    "most_damage": _("The weapon's Damage is at most"),
    "enemy_has": _("The enemy has these keywords"),
    "enemy_lacks": _("The enemy has none of these keywords"),
    "enemy_least_models": _("The enemy has at least this many models"),
    "enemy_most_models": _("The enemy has at most this many models"),
    "enemy_worst_save": _("The enemy's Save is this or better"),
    "cover": _("The target is in cover"),
    "half_range": _("Within half range"),
    "within": _("Within this many inches"),
    "beyond": _("Beyond this many inches"),
    "has": _("The unit has these keywords"),
    "models": _("Only models with this name, weapon or wargear"),
    "least_models": _("The unit has at least this many models"),
    "moved": _("The model moved"),
    "unit_moved": _("The unit moved"),
    "advanced": _("The unit Advanced"),
    "contact": _("This turn, the unit"),
    "first_round": _("From this round"),
    "last_round": _("Up to this round"),
}
_CONTACTS = {
    Contact.CHARGED: _("charged"),
    Contact.WAS_CHARGED: _("was charged"),
    Contact.INTERVENED: _("made a Heroic Intervention"),
}
_ENDS = {
    Until.END_OF_ATTACK: _("for one attack"),
    Until.END_OF_PHASE: _("until the end of the phase"),
    Until.END_OF_TURN: _("until the end of the turn"),
    Until.NEXT_TURN: _("until your next turn"),
    Until.NEXT_PHASE: _("until this phase of your next turn"),
    Until.END_OF_BATTLE: _("for the rest of the battle"),
}
_REACHES = {
    Whom.AURA: (_("each friendly %(unit)s"), _("each enemy %(unit)s")),
    Whom.CHOSEN: (_("one friendly %(unit)s"), _("one enemy %(unit)s")),
    Whom.CLOSEST: (_("the closest friendly %(unit)s"), _("the closest enemy %(unit)s")),
    Whom.ARMY: (_("each friendly %(unit)s"), _("each enemy %(unit)s")),
}
_WHOM_LABELS = {
    Whom.AURA: _("Every unit within range"),
    Whom.CHOSEN: _("One chosen unit"),
    Whom.CLOSEST: _("The closest unit"),
    Whom.ARMY: _("Every unit of the army"),
}
_ROLLS = {
    (Step.HIT, False): _("on a hit roll of %(face)s"),
    (Step.HIT, True): _("on an unmodified hit roll of %(face)s"),
    (Step.WOUND, False): _("on a wound roll of %(face)s"),
    (Step.WOUND, True): _("on an unmodified wound roll of %(face)s"),
}


def describe(effect: Effect) -> str:
    """A phrase with no full stop, such as "AP -3 on a wound roll of 6+, against VEHICLE"."""
    what = change(effect.kind, effect.value)
    if effect.on:
        what = f"{what} {_trigger(effect.on)}"
    limits = list(_conditions(effect.when))
    if effect.kind is Kind.ONLY_WHEN and limits:
        what = f"{what} {limits.pop(0)}"
    if effect.until and effect.kind is not Kind.SUFFERS_MORTAL_WOUNDS:
        limits.append(gettext(_ENDS[effect.until]))
    phrase = ", ".join([what, *limits])
    if effect.to:
        phrase = gettext("%(units)s: %(effect)s") % {"units": reached(effect.to), "effect": phrase}
    return _capital(phrase)


def worded(named: Named) -> str:
    """The effect, after the name of what it comes from."""
    if not named.name:
        return describe(named.effect)
    return gettext("%(name)s: %(effect)s") % {"name": named.name, "effect": describe(named.effect)}


def kind_label(kind: Kind) -> str:
    """With X for its value."""
    return _capital(change(kind, "±X" if kind.takes is Value.MODIFIER else "X"))


def topic_label(topic: Topic) -> str:
    return {
        Topic.NUMBER: pgettext("effect topic", "Number of attacks"),
        Topic.TARGET: pgettext("effect topic", "Targets"),
        Topic.HIT: pgettext("effect topic", "To hit"),
        Topic.WOUND: pgettext("effect topic", "To wound"),
        Topic.SAVE: pgettext("effect topic", "The target's save"),
        Topic.DAMAGE: pgettext("effect topic", "Damage"),
        Topic.DEFENCE: pgettext("effect topic", "Defence"),
        Topic.TURN: pgettext("effect topic", "Arrivals, losses and recovery"),
        Topic.MOVEMENT: pgettext("effect topic", "Movement"),
        Topic.PSYCHIC: pgettext("effect topic", "Psychic powers"),
        Topic.CHARGE: pgettext("effect topic", "Charges and fights"),
        Topic.MORALE: pgettext("effect topic", "Morale"),
    }[topic]


def condition_label(field: str) -> str:
    """For a field of ``When``."""
    return gettext(_CONDITION_LABELS[field])


def switch_label(field: str, holds: bool) -> str:
    """For either answer to a field of ``When`` that is true or false."""
    return _capital(_switch(field, holds))


def contact_label(contact: Contact) -> str:
    return _capital(gettext(_CONTACTS[contact]))


def step_label(step: Step) -> str:
    return gettext("A hit roll") if step is Step.HIT else gettext("A wound roll")


def whom_label(whom: Whom) -> str:
    return gettext(_WHOM_LABELS[whom])


def until_label(until: Until) -> str:
    return _capital(gettext(_ENDS[until]))


def _trigger(on: Trigger) -> str:
    if on.face == 1 and not on.or_less:
        if on.step is Step.HIT:
            return gettext("on each hit")
        return gettext("on each successful wound roll")
    if (on.or_less and on.face == 1) or (not on.or_less and on.unmodified and on.face == 6):
        face = str(on.face)
    elif on.or_less:
        face = gettext("%(face)s or less") % {"face": on.face}
    else:
        face = f"{on.face}+"
    return gettext(_ROLLS[on.step, on.unmodified]) % {"face": face}


def _conditions(when: When) -> Iterator[str]:
    for field in When.__struct_fields__:
        value = getattr(when, field)
        if isinstance(value, bool):
            yield _switch(field, value)
        elif value not in (None, ()):
            yield gettext(_CONDITIONS[field]) % {"value": _condition_value(when, field)}


def _switch(field: str, holds: bool) -> str:
    yes, no = _SWITCHES[field]
    return gettext(yes if holds else no)


def _condition_value(when: When, field: str) -> str:
    value = getattr(when, field)
    match field:
        case "has" | "enemy_has":
            return _keywords(value)
        case "weapon_types":
            return _any_of(WeaponType(code).label for code in value)
        case "contact":
            return _any_of(gettext(_CONTACTS[contact]) for contact in value)
    return _any_of(value) if isinstance(value, tuple) else str(value)


def reached(to: Reach) -> str:
    friendly, enemy = _REACHES[to.whom]
    unit = pgettext("reach of an effect", "unit")
    if to.keywords:
        unit = gettext("%(keywords)s unit") % {"keywords": _keywords(to.keywords)}
    units = gettext(enemy if to.enemy else friendly) % {"unit": unit}
    if to.visible:
        units = gettext("%(units)s in sight") % {"units": units}
    if to.inches is None:
        return units
    near = {"units": units, "inches": to.inches}
    if to.wholly:
        return gettext("%(units)s wholly within %(inches)s″") % near
    return gettext("%(units)s within %(inches)s″") % near


def _keywords(groups: Keywords) -> str:
    return " ".join(
        f"({_any_of(group)})" if len(group) > 1 and len(groups) > 1 else _any_of(group)
        for group in groups
    )


def _any_of(names: Iterable[str]) -> str:
    *others, last = names
    if not others:
        return last
    return gettext("%(others)s or %(last)s") % {"others": ", ".join(others), "last": last}


def _capital(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:]
