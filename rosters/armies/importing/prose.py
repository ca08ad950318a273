"""The few rules that are read out of an ability's wording."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rosters.armies.importing.tree import Profile

THIS_ITEM = "this item"
"""The item that an ability is named after, and that its wording only points to."""
_ROLLS = {
    "invulnerable": re.compile(r"([2-6])\+ invulnerable sav|invulnerable save (?:of|is) ([2-6])\+"),
    "ignore_wounds": re.compile(
        r"(?:loses?|suffers?) (?:a|an unsaved) wound.{0,120}?"
        r"\bon (?:an? )?(?:roll of )?(?:an? )?([2-6])\b[^.]{0,60}?(?:not los[et]|ignored)"
    ),
}
_CONDITION = re.compile(
    r"\b(?:within|against|friendly|enemy|if|while|whilst|until|unless|once per|instead"
    r"|as a result|damage characteristic)\b|\b(?:in|during|for|of) (?:[\w'’]+ ){1,4}phases?\b"
)
_AURA = re.compile(r"\bwithin\b")
_CHOICE = re.compile(
    r"\b(?:choose|pick|select|one of (?:the|these)|once (?:per|each|a)|if you do|lasts)\b"
)
_CLAUSE_END = re.compile(r"[.;]|,(?! (?:but only|if|until|unless|while|whilst) )| and ")
_WHOLE_UNIT = re.compile(
    r"(?:models|\b(?:a|any|each|every) model) in (?:this|the|that) unit"
    r"|this unit (?:has|loses)|units? with this"
)
_ITEM = re.compile(
    r"(?:(?:equipped|armed) with|models? with(?= an? | this (?!ability|rule))) (?:an? |the )?"
    r"(.{1,60}?)(?= (?:has|have|gains?|receives?|loses?|suffers?)\b)"
)
_AUTO_HIT = re.compile(
    r"automatically hits?|hits? (?:its target )?automatically|do not make a hit roll"
)
_UNWIELDY = re.compile(r"subtract 1 from (?:the|its|that attack.s|all) hit rolls?|-1 to hit")
_SOMETIMES = re.compile(r"\b(?:if|unless|against|both|targets|targeting|overwatch)\b")


class Protection(NamedTuple):
    """An invulnerable save or a roll to ignore wounds."""

    name: str
    """Of the ability that gives it."""
    field: str
    roll: int
    conditional: bool
    is_aura: bool
    whole_unit: bool
    item: str
    """The wargear that a model needs for it, if any."""
    subject: str
    """The words that lead up to the roll, which may name a model."""


def protections(ability: Profile) -> Iterator[Protection]:
    if ability.kind in ("weapon", "psychic power") or ability.is_stat_line:
        return
    text = " ".join(ability.values.values()).lower()
    for field, pattern in _ROLLS.items():
        if found := pattern.search(text):
            start = text.rfind(".", 0, found.start()) + 1
            clause = text[start : found.end()] + _CLAUSE_END.split(text[found.end() :])[0]
            named = _ITEM.search(clause)
            item = named[1] if named else ""
            yield Protection(
                name=ability.name,
                field=field,
                roll=int(found[found.lastindex or 1]),
                conditional=bool(
                    _CONDITION.search(clause) or _CHOICE.search(text, 0, found.start())
                ),
                is_aura=bool(_AURA.search(clause)),
                whole_unit=bool(_WHOLE_UNIT.search(clause)),
                item=THIS_ITEM if item.startswith("this ") else item,
                subject=text[start : found.start()].replace(item, ""),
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
