"""The 40k odds calculator. Its whole state is in the address, so that a result can be shared."""

from fractions import Fraction

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.views.attack_form import DEFAULTS, AttackForm
from rules.views.chances import Chance

OPENING = {
    "weapons": 10,
    "attacks": 2,
    "skill": 3,
    "strength": 4,
    "models": 10,
    "toughness": 4,
    "save": 4,
}
SECTIONS = {
    "weapon": ("weapons", "attacks", "skill", "strength", "ap", "damage"),
    "target": ("models", "toughness", "wounds", "save", "invulnerable", "ignore_wounds"),
    "extras": (
        "hit_modifier",
        "reroll_hits",
        "wound_modifier",
        "reroll_wounds",
        "save_modifier",
        "reroll_saves",
        "wounded",
        "overwatch",
    ),
    "rule": ("rules", "target_keyword", "melee", "half_range", "charged"),
}
LEAST_CHARTED = Fraction(1, 1000)


@login_not_required
@require_safe
def attack_odds(request: HttpRequest) -> HttpResponse:
    form = AttackForm({**OPENING, **request.GET.dict()})
    context: dict[str, object] = {
        "form": form,
        "sections": {title: [form[name] for name in names] for title, names in SECTIONS.items()},
        "has_extras": _changed(form, "extras"),
        "has_rule": _changed(form, "rule"),
    }
    if form.is_valid():
        slain = form.odds.slain
        at_least, left = [], Fraction(1)
        for models in range(1, form.cleaned_data["models"] + 1):
            left -= slain.get(models - 1, 0)
            at_least.append(Chance(str(models), left))
        context |= {
            "average": float(form.odds.mean_slain),
            "wounds": float(form.odds.mean_wounds) if form.cleaned_data["wounds"] > 1 else None,
            "wiped_out": at_least[-1],
            "bars": [bar for bar in at_least if bar.exact >= LEAST_CHARTED] or at_least[:1],
            "reasons": list(form.attack.reasons()),
            "understood": form.attack.understood(),
            "reminders": form.attack.rule.reminders,
        }
    return render(request, "rules/attack_odds.html", context)


def _changed(form: AttackForm, section: str) -> bool:
    return any(
        form[name].data and str(form[name].data) != str(DEFAULTS.get(name))
        for name in SECTIONS[section]
    )
