"""Who may watch a battle, and who may run it. To an outsider, it does not exist."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from campaigns.battles.models import Battle
from rosters.access import member_or_404
from rosters.models import Player


@dataclass(frozen=True)
class Visit:
    battle: Battle
    me: Player
    runs: bool
    """Referees and organisers run a battle, and so do those who hold a side. Others watch."""


def watch_or_404(request: HttpRequest, battle_id: int) -> Visit:
    battle = get_object_or_404(Battle, pk=battle_id)
    me = member_or_404(request, battle.group_id)
    return Visit(battle, me, me.referees or battle.seats.filter(player=me).exists())


def run_or_404(request: HttpRequest, battle_id: int) -> Visit:
    visit = watch_or_404(request, battle_id)
    if not visit.runs:
        raise PermissionDenied(_("Only a referee or a player in this battle can do this."))
    return visit
