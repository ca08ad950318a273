"""A file holds every secret of its battles, so it goes only to someone who may know them all."""

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from campaigns.archive.files import ArchiveError
from campaigns.battles import history
from campaigns.battles.games import screen_of
from campaigns.battles.models import Battle, Entry, Status
from rosters.models import Player


def require_clearance(reader: Player, battles: QuerySet[Battle]) -> None:
    unfinished = battles.exclude(status=Status.FINISHED).prefetch_related("seats")
    own = Entry.objects.filter(battle=OuterRef("pk"), author=reader)
    for battle in unfinished.annotate(takes_part=Exists(own)):
        if battle.takes_part and _app_keeps_secrets(battle):
            text = _(
                "The file would show you the app's secrets in “%(battle)s”. Finish that battle, "
                "or take the aliens back from the app."
            )
            raise ArchiveError(text % {"battle": battle.title})
        if _hides_something_from(reader, battle):
            text = _(
                "The file would show you the alien player's secrets in “%(battle)s”. Wait until "
                "its result is recorded or its mission is removed, or ask an organiser who leads "
                "no squad in it."
            )
            raise ArchiveError(text % {"battle": battle.title})


def _app_keeps_secrets(battle: Battle) -> bool:
    secrets = screen_of(battle.game).secrets
    return bool(secrets and battle.live and secrets.keeper in history.head_of(battle).automatic)


def _hides_something_from(reader: Player, battle: Battle) -> bool:
    secrets = screen_of(battle.game).secrets
    held = {seat.side for seat in battle.seats.all() if seat.player_id == reader.pk}
    if secrets is None or secrets.keeper in held or (reader.referees and not held):
        return False
    head = history.head_of(battle)
    # A half-finished or undone command may hold the battle's first secret.
    unsettled = head.pending is not None or head.position < head.tip
    return unsettled or secrets.kept(history.state_of(battle))
