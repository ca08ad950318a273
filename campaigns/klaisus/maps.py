"""The maps that a group plays on. Each mission freezes its own copy at set-up."""

from typing import TypeAlias

from django.db import transaction

from campaigns.models import KlaisusMap, KlaisusOwnMission
from rosters.models import Group
from rosters.versions import RefusedError, Seen, changing
from rules.klaisus.layout import Layout
from rules.klaisus.map_checks import map_faults
from rules.klaisus.muster import Scenario

Mapped: TypeAlias = KlaisusMap | KlaisusOwnMission


def group_map(group: Group, scenario: Scenario) -> KlaisusMap:
    """The group's map for this mission: an unsaved default until the group changes it."""
    stored = group.klaisus_maps.filter(scenario_code=scenario.value).first()
    return stored or KlaisusMap(group=group, scenario_code=scenario.value)


@transaction.atomic
def save_map(subject: Mapped, layout: Layout, seen: Seen | None = None) -> None:
    if problems := map_faults(subject.scenario, layout):
        raise RefusedError(" ".join(problems))
    if subject.pk is None:
        maps = subject.group.klaisus_maps
        subject.pk = maps.get_or_create(scenario_code=subject.scenario.value)[0].pk
    with changing(subject, seen):
        subject.layout = layout
