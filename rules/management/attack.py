"""``odds attack``: its flags are the fields of the 40k calculator's form."""

import json
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.core.management.base import CommandError

from rules.engine.chances import percent
from rules.views.attack_form import DEFAULTS, MAX_ATTACKS, MAX_DAMAGE, AttackForm

_REROLLS = "none, ones, failed or any"
_VALUES = {
    "attacks": f"for each weapon: a number or a roll such as 2D6; {MAX_ATTACKS} in all at most",
    "weapons": "the number of like weapons",
    "skill": "the roll to hit, 1 to 6, or auto",
    "strength": "a number or a roll; also the bearer's own",
    "ap": "0 to -6",
    "damage": f"a number or a roll, {MAX_DAMAGE} at most",
    "models": "in the target unit",
    "toughness": "of the target",
    "wounds": "of each model",
    "save": "1 to 7, or none",
    "invulnerable": "1 to 6, or none",
    "ignore_wounds": "the roll that ignores a lost wound",
    "wounded": "the wounds that one model has already lost",
    "hit_modifier": "-6 to 6",
    "wound_modifier": "-6 to 6",
    "save_modifier": "-6 to 6, for either save",
    "reroll_hits": _REROLLS,
    "reroll_wounds": _REROLLS,
    "reroll_saves": _REROLLS,
    "rules": "the weapon's rule, in English, as a roster words it",
}
_SWITCHES = {
    "cover": "the target has cover",
    "overwatch": "only a 6 hits",
    "melee": "an attack in close combat",
    "half_range": "for a rule that asks; it doubles no shots",
    "charged": "the bearer charged, for a rule that asks",
    "json": "print one JSON object",
}
_NOTES = _VALUES | _SWITCHES | {"target_keyword": "repeatable; the target has no others"}


def add_flags(parser: ArgumentParser) -> None:
    for name, note in _VALUES.items():
        needed = AttackForm.base_fields[name].required and name not in DEFAULTS
        default = f" (default: {DEFAULTS[name]})" if name in DEFAULTS else ""
        parser.add_argument(_flag(name), metavar="VALUE", required=needed, help=note + default)
    parser.add_argument(
        "--target-keyword", action="append", metavar="WORD", help=_NOTES["target_keyword"]
    )
    for name, note in _SWITCHES.items():
        parser.add_argument(_flag(name), action="store_true", help=note)


def report(options: Mapping[str, Any]) -> str:
    given = (name for name in AttackForm.base_fields if options[name] is not None)
    form = AttackForm({name: _answer(name, options[name]) for name in given})
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        if name == NON_FIELD_ERRORS:
            raise CommandError(errors[0])
        raise CommandError(f"{_flag(name)} ({_NOTES[name]}): {errors[0]}")
    return json.dumps(_as_json(form)) if options["json"] else "\n".join(_as_lines(form))


def _answer(name: str, given: Any) -> str:
    if name == "target_keyword":
        return ",".join(given)
    return str(given) if name == "rules" else str(given).lower().removesuffix("+")


def _as_json(form: AttackForm) -> dict[str, object]:
    return {
        "slain": {str(models): _exact(chance) for models, chance in form.odds.slain.items()},
        "mean_slain": _exact(form.odds.mean_slain),
        "mean_wounds": _exact(form.odds.mean_wounds),
        "unapplied": [reminder.text for reminder in form.attack.rule.reminders],
    }


def _as_lines(form: AttackForm) -> Iterator[str]:
    attack, odds = form.attack, form.odds
    yield from (reason.text for reason in attack.reasons())
    yield from (
        f"Changes nothing here: {one.text}." for one in attack.understood() if not one.acted
    )
    yield from (f"Not understood, so not counted: {one.text}" for one in attack.rule.reminders)
    yield from (f"{models:>3} slain: {percent(chance)}" for models, chance in odds.slain.items())
    yield f"Slain on average: {float(odds.mean_slain):.2f}"
    if form.cleaned_data["wounds"] > 1:
        yield f"Wounds lost on average: {float(odds.mean_wounds):.2f}"


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _exact(number: Fraction) -> str:
    """Through ``Decimal``, because ``str`` refuses a whole number of more than 4,300 digits."""
    return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")
