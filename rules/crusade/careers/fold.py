"""From a starting point and a history to the squad as it stands."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.crusade.careers.choices import apply, objection_to, subject
from rules.crusade.careers.names import marine_name
from rules.crusade.careers.records import (
    BecomeTerminator,
    Choice,
    KeepSkill,
    MissionServed,
    NameReplacement,
    Record,
    Start,
    TakeSkill,
)
from rules.crusade.careers.state import Career, ChoiceMade, Marine, MissionOutcome, Tour
from rules.crusade.lineup import COMMANDER
from rules.crusade.ranks import TOP_RANK
from rules.crusade.report import Fate


def career_of(start: Start, history: Iterable[Record] = ()) -> Career:
    members = tuple(
        Marine(
            slot=slot,
            name=founder.name,
            skill=founder.skill,
            terminator=founder.terminator,
            paper_missions=founder.missions,
            choices_due=int(founder.choice_due and slot != COMMANDER),
        )
        for slot, founder in enumerate(start.members)
    )
    career = Career(members=members, rank=start.rank, badges=start.badges)
    for place, record in enumerate(history):
        if isinstance(record, MissionServed):
            career = _serve(career, record, place)
        else:
            career = _choose(career, record, place)
    return career


def can_take_back(start: Start, history: Sequence[Record], place: int) -> bool:
    """Whether this is a choice that no mission has used and no later choice rests on."""
    if not 0 <= place < len(history):
        return False
    if any(isinstance(record, MissionServed) for record in history[place:]):
        return False
    without = career_of(start, (*history[:place], *history[place + 1 :]))
    return len(without.flagged) <= len(career_of(start, history).flagged)


def renamed(
    start: Start, history: Sequence[Record], names: Sequence[str]
) -> tuple[Start, tuple[Record, ...]]:
    """The same career with these names, in slot order, for the living members."""
    founders, records = list(start.members), list(history)
    for marine, name in zip(career_of(start, history).members, names, strict=True):
        if marine.named_at is not None:
            records[marine.named_at] = replace(records[marine.named_at], name=name)
        elif marine.replaces is None:
            founders[marine.slot] = replace(founders[marine.slot], name=name)
        elif name != marine.name:
            records.append(NameReplacement(marine.slot, name))
    return replace(start, members=tuple(founders)), tuple(records)


def _serve(career: Career, result: MissionServed, place: int) -> Career:
    members, fallen = [], list(career.fallen)
    taken = {marine.name for marine in (*career.members, *fallen)}
    for marine, fate in zip(career.members, result.fates, strict=True):
        marine = replace(marine, tours=(*marine.tours, _tour(marine, fate, result)))
        if fate is not Fate.SURVIVED:
            fallen.append(replace(marine, choices_due=0))
            name = marine_name(f"{marine.slot}:{result.reference}", taken, result.recruits)
            taken.add(name)
            marine = Marine(slot=marine.slot, name=name, replaces=marine.name)
        elif result.options.veterans and not marine.commander:
            marine = replace(marine, choices_due=marine.choices_due + 1)
        members.append(marine)

    rank = min(career.rank + result.promoted, TOP_RANK)
    commander_lost = result.fates[COMMANDER] is not Fate.SURVIVED
    reset = result.reset or (commander_lost and result.options.commander_death_resets)
    outcome = MissionOutcome(
        place=place,
        result=result,
        rank=0 if reset else rank,
        badges=0 if reset else career.badges + result.badges,
        reached_top_rank=result.promoted and rank == TOP_RANK,
        was_reset=reset,
        lost_rank=reset and career.rank > 0,
    )
    return replace(
        career,
        members=tuple(members),
        fallen=tuple(fallen),
        rank=outcome.rank,
        badges=outcome.badges,
        missions=(*career.missions, outcome),
    )


def _tour(marine: Marine, fate: Fate, result: MissionServed) -> Tour:
    return Tour(
        reference=result.reference,
        title=result.title,
        fate=fate,
        kills=tuple(kills for kills in result.kills if kills.slot == marine.slot),
        skill=marine.skill if result.options.veterans else None,
        terminator=marine.terminator and result.options.veterans,
    )


def _choose(career: Career, choice: Choice, place: int) -> Career:
    made = ChoiceMade(
        place=place,
        choice=choice,
        who=_meant_for(career, choice),
        after=career.missions[-1].result.title if career.missions else None,
        objection=None if choice.allowed else objection_to(career, choice),
    )
    if made.objection is None:
        career = apply(career, choice, place)
    return replace(career, choices=(*career.choices, made))


def _meant_for(career: Career, choice: Choice) -> str:
    """A recruit has survived nothing: a reward in his place was chosen for the man he replaces."""
    marine = subject(career, choice)
    reward = isinstance(choice, TakeSkill | KeepSkill | BecomeTerminator)
    if reward and marine.replaces and not marine.tours and not choice.allowed:
        return marine.replaces
    return marine.name
