"""The names suggested for replacements, which no later correction changes."""

from msgspec.structs import replace

from campaigns.crusade.ledger import Ledger
from rules.crusade.careers.names import marine_name
from rules.crusade.careers.records import MissionServed, NameReplacement, Record, marine_id
from rules.crusade.lineup import Muster
from rules.crusade.report import Fate


def recorded_recruits(history: tuple[Record, ...], reference: str) -> tuple[str, ...]:
    results = (record for record in history if isinstance(record, MissionServed))
    return next((one.recruits for one in results if one.reference == reference), ())


def with_recruits(served: MissionServed, key: str, muster: Muster, ledger: Ledger) -> MissionServed:
    """Each loss that has no replacement's name yet gets one that is not in use."""
    names = [served.recruit(slot) for slot in range(len(served.fates))]
    for slot, fate in enumerate(served.fates):
        if fate is not Fate.SURVIVED and not names[slot]:
            taken = {*names, *_names_in_use(key, muster, served.reference, ledger)}
            names[slot] = marine_name(marine_id(slot, served.reference), taken)
    return replace(served, recruits=tuple(names) if any(names) else ())


def with_names_kept(history: tuple[Record, ...], reference: str) -> tuple[Record, ...]:
    """The history with this result's replacements named as choices, to outlast its removal."""
    named = {record.marine for record in history if isinstance(record, NameReplacement)}
    namings = (
        NameReplacement(name, marine=marine_id(slot, reference), after=reference)
        for slot, name in enumerate(recorded_recruits(history, reference))
    )
    return (*history, *(one for one in namings if one.name and one.marine not in named))


def _names_in_use(key: str, muster: Muster, reference: str, ledger: Ledger) -> set[str]:
    """All that the squad has ever used, and its rivals' in that mission and today."""
    names = {marine.name for marine in ledger.career(key).everyone.values()}
    names.update(made.who for made in ledger.career(key).choices)
    for lineup in muster.squads:
        career = ledger.career(lineup.key)
        names.update(trooper.name for trooper in lineup.troopers)
        names.update(marine.name for marine in career.members)
        for result in (one.result for one in career.missions):
            if lineup.key == key or result.reference == reference:
                names.update(result.recruits)
    return names
