"""Converts the histories of export 2 and its database, whose choices name a slot, not a marine.

Each function takes and gives plain JSON. The squad comes out exactly as it stood.
"""

from dataclasses import dataclass, field
from typing import Any

from rules.crusade.careers.names import marine_name
from rules.crusade.careers.records import SQUAD_SIZE, START, marine_id
from rules.crusade.lineup import ALIEN, COMMANDER

Json = dict[str, Any]


@dataclass
class _Holder:
    """The marine in one slot, as the earlier rules saw him."""

    id: str
    name: str
    skilled: bool = False
    terminator: bool = False
    due: list[str] = field(default_factory=list)
    joined_after: str = START
    predecessor: str = ""
    """The id of the man whom he replaces, until his own first mission."""
    named: bool = False


def upgraded_squad(start: Json, history: list[Json]) -> tuple[Json, list[Json]]:
    founders = [dict(founder) for founder in start["members"]]
    squad = [
        _Holder(
            id=marine_id(slot),
            name=founder["name"],
            skilled=bool(founder.get("skill")),
            terminator=bool(founder.get("terminator")),
            due=[START] if founder.get("choice_due") and slot != COMMANDER else [],
            named=True,
        )
        for slot, founder in enumerate(founders)
    ]
    records: list[Json] = []
    fallen: set[str] = set()
    latest = START
    for old in history:
        record = {key: value for key, value in old.items() if key != "slot"}
        holder = squad[old.get("slot", COMMANDER)]
        if old["type"] == "mission":
            latest = old["reference"]
            records.append(record | {"recruits": _serve(squad, fallen, old)})
        elif old["type"].startswith("buy-"):
            records.append(record | {"marine": holder.id, "after": latest})
        elif old["type"] != "name-replacement":
            records.append(record | _reward(holder, old, latest))
        elif holder.named and not old.get("allowed"):
            # It named a man who never joined. It waits for a correction to bring him back.
            absent = marine_id(old["slot"], latest)
            if absent != holder.id:
                records.append(record | {"marine": absent, "after": latest})
        elif holder.joined_after == START:
            holder.name = founders[old["slot"]]["name"] = old["name"]
        else:
            holder.name, holder.named = old["name"], True
            records.append(record | {"marine": holder.id, "after": holder.joined_after})
    return start | {"members": founders}, records


def upgraded_alien(history: list[Json]) -> list[Json]:
    records, latest = [], START
    for old in history:
        latest = old.get("reference", latest)
        records.append(old if "reference" in old else old | {"marine": ALIEN, "after": latest})
    return records


def upgraded_debrief(muster: Json, debrief: Json) -> Json:
    """Overruled badges used to spare a squad the reset for its commander. That is now spelt out."""
    if not muster.get("options", {}).get("commander_death_resets", True):
        return debrief
    overrulings = dict(debrief.get("overrulings", {}))
    for squad in debrief["report"]["squads"]:
        key, lost = squad["key"], squad["fates"][COMMANDER] != "survived"
        if lost and key in overrulings and not debrief["awards"][key].get("reset"):
            overrulings[key] = overrulings[key] | {"reset": False}
    return debrief | {"overrulings": overrulings}


def last_purchases(history: list[Json], alien_history: list[Json]) -> int:
    """How many purchases count in the table of a campaign in which the squad no longer serves.

    Nothing says when they were made. They count unless the squad has since played elsewhere.
    """
    played = {record["reference"] for record in alien_history if "reference" in record}
    count = 0
    for record in reversed(history):
        if record["type"] == "mission":
            return count if record["reference"] in played else 0
        count += record["type"].startswith("buy-")
    return 0


def _serve(squad: list[_Holder], fallen: set[str], mission: Json) -> list[str]:
    """Gives the names of the mission's replacements, in slot order."""
    reference, recruits = mission["reference"], [""] * SQUAD_SIZE
    taken = fallen | {holder.name for holder in squad}
    for slot, (holder, fate) in enumerate(zip(squad, mission["fates"], strict=True)):
        holder.predecessor = ""
        if fate != "survived":
            name = marine_name(f"{slot}:{reference}", taken, tuple(mission.get("recruits", ())))
            fallen.add(holder.name)
            taken.add(name)
            recruits[slot] = name
            squad[slot] = _Holder(
                marine_id(slot, reference), name, joined_after=reference, predecessor=holder.id
            )
        elif mission.get("options", {}).get("veterans", True) and slot != COMMANDER:
            holder.due.append(reference)
    return recruits if any(recruits) else []


def _reward(holder: _Holder, choice: Json, latest: str) -> Json:
    """A reward used up the earliest that was due. One that had no effect gets none."""
    kind, after = choice["type"], holder.due[0] if holder.due else latest
    fits = kind == "take-skill" or (
        holder.skilled and not (kind == "become-terminator" and holder.terminator)
    )
    if not (choice.get("allowed") or (holder.due and fits)):
        return {"marine": holder.predecessor or holder.id, "after": after}
    del holder.due[:1]
    if kind == "take-skill":
        holder.skilled = True
    elif kind == "become-terminator":
        holder.skilled, holder.terminator = False, True
    return {"marine": holder.id, "after": after}
