"""``odds attack``: its flags are the fields of the 40k calculator's form."""

import json
from argparse import ArgumentParser
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS
from django.core.management.base import CommandError

from rules.engine.chances import percent
from rules.klaisus.odds import mean_slain, slain_odds
from rules.klaisus.reasons import reasons_for
from rules.klaisus.volleys import Salvo
from rules.views.attack_form import DEFAULTS, MAX_ATTACKS, MAX_DAMAGE, AttackForm

_REROLLS = "none, ones or failed"
_VALUES = {
    "attacks": f"for each weapon: a number or a roll such as 2D6; {MAX_ATTACKS} in all at most",
    "weapons": "the number of like weapons",
    "skill": "the roll to hit, 1 to 6, or auto",
    "strength": "a number or a roll",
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
}
_SWITCHES = {
    "cover": "the target has cover",
    "overwatch": "only a 6 hits",
    "json": "print one JSON object",
}


def add_flags(parser: ArgumentParser) -> None:
    for name, note in _VALUES.items():
        needed = AttackForm.base_fields[name].required and name not in DEFAULTS
        default = f" (default: {DEFAULTS[name]})" if name in DEFAULTS else ""
        parser.add_argument(_flag(name), metavar="VALUE", required=needed, help=note + default)
    for name, note in _SWITCHES.items():
        parser.add_argument(_flag(name), action="store_true", help=note)


def report(options: Mapping[str, Any]) -> str:
    given = (name for name in AttackForm.base_fields if options[name] is not None)
    form = AttackForm({name: str(options[name]).lower().removesuffix("+") for name in given})
    if not form.is_valid():
        name, errors = next(iter(form.errors.items()))
        if name == NON_FIELD_ERRORS:
            raise CommandError(errors[0])
        raise CommandError(f"{_flag(name)} ({_VALUES[name]}): {errors[0]}")
    slain = slain_odds([Salvo(form.volley, tuple(form.targets))])
    if options["json"]:
        chances = {str(models): _exact(chance) for models, chance in slain.items()}
        return json.dumps({"slain": chances, "mean_slain": _exact(mean_slain(slain))})
    return "\n".join(
        [
            *(reason.text for reason in reasons_for(form.volley, form.targets[0])),
            *(f"{models:>3} slain: {percent(chance)}" for models, chance in slain.items()),
            f"Slain on average: {float(mean_slain(slain)):.2f}",
        ]
    )


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _exact(number: Fraction) -> str:
    """Through ``Decimal``, because ``str`` refuses a whole number of more than 4,300 digits."""
    return f"{Decimal(number.numerator)}/{Decimal(number.denominator)}".removesuffix("/1")
