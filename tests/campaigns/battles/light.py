"""A three-squad battle in the light mode."""

from msgspec.structs import replace

from campaigns.battles import log
from rules.crusade.battle.light.modes import begin_light
from rules.crusade.content.chapters import IMPERIAL_FISTS, ULTRAMARINES
from tests.campaigns.battles.table import MUSTER, SQUAD


def _rival(key, chapter, names):
    troopers = (replace(each, name=name) for each, name in zip(SQUAD.troopers, names, strict=True))
    return replace(SQUAD, key=key, name=key.title(), chapter=chapter, troopers=tuple(troopers))


THREE_SQUADS = replace(
    MUSTER,
    squads=(
        SQUAD,
        _rival("blue", ULTRAMARINES, ("Severus", "Titus", "Gaius", "Maximilian", "Numa")),
        _rival("yellow", IMPERIAL_FISTS, ("Ansgar", "Bruno", "Dirk", "Emil", "Falk")),
    ),
)


def start_light(group, holder=None, **settings):
    state = begin_light(THREE_SQUADS)
    return log.start_battle(group, "crusade", MUSTER.title, state, {"red": holder}, **settings)
