"""The 40k odds calculator. Its whole state is in the address, so that a result can be shared."""

from fractions import Fraction

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rules.klaisus.odds import mean_slain, slain_odds
from rules.klaisus.reasons import reasons_for
from rules.klaisus.volleys import Salvo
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
}
LEAST_CHARTED = Fraction(1, 1000)


@login_not_required
@require_safe
def attack_odds(request: HttpRequest) -> HttpResponse:
    form = AttackForm({**OPENING, **request.GET.dict()})
    context: dict[str, object] = {
        "form": form,
        "sections": {title: [form[name] for name in names] for title, names in SECTIONS.items()},
        "has_extras": any(
            form[name].data and str(form[name].data) != str(DEFAULTS.get(name))
            for name in SECTIONS["extras"]
        ),
    }
    if form.is_valid():
        slain = slain_odds([Salvo(form.volley, tuple(form.targets))])
        at_least, left = [], Fraction(1)
        for models in range(1, form.cleaned_data["models"] + 1):
            left -= slain.get(models - 1, 0)
            at_least.append(Chance(str(models), left))
        context |= {
            "average": float(mean_slain(slain)),
            "wiped_out": at_least[-1],
            "bars": [bar for bar in at_least if bar.exact >= LEAST_CHARTED] or at_least[:1],
            "reasons": list(reasons_for(form.volley, form.targets[0])),
        }
    return render(request, "rules/attack_odds.html", context)
