"""The group's own content that a squad names, kept at the library's current version."""

from django.utils.translation import gettext as _

from rosters.library.contents import content_of
from rosters.models import Squad
from rules.crusade.content import Content
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.parts import current, extended
from rules.crusade.lineup import Lineup
from rules.engine.declared import Declared
from rules.engine.storing import declared_in


def named_by(squad: Squad) -> list[Declared]:
    """The group's own declarations in its chapter, its record and its loadout."""
    held = declared_in((squad.declared_chapter, squad.start, squad.history, squad.last_loadout))
    return [each for each in held if each.own]


def set_chapter(squad: Squad, chapter: Chapter) -> None:
    squad.chapter, squad.content = chapter.code, extended(squad.content, chapter)


def renew(squad: Squad, library: Content | None = None) -> None:
    """Set its ``content`` from the library, which is read only if the squad names any of it."""
    named = named_by(squad)
    if named and library is None:
        library = content_of(squad.group_id, archived=True)
    squad.content = extended(Content(), [current(each, library or Content()) for each in named])


def follow_library(group_id: int) -> None:
    """Renew every squad after a write to the library. The caller holds ``lock_careers``."""
    library, squads = content_of(group_id, archived=True), Squad.objects.filter(group=group_id)
    followers = list(squads.exclude(content_data={}))
    for squad in followers:
        renew(squad, library)
    squads.bulk_update(followers, ["content_data"])


def extras_notice(lineup: Lineup, used: Content) -> str:
    """Names what the line-up brings besides the ``used`` content. Empty if there is nothing."""
    codes = {each.code for each in used}
    shown = (lineup.chapter, lineup.troopers)
    extras = (each for each in declared_in(shown) if each.own and each.code not in codes)
    if names := ", ".join(each.label for each in extras):
        text = _("Archived or left out of the campaign, but the squad still plays with: %(names)s.")
        return text % {"names": names}
    return ""
