"""Why a write to a battle was not made."""

from django.utils.translation import gettext as _

from campaigns.battles.models import Battle
from rosters.versions import RefusedError


class LogError(RefusedError):
    """A write that was not made. The message tells the user why."""


class StaleError(LogError):
    def __init__(self) -> None:
        super().__init__(
            _("The battle had moved on, so that tap was not applied. Here is how it stands now.")
        )


class StuckError(LogError):
    """The app found nothing to do for a side that it plays."""

    def __init__(self, side: str) -> None:
        super().__init__(
            _(
                "The app could not find a move. Nothing is lost: take its side back, play past "
                "this point, then hand it over again."
            )
        )
        self.side = side


class DamagedLogError(Exception):
    """A battle's own record cannot be read, so nothing can rebuild it."""

    def __init__(self, battle: Battle, version: int) -> None:
        super().__init__(f"The log of battle {battle.pk} is damaged at entry {version}")
        self.battle, self.version = battle, version
