"""The process that ``inspection`` starts. Its database is a throwaway copy."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.apps import apps
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import connection
from django.db.models import Model
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.archive.checks import check_row, require
from campaigns.battles import repairs
from campaigns.battles.errors import DamagedLogError
from campaigns.battles.models import Battle
from campaigns.site.backups.inspection import Findings
from rosters.models.shared import Stored

_MACHINE_FAULTS = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_NOMEM")


def main() -> None:
    with translation.override(sys.argv[1]):
        sys.stdout.buffer.write(msgspec.json.encode(_findings()))


def _findings() -> Findings:
    found = Findings()
    with _noting(found, _("it cannot be upgraded")):
        # Django's own command: ours would back the copy up first.
        call_command(migrate.Command(), interactive=False, verbosity=0, skip_checks=True)
    if found.places:
        return found
    connection.connection.text_factory = str  # The site itself forgives bytes that are not text.
    with _noting(found, _("a row refers to one that is missing")):
        connection.check_constraints()
    with _noting(found, _("table %(table)s") % {"table": Battle._meta.db_table}):
        for pk in Battle.objects.filter(group__importing=None).values_list("pk", flat=True):
            _check_battle(found, pk)
    # A damaged squad spoils its campaigns too, so it is named before them.
    for model in sorted(apps.get_models(), key=lambda model: model._meta.app_label != "rosters"):
        table = model._meta.db_table
        with _noting(found, _("table %(table)s") % {"table": table}):
            for row in model._default_manager.iterator(chunk_size=100):
                place = _("table %(table)s, row %(row)s") % {"table": table, "row": row.pk}
                with _noting(found, place):
                    _read(row)
    return found


def _check_battle(found: Findings, pk: int) -> None:
    battle = Battle.objects.get(pk=pk)
    place = _("the battle “%(title)s” (no. %(number)s)") % {
        "title": " ".join(battle.title.split()),
        "number": pk,
    }
    try:
        if repairs.repair(battle):
            found.caches.append(pk)
            found.places.append(place)
    except DamagedLogError:
        found.places.append(place)


def _read(row: Model) -> None:
    for field in row._meta.concrete_fields:
        value: Any = getattr(row, field.attname)
        # Django reads a date that it cannot parse as None.
        require(value is not None or field.null, field.name)
        if field.choices and value not in field.empty_values:
            require(value in dict(field.flatchoices), field.name)
    for owner in type(row).__mro__:
        for name, attribute in vars(owner).items():
            if isinstance(attribute, Stored):
                getattr(row, name)
    if row._meta.app_label in ("rosters", "campaigns"):
        check_row(row)


@contextmanager
def _noting(found: Findings, place: str) -> Iterator[None]:
    """Damage can surface as any exception at all. A full disk is not the file's fault."""
    try:
        yield
    except (MemoryError, OSError):
        raise
    except Exception as error:
        if getattr(error.__cause__, "sqlite_errorname", "").startswith(_MACHINE_FAULTS):
            raise
        found.places.append(place)
