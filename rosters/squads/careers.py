"""The gateway to squads' careers.

A squad's row holds its whole history, so reading costs no query; ``lineup`` needs only
``select_related("player")``. Each write is one transaction, and refreshes the squad passed in.
"""

from collections.abc import Iterable
from copy import copy

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from rosters.models import Player, Squad
from rosters.squads.consequences import consequences_of
from rosters.squads.versions import changing
from rosters.versions import RefusedError, Seen
from rules.crusade.careers.choices import objection_to
from rules.crusade.careers.differences import differences
from rules.crusade.careers.fold import career_after, career_of
from rules.crusade.careers.names import marine_names
from rules.crusade.careers.records import (
    SQUAD_SIZE,
    START,
    Choice,
    KeepSkill,
    Start,
    references,
    with_choice,
)
from rules.crusade.careers.state import Career, Objection
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import Chapter
from rules.crusade.lineup import Lineup
from rules.crusade.loadout import Loadout, lineup_of, loadout_for
from rules.crusade.options import Options


def create_squad(player: Player, name: str, chapter: Chapter, start: Start | None = None) -> Squad:
    """Create a squad, whose name must be free. Without a start, its marines get suggested names."""
    squad = Squad(group_id=player.group_id, player=player, name=name, chapter=chapter.code)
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
    return loadout_for(career(squad), BUILT_IN.chapter(squad.chapter), squad.last_loadout)


def lineup(
    squad: Squad,
    options: Options | None = None,
    chosen: Loadout | None = None,
    *,
    then: Career | None = None,
) -> Lineup:
    """The squad as it would take the field now or ``then``, with its loadout or the one chosen."""
    current, chapter = then or career(squad), BUILT_IN.chapter(squad.chapter)
    return lineup_of(
        current,
        chosen or loadout_for(current, chapter, squad.last_loadout),
        key=squad.key,
        name=squad.name,
        player=squad.player.name,
        chapter=chapter,
        options=options,
    )


def record_choice(
    squad: Squad, choice: Choice, seen: Seen | None = None, *, kept_after: Iterable[str] = ()
) -> list[str]:
    """Gives what it changes in later missions, whose typed results are worked out again.

    For each mission in ``kept_after``, the marine also keeps his skill, if he has one by then.
    """
    with changing(squad, seen) as consequences:
        if objection := _objection(squad, choice):
            raise RefusedError(objection.label)
        squad.history = with_choice(squad.history, choice)
        for mission in kept_after:
            keep = KeepSkill(marine=choice.marine, after=mission)
            if not _objection(squad, keep):
                squad.history = with_choice(squad.history, keep)
    return consequences


def preview_start(squad: Squad, start: Start) -> list[str]:
    """All that this starting point would change, in the squad and in its missions."""
    draft = copy(squad)
    draft.start = start
    lines = [line for found in consequences_of(draft) for line in found.lines()]
    return [*differences(career(squad), career(draft)), *lines]


def save_loadout(squad: Squad, chosen: Loadout, seen: Seen | None = None) -> None:
    with changing(squad, seen):
        squad.last_loadout = chosen


def _objection(squad: Squad, choice: Choice) -> Objection | None:
    history = squad.history
    if choice.after not in (START, *references(history)):
        return Objection.NO_MISSION
    return objection_to(career_after(squad.start, history, choice.after), choice)
