"""What a new squad is offered, given those that its group already has."""

from collections.abc import Sequence
from secrets import token_hex

from rosters.models import Player, Squad
from rosters.squads import careers
from rules.crusade.careers.names import marine_name, squad_name
from rules.crusade.careers.records import SQUAD_SIZE, Start
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import Chapter


def free_name(squads: Sequence[Squad]) -> str:
    return squad_name(token_hex(), {squad.name for squad in squads})


def rarest_chapter(squads: Sequence[Squad]) -> Chapter:
    chapters = [squad.chapter for squad in squads if not squad.archived]
    return min(BUILT_IN.chapters, key=lambda chapter: chapters.count(chapter.code))


def fresh_start(squads: Sequence[Squad]) -> Start:
    """A start whose names no serving squad uses, so that a battle's log tells men apart."""
    serving = (careers.career(squad) for squad in squads if not squad.archived)
    names = [marine.name for career in serving for marine in career.members]
    for _slot in range(SQUAD_SIZE):
        names.append(marine_name(token_hex(), names))
    return Start.fresh(names[-SQUAD_SIZE:])


def create_suggested_squad(player: Player) -> Squad:
    """Create a squad with the suggested name, chapter and marines."""
    squads = list(player.group.squads.all())
    name, chapter = free_name(squads), rarest_chapter(squads)
    return careers.create_squad(player, name, chapter, fresh_start(squads))
