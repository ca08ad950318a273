"""The odds calculator. Its whole state is in the address, so that a result can be shared."""

from fractions import Fraction

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.profiles import Profile
from rules.crusade.matchup import Matchup
from rules.crusade.odds import at_least, odds_of
from rules.crusade.shots import Shot
from rules.views.chances import Chance
from rules.views.odds_form import OddsForm


@login_not_required
@require_safe
def odds(request: HttpRequest) -> HttpResponse:
    return calculator(request, BUILT_IN)


def calculator(request: HttpRequest, content: Content, **more: object) -> HttpResponse:
    """The page, with the figures, weapons, skills and cards of this set, and more context."""
    form = OddsForm(request.GET, content)
    form.full_clean()
    context: dict[str, object] = {"form": form, "asked": form.asked, **more}
    if form.matchup:
        context |= _result(form.matchup, compare_arcs="arc" in form.asked)
    return render(request, "rules/odds.html", context)


def _result(matchup: Matchup, *, compare_arcs: bool) -> dict[str, object]:
    combat = matchup.plan()
    chances = odds_of(combat)
    headline = [_headline(matchup.target, chances.target_wounded, attacker=False)]
    wounds = [_wounds(matchup.target, chances.target_loses)]
    if isinstance(combat, Shot):
        hands = [(matchup.attacker.label, combat.dice)]
    else:
        headline.append(_headline(matchup.attacker, chances.attacker_wounded, attacker=True))
        wounds.append(_wounds(matchup.attacker, chances.attacker_loses))
        hands = [
            (matchup.attacker.label, combat.attacker.dice),
            (matchup.target.label, combat.defender.dice),
        ]
    arcs = [
        Chance(arc.label, odds_of(replace(matchup, arc=arc).plan()).target_wounded)
        for arc in (Arc if compare_arcs else ())
    ]
    charts = [(headline[0].label, arcs), *wounds]
    return {
        "headline": headline,
        "hands": hands,
        "reasons": combat.why.reasons,
        "charts": [(title, bars) for title, bars in charts if bars],
    }


def _headline(kind: Profile, wounded: Fraction, *, attacker: bool) -> Chance:
    if kind.life == 1:
        return Chance(_("Attacker killed") if attacker else _("Target killed"), wounded)
    return Chance(_("Attacker wounded") if attacker else _("Target wounded"), wounded)


def _wounds(kind: Profile, loses: tuple[Fraction, ...]) -> tuple[str, list[Chance]]:
    """For a figure with several LP, the chance of losing at least so many."""
    life = kind.life
    bars = [
        Chance(_("%(life)d LP") % {"life": lost}, at_least(loses, lost))
        for lost in range(1, min(life + 1, len(loses)))
        if life > 1
    ]
    return _("%(figure)s loses at least") % {"figure": kind.label}, bars
