"""The pages that every member of the group can read."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from rosters.access import account_of, member_or_404
from rosters.armies.access import army_or_404
from rosters.armies.writes import SAMPLE_KEYS
from rules.klaisus.checks import barred_keywords, check_army
from rules.klaisus.effects.showing import army_sections


@require_safe
def army_lists(request: HttpRequest, group_id: int) -> HttpResponse:
    me = member_or_404(request, group_id)
    stored = sorted(
        me.group.armies.select_related("player"), key=lambda one: one.player_id != me.pk
    )
    active = [(one, one.army) for one in stored if not one.archived]
    context = {
        "me": me,
        "active": [
            (one, army, sum(unit.size for unit in army.units), check_army(army))
            for one, army in active
        ],
        "archived": [one for one in stored if one.archived],
        "drafts": me.group.army_drafts.filter(user=account_of(request)),
        "remembers": me.group.rule_mappings.exists(),
        "lacks_samples": not {one.key for one in stored}.issuperset(SAMPLE_KEYS),
    }
    return render(request, "armies/list.html", context)


@require_safe
def detail(request: HttpRequest, army_id: int) -> HttpResponse:
    me, army_list = army_or_404(request, army_id)
    army = army_list.army
    context = {
        "me": me,
        "subject": army_list,
        "army": army,
        "units": [(unit, barred_keywords(unit)) for unit in army.units],
        "army_rules": army_sections(army.abilities, army.stratagems),
        "size": sum(unit.size for unit in army.units),
        "faults": check_army(army),
        "manages": army_list.is_managed_by(me),
    }
    return render(request, "armies/detail.html", context)
