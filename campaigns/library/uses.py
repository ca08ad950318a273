"""What uses a creation. One that is in use can be archived, but not deleted."""

from typing import Any

from django.db.models import Q, QuerySet, TextField
from django.db.models.functions import Cast

from campaigns.models import BoardMission, CrusadeMission
from rosters.models import Creation, Squad


def holders_of(creation: Creation) -> QuerySet[Creation]:
    """The other creations that depend on it."""
    return _naming(creation, Creation, "declared_data").exclude(pk=creation.pk)


def squads_using(creation: Creation) -> QuerySet[Squad]:
    return _naming(creation, Squad, "chapter", "start_data", "history_data", "loadout_data")


def user_of(creation: Creation) -> str:
    """The name of something that uses it, if anything does.

    A mission freezes every creation on offer. Once it has a result, it uses only those it names.
    """
    played = ("muster_data__squads", "muster_data__mission", "debrief_data")
    users = (
        holders_of(creation),
        squads_using(creation),
        _naming(creation, BoardMission, "mission_data"),
        _naming(creation, CrusadeMission, "muster_data").filter(debrief_data__isnull=True),
        _naming(creation, CrusadeMission, *played),
    )
    return next((str(row) for rows in users for row in rows[:1]), "")


def _naming(creation: Creation, model: Any, *fields: str) -> QuerySet[Any]:
    """The group's rows in which one of these fields is the code, or holds it as a JSON string."""
    texts = {f"text_{place}": Cast(name, TextField()) for place, name in enumerate(fields)}
    found = Q()
    for text in texts:
        found |= Q(**{text: creation.code}) | Q(**{f"{text}__contains": f'"{creation.code}"'})
    rows: QuerySet[Any] = model.objects.alias(**texts).filter(found, group=creation.group_id)
    return rows
