"""Who threw which dice in the commands that count, in finished battles only."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from campaigns.battles import history
from campaigns.battles.models import Battle, Entry, Status, Step
from campaigns.battles.records import Automatic, decode
from campaigns.chronicle.stats.luck import Luck
from rules.crusade.battle import events as crusade
from rules.crusade.battle.deck.events import LureRolled
from rules.crusade.battle.state import Figure
from rules.crusade.dice import RED
from rules.crusade.lineup import ALIEN
from rules.engine.questions import Answer, Pool
from rules.klaisus.battle import events as klaisus


def commands_in_force(
    battles: Iterable[Battle],
) -> Iterator[tuple[int, list[Any], list[Answer], tuple[str, ...]]]:
    """Each one's battle, events, answers and the app's sides. Unfinished battles keep secrets."""
    finished = {battle.pk: battle for battle in battles if battle.status == Status.FINISHED}
    heads = {pk: history.head_of(battle) for pk, battle in finished.items()}
    automatic: dict[int, tuple[str, ...]] = dict.fromkeys(finished, ())
    steps = (Step.COMMAND, Step.AUTOMATIC)
    entries = Entry.objects.filter(battle__in=list(finished), step__in=steps)
    rows = entries.order_by("battle_id", "version").values_list(
        "battle", "version", "step", "command", "events", "answers"
    )
    for pk, version, step, command, events, answers in rows.iterator():
        if step == Step.AUTOMATIC:
            automatic[pk] = decode(command, Automatic).sides
        elif version <= heads[pk].position and heads[pk].covers(version):
            happened = history.events_of(finished[pk], events)
            yield pk, happened, decode(answers, list[Answer]), automatic[pk]


def crusade_throws(
    events: Iterable[object], figures: Mapping[str, Figure]
) -> Iterator[tuple[str, Luck]]:
    """Each die of one command, with the side that threw it."""
    firing = ALIEN
    for event in events:
        thrown: list[tuple[str, crusade.Faces]] = []
        match event:
            case crusade.Fired():
                firing = figures[event.firers[0]].side
                thrown = [(firing, event.faces)]
            case crusade.RerollForced():
                thrown = [(firing, (event.new,))]
            case crusade.Rerolled():
                thrown = [(figures[event.figure].side, (event.new,))]
            case crusade.Fought():
                thrown = [
                    (figures[event.attacker].side, event.attack),
                    (figures[event.defender].side, event.defence),
                ]
            case crusade.DodgeRolled():
                thrown = [(figures[event.figure].side, (event.face,))]
            case crusade.HazardRolled():
                thrown = [(ALIEN, event.faces)]
            case LureRolled():
                yield ALIEN, Luck.of_face(RED, event.face)
        for side, faces in thrown:
            yield from ((side, Luck.of_face(face.die, face.value)) for face in faces)


def klaisus_throws(
    events: Iterable[object], answers: Sequence[Answer]
) -> Iterator[tuple[str, Luck]]:
    """Each pool of one command that had a target number, with the unit that threw it.

    The events say whose a pool was, and the answers how it was rolled or counted.
    """
    pools = [
        (answer.key, answer.pool, Luck.of_pool(answer.pool, answer.pool.need, answer.value))
        for answer in answers
        if isinstance(answer.pool, Pool) and answer.pool.need is not None
    ]
    throwers: dict[klaisus.Step, str] = {}
    for event in events:
        match event:
            case klaisus.Attacked():
                throwers = dict.fromkeys(klaisus.Step, event.target)
                throwers |= dict.fromkeys((klaisus.Step.HIT, klaisus.Step.WOUND), event.unit)
            case klaisus.MortallyWounded():
                throwers[klaisus.Step.IGNORE] = event.unit
            case klaisus.PoolRolled(step, rolled) if pools:
                key, pool, _luck = pools[0]
                # A pool that cannot fail, or cannot succeed, was never thrown.
                if (key, pool.size, pool.need) == (step, rolled.size, rolled.need):
                    yield throwers[step], pools.pop(0)[2]
                    while pools and pools[0][0].startswith(f"{step}:"):
                        yield throwers[step], pools.pop(0)[2]
