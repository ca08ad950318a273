"""The briefing of a mission on a board. A squad that is playing it gets no alien's page."""

from collections.abc import Sequence

from django.contrib.auth.models import User
from django.utils.translation import gettext as _

from campaigns.boards.library import own_listing
from campaigns.models import BoardMission, CrusadeMission
from campaigns.printing.jobs import Job
from campaigns.secrecy import Clearance
from rosters.models import Player
from rules.crusade.board.mission import Mission
from rules.crusade.board.missions import READY
from rules.sheets.crusade.briefing import briefing_sheet, orders_sheets


def ready_job(account: User, key: str) -> Job:
    """A ready mission belongs to no group, so the reader's battles in all of theirs count."""
    playing = CrusadeMission.objects.filter(board_key=key, debrief_data__isnull=True)
    players = Player.objects.filter(user=account, group__in=playing.values("group"))
    return _job(READY[key](), fighting=any(Clearance(me).hides_board(key) for me in players))


def own_job(own: BoardMission, me: Player) -> Job:
    listing = own_listing(own)
    draft = _("This mission is a draft: it cannot be played yet.")
    return _job(
        listing.mission,
        fighting=Clearance(me).hides_board(own.key),
        me=me,
        back=own.get_absolute_url(),
        warnings=[] if listing.playable else [draft],
    )


def _job(
    mission: Mission,
    *,
    fighting: bool,
    me: Player | None = None,
    back: str = "",
    warnings: Sequence[str] = (),
) -> Job:
    sheets = [briefing_sheet(mission)]
    if fighting:
        lead = _("One page. The alien's page is left out while your squad plays this mission.")
    else:
        lead = _("Two pages: the briefing for everybody, then the alien's secret orders.")
        sheets += orders_sheets(mission)
    title = _("%(name)s: briefing") % {"name": mission.name}
    return Job(title=title, lead=lead, sheets=sheets, me=me, back=back, warnings=warnings)
