"""The gateway to squads' careers.

A squad's row holds its whole history, so reading costs no query; ``lineup`` needs only
``select_related("player")``. Each write is one transaction, and refreshes the squad passed in.
"""

from collections.abc import Iterable
from copy import copy

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from rosters.models import Player, Squad
from rosters.squads.belongings import extras_notice, renew, set_chapter
from rosters.squads.consequences import consequences_of
from rosters.squads.versions import changing, lock_careers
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
from rules.crusade.careers.renewal import renewed_career
from rules.crusade.careers.state import Career, Objection
from rules.crusade.content import Content
from rules.crusade.content.chapters import Chapter
from rules.crusade.lineup import Lineup
from rules.crusade.loadout import (
    Loadout,
    lineup_of,
    loadout_for,
    renewed_loadout,
    unfit_kits,
    warnings,
)
from rules.crusade.options import Options


def create_squad(player: Player, name: str, chapter: Chapter, start: Start | None = None) -> Squad:
    """Create a squad, whose name must be free. Without a start, its marines get suggested names."""
    squad = Squad(group_id=player.group_id, player=player, name=name)
    set_chapter(squad, chapter)
    squad.start = start or Start.fresh(marine_names(name, SQUAD_SIZE))
    try:
        with transaction.atomic():
            lock_careers(squad.group_id)
            renew(squad)
            squad.save()
    except IntegrityError:
        raise RefusedError(_("The group already has a squad of that name.")) from None
    return squad


def career(squad: Squad) -> Career:
    return renewed_career(career_of(squad.start, squad.history), squad.content)


def careers(squads: Iterable[Squad]) -> dict[int, Career]:
    return {squad.pk: career(squad) for squad in squads}


def last_loadout(squad: Squad) -> Loadout | None:
    """The one that its player last chose, as the library now has its parts."""
    last = squad.last_loadout
    return last and renewed_loadout(last, squad.content)


def loadout(squad: Squad) -> Loadout:
    return loadout_for(career(squad), squad.declared_chapter, last_loadout(squad))


def lineup(
    squad: Squad,
    options: Options | None = None,
    chosen: Loadout | None = None,
    *,
    then: Career | None = None,
) -> Lineup:
    """The squad as it would take the field now or ``then``, with its loadout or the one chosen."""
    current = renewed_career(then, squad.content) if then else career(squad)
    chapter = squad.declared_chapter
    return lineup_of(
        current,
        chosen or loadout_for(current, chapter, last_loadout(squad)),
        key=squad.key,
        name=squad.name,
        player=squad.player.name,
        chapter=chapter,
        options=options,
    )


def notices(squad: Squad, fielded: Lineup, used: Content) -> list[str]:
    """What its player should know before a mission that has the ``used`` content."""
    last = squad.last_loadout
    text = _(
        "%(name)s is back to standard arms: “%(kit)s” was edited, and he can no longer take it."
    )
    unfit = [
        text % {"name": trooper.name, "kit": special.kit.label}
        for special in (unfit_kits(last, squad.content) if last else ())
        if (trooper := fielded.troopers[special.slot]).kind.terminator == special.terminator
    ]
    return [*warnings(fielded), *unfit, *filter(None, [extras_notice(fielded, used)])]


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
