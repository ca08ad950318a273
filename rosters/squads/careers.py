"""The gateway to squads' careers.

A squad's row holds its whole history, so reading costs no query; ``lineup`` needs only
``select_related("player")``. Each write is one transaction, and refreshes the squad passed in.
"""

from collections.abc import Collection, Iterable

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from msgspec import Struct
from msgspec.structs import replace

from rosters.models import Player, Squad
from rosters.squads.versions import changing
from rosters.versions import RefusedError, Seen
from rules.crusade.cards import Chapter
from rules.crusade.careers.choices import objection_to
from rules.crusade.careers.fold import career_of
from rules.crusade.careers.names import marine_names
from rules.crusade.careers.records import (
    SQUAD_SIZE,
    Choice,
    MissionServed,
    Record,
    Start,
    with_result,
    without_result,
)
from rules.crusade.careers.state import Career
from rules.crusade.careers.wording import differences
from rules.crusade.lineup import Lineup
from rules.crusade.loadout import Loadout, lineup_of, loadout_for
from rules.crusade.options import Options
from rules.crusade.report import Fate


class Preview(Struct, frozen=True):
    before: Career
    after: Career

    @property
    def differences(self) -> tuple[str, ...]:
        return differences(self.before, self.after)


def create_squad(player: Player, name: str, chapter: Chapter, start: Start | None = None) -> Squad:
    """Without a start, a fresh squad with suggested names. Squad names are unique in a group."""
    squad = Squad(group_id=player.group_id, player=player, name=name, chapter=chapter.value)
    squad.start = start or Start.fresh(marine_names(name, SQUAD_SIZE))
    try:
        with transaction.atomic():
            squad.save()
    except IntegrityError:
        raise RefusedError(_("The group already has a squad of that name.")) from None
    return squad


def career(squad: Squad) -> Career:
    return career_of(squad.start, squad.history)


def careers(squads: Iterable[Squad]) -> dict[int, Career]:
    return {squad.pk: career(squad) for squad in squads}


def loadout(squad: Squad) -> Loadout:
    return loadout_for(career(squad), Chapter(squad.chapter), squad.last_loadout)


def lineup(squad: Squad, options: Options | None = None, chosen: Loadout | None = None) -> Lineup:
    """The squad as it would take the field now, with its own loadout or the one chosen."""
    current, chapter = career(squad), Chapter(squad.chapter)
    return lineup_of(
        current,
        chosen or loadout_for(current, chapter, squad.last_loadout),
        key=squad.key,
        name=squad.name,
        player=squad.player.name,
        chapter=chapter,
        options=options,
    )


def record_result(squad: Squad, result: MissionServed, *, before: Collection[str] = ()) -> None:
    """Add a mission, or replace in its place the one with the same reference.

    A new one goes last, or ahead of the first mission whose reference is in ``before``.
    """
    with changing(squad):
        squad.history = history_with(squad, result, before=before)


def history_with(
    squad: Squad, result: MissionServed, *, before: Collection[str] = ()
) -> tuple[Record, ...]:
    """A correction renames none of the replacements that the mission has already brought in."""
    history = squad.history
    for record in (one for one in history if isinstance(one, MissionServed)):
        if record.reference == result.reference and set(record.fates) != {Fate.SURVIVED}:
            result = replace(result, recruits=record.recruits)
    return with_result(history, result, before=before)


def remove_result(squad: Squad, reference: str) -> None:
    with changing(squad):
        squad.history = without_result(squad.history, reference)


def preview_result(squad: Squad, result: MissionServed, *, before: Collection[str] = ()) -> Preview:
    return _preview(squad, history_with(squad, result, before=before))


def preview_removal(squad: Squad, reference: str) -> Preview:
    return _preview(squad, without_result(squad.history, reference))


def record_choice(squad: Squad, choice: Choice, seen: Seen | None = None) -> None:
    with changing(squad, seen):
        if objection := objection_to(career(squad), choice):
            raise RefusedError(objection.label)
        squad.history = (*squad.history, choice)


def save_loadout(squad: Squad, chosen: Loadout, seen: Seen | None = None) -> None:
    with changing(squad, seen):
        squad.last_loadout = chosen


def _preview(squad: Squad, history: tuple[Record, ...]) -> Preview:
    return Preview(career(squad), career_of(squad.start, history))
