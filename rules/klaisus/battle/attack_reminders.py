"""The sentences that no effect carries out, and that concern one attack.

A sentence is picked by its words, in English or French. A needless one costs less than a lost one.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rules.klaisus.battle.in_force import abilities_of
from rules.klaisus.battle.reminders import from_notes, passages
from rules.klaisus.battle.state import AttackKind, BattleState, BattleUnit
from rules.klaisus.effects.rules import Reminder
from rules.klaisus.phases import Phase

_PHASES = {
    AttackKind.SHOOTING: (None, Phase.SHOOTING),
    AttackKind.OVERWATCH: (None, Phase.SHOOTING, Phase.CHARGE),
    AttackKind.FIGHT: (None, Phase.FIGHT),
}
_ATTACKING = re.compile(
    r"\b(hit|wound roll|to wound|attack|weapon|shoot|shot|fire|firing|overwatch|fight"
    r"|touche|blesser|attaque|armes?\b|tir|combat)",
    re.IGNORECASE,
)
_AIMED_AT_IT = re.compile(
    r"\b((against|targets?|targeting) (this|the bearer)|contre ce|cibl\w+ ce)", re.IGNORECASE
)
_DEFENDING = re.compile(
    r"\b(sav(e|ing)|cover|allocat|damage|toughness|targeted|sauvegarde|couvert|dégât|endurance)",
    re.IGNORECASE,
)
_HARMED = re.compile(r"\b(suffer|lose|slain|destroyed|subi|perd|tuée?s?\b)", re.IGNORECASE)


class Concerning(NamedTuple):
    unit: BattleUnit
    name: str
    """The ability's. Empty for the unit's notes."""
    text: str


def concerning(
    state: BattleState, unit: BattleUnit, kind: AttackKind, *, attacked: bool = False
) -> Iterator[Concerning]:
    """Those of the unit that makes such an attack, or that is ``attacked`` by it."""

    def concerns(reminder: Reminder, opening: Reminder) -> bool:
        """Harm in a passage about another phase does not come from this attack."""
        if reminder.phase not in _PHASES[kind]:
            return False
        if _AIMED_AT_IT.search(reminder.text):
            return attacked
        if attacked and opening.phase in _PHASES[kind] and _HARMED.search(reminder.text):
            return True
        return bool((_DEFENDING if attacked else _ATTACKING).search(reminder.text))

    for rule in (*abilities_of(state, unit), from_notes(unit.sheet.notes)):
        said = (one for passage in passages(rule) for one in passage if concerns(one, passage[0]))
        if text := " ".join(one.text for one in said):
            yield Concerning(unit, rule.name, text)
