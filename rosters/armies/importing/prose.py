"""The few rules that are read out of an ability's wording."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rosters.armies.importing.tree import Profile

_ROLLS = {
    "invulnerable": re.compile(r"([2-6])\+ invulnerable sav|invulnerable save (?:of|is) ([2-6])\+"),
    "ignore_wounds": re.compile(
        r"(?:loses?|suffers?) (?:a|an unsaved) wound.{0,120}?"
        r"\bon (?:an? )?(?:roll of )?(?:an? )?([2-6])\b[^.]{0,60}?(?:not los[et]|ignored)"
    ),
}
_CONDITION = re.compile(
    r"\b(?:within|against|friendly|enemy|if|while|whilst|until|unless|once per|phase|instead"
    r"|as a result|damage characteristic)\b"
)
_WHOLE_UNIT = re.compile(
    r"models? in (?:this|the|that) unit|this unit (?:has|loses)|units? with this"
)
_EQUIPPED = re.compile(r"(?:equipped|armed) with|models? with an? ")
_AUTO_HIT = re.compile(
    r"automatically hits?|hits? (?:its target )?automatically|do not make a hit roll"
)
_UNWIELDY = re.compile(r"subtract 1 from (?:the|its|that attack.s|all) hit rolls?|-1 to hit")
_SOMETIMES = re.compile(r"\b(?:if|unless|against|both|targets|targeting|overwatch)\b")


class Protection(NamedTuple):
    """An invulnerable save or a roll to ignore wounds."""

    field: str
    roll: int
    conditional: bool
    whole_unit: bool
    needs_wargear: bool


def protections(ability: Profile) -> Iterator[Protection]:
    if ability.kind in ("weapon", "psychic power") or ability.is_stat_line:
        return
    text = " ".join(ability.values.values()).lower()
    for field, pattern in _ROLLS.items():
        if found := pattern.search(text):
            start = text.rfind(".", 0, found.start()) + 1
            clause = text[start : found.end()] + re.split(r"[.,;]| and ", text[found.end() :])[0]
            yield Protection(
                field=field,
                roll=int(found[found.lastindex or 1]),
                conditional=bool(_CONDITION.search(clause)),
                whole_unit=bool(_WHOLE_UNIT.search(clause)),
                needs_wargear=bool(_EQUIPPED.search(clause)),
            )


def hits_automatically(text: str) -> bool:
    return _always(_AUTO_HIT, text)


def is_unwieldy(text: str) -> bool:
    return _always(_UNWIELDY, text)


def _always(rule: re.Pattern[str], text: str) -> bool:
    return any(
        rule.search(sentence) and not _SOMETIMES.search(sentence)
        for sentence in text.lower().split(".")
    )
