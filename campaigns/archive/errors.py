"""Why a file cannot be written or imported."""

from django.utils.translation import gettext as _

from campaigns.decode_errors import worded


class ArchiveError(Exception):
    """The message is one line, in the user's language."""


class DamagedError(ArchiveError):
    def __init__(self, place: str, detail: object = "") -> None:
        if detail:
            place = f"{place}: {worded(detail)}"
        self.place = " ".join(place.split())[:200]
        text = _("The file is damaged (%(place)s). Nothing was imported. Export the group again.")
        super().__init__(text % {"place": self.place})


class NotAnExportError(ArchiveError):
    def __init__(self) -> None:
        super().__init__(_("This is not a group exported from Honour Roll."))


class TooDeepError(ArchiveError):
    def __init__(self) -> None:
        super().__init__(_("The file is nested too deeply to be an export."))
