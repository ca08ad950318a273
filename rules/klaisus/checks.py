"""What the Klaisus missions ask of an army. These are warnings: a referee may accept any."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.words import gettext as _
from rules.klaisus.armies import Army, Keyword, Role, Unit
from rules.klaisus.keywords import keyword_label

MIN_POWER_LEVEL = 50
MAX_POWER_LEVEL = 100
MAX_SENTRIES = 10
MAX_SENTRY_POWER_LEVEL = 10


class Fault(NamedTuple):
    message: str
    unit: int | None = None
    """The place in ``Army.units`` of the unit at fault, if it is one of them."""
    sentries: bool = False
    """Whether the fault lies with the sentries."""


def check_army(army: Army, *, carrier: bool = True, sentries: bool = True) -> list[Fault]:
    """Every fault. ``carrier`` matters only to an Attacker, ``sentries`` only to a Defender."""
    faults = list(_size_faults(army))
    for place, unit in enumerate(army.units):
        faults += [Fault(message, place) for message in _keyword_faults(unit)]
    if carrier and not any(Keyword.INFANTRY in unit.keywords for unit in army.units):
        faults.append(Fault(_("No unit is INFANTRY, so no model can carry the Cache.")))
    if sentries:
        faults += [Fault(message, sentries=True) for message in sentry_faults(army.sentries)]
    return faults


def barred_keywords(unit: Unit) -> list[Keyword]:
    return [word for word in (Keyword.VEHICLE, Keyword.MONSTER) if word in unit.keywords]


def sentry_faults(unit: Unit | None) -> list[str]:
    if unit is None:
        return [_("The army has no sentries. It needs them to defend in mission 1.")]
    limits = [
        (unit.role is not Role.TROOPS, _("“%(unit)s” is not a Troops unit, as sentries must be.")),
        (
            unit.size > MAX_SENTRIES,
            _("“%(unit)s” has %(size)d models. Sentries number %(models)d at most."),
        ),
        (
            unit.power_level > MAX_SENTRY_POWER_LEVEL,
            _("“%(unit)s” is PL %(level)d. Sentries are PL %(most)d at most."),
        ),
    ]
    facts = {
        "unit": unit.name,
        "size": unit.size,
        "models": MAX_SENTRIES,
        "level": unit.power_level,
        "most": MAX_SENTRY_POWER_LEVEL,
    }
    return [text % facts for broken, text in limits if broken] + _keyword_faults(unit)


def _size_faults(army: Army) -> Iterator[Fault]:
    if not MIN_POWER_LEVEL <= army.power_level <= MAX_POWER_LEVEL:
        text = _("The army is PL %(level)d. The missions call for PL %(least)d to %(most)d.")
        facts = {"level": army.power_level, "least": MIN_POWER_LEVEL, "most": MAX_POWER_LEVEL}
        yield Fault(text % facts)


def _keyword_faults(unit: Unit) -> list[str]:
    text = _("“%(unit)s” has the %(keyword)s keyword, which the missions do not allow.")
    words = map(keyword_label, barred_keywords(unit))
    return [text % {"unit": unit.name, "keyword": word} for word in words]
