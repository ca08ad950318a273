"""What can be told of a sentence that was not understood, from single words in it."""

import re
from collections.abc import Sequence

from rules.klaisus.effects.reading.words import CUT_SHORT, Word
from rules.klaisus.phases import Phase

# These are searched for in the sentence's stems, joined by spaces.
_LIMITS = re.compile(
    r"^(?:however|but|except|unless|only|otherwise|alternatively|instead|or|then|note)\b"
    r"|^(?:it|that|these|those|such|this (?!weapon|model|unit|relic|psyker|warlord))"
    r"|\b(?:this|that|these|those|such) (?:ability|bonus|effect|modifier|rule|reroll|penalty"
    r"|benefit|aura|additional|power|save|invulnerable|increase|mortal)\b"
    r"|\b(?:do|doing) (?:so|this)\b|\bif (?:you|it) do\b|\bin (?:this|that|either) case\b"
    r"|\b(?:not|only|never|no longer) (?:apply|applie|work|benefit)\b|\bno effect\b"
    r"|\b(?:not (?:be )?(?:affect|affected|cumulative)|unaffected)\b"
    r"|\b(?:can|do) not$|\bmortal wound instead\b|\bsuch (?:unit|target|attack)\b|\bgain this$"
    r"|\b(?:immune|cease|worsen|maximum of)\b|\b(?:it is failed|fail (?:save|saving))\b"
    r"|^(?:target|bearer) must (?:be|has)\b|\b(?:d6|d3|die) first\b"
    r"|\botherwise\b|\bhowever\b|\binstead\b(?! of)|\binstead of (?:this|that|\w+ing)\b"
)
_LIMITS_ALL = re.compile(
    r"\b(?:this (?:ability|rule|aura|power)|these (?:ability|rule|bonus|effect|modifier))\b"
    r"|\b(?:neither|none) of\b"
)
_WIDENS = re.compile(r"this also applie\b(?!.*\b(?:not|only|but|except)\b)")
_FORBIDS_STACKING = re.compile(r"this (?:\w+ )?(?:is not cumulative|do not stack) with\b")
_OPENS_A_LIST = re.compile(r"\bfollowing (?!turn|\w+ phase)|\bbelow\b|\b1 of (?:these|following)\b")
_SETS_A_SCENE = re.compile(
    r"\b(?:choose|select|pick|nominate|declare|can use|activate|manifest\w*)\b"
    r"|(?<!fired )(?<!used )\bonce per\b|^after\b|\bgain this ability\b"
)
_CALLS_FOR_A_ROLL = re.compile(r"\broll (?:\d+ )?(?:\d*d[36]|die)\b")
_PHASE = re.compile(r"\b(movement|psychic|shooting|charge|fight|morale) phase\b|\b(deployment)\b")
_IN_FRENCH = {
    "de mouvement": Phase.MOVEMENT,
    "psychique": Phase.PSYCHIC,
    "de tir": Phase.SHOOTING,
    "de charge": Phase.CHARGE,
    "de combat": Phase.FIGHT,
    "de moral": Phase.MORALE,
}


def _text(words: Sequence[Word]) -> str:
    """Without "with this ability", which only names a subject."""
    return " ".join(word.stem for word in words).replace(" with this ability", "")


def may_limit(words: Sequence[Word]) -> bool:
    """Whether it may limit or replace the sentence before it."""
    return bool(_LIMITS.search(_text(words))) and not _WIDENS.match(_text(words))


def may_limit_all(words: Sequence[Word]) -> bool:
    """Whether it may limit every sentence before it."""
    return CUT_SHORT in words or bool(_LIMITS_ALL.search(_text(words)))


def only_forbids_stacking(words: Sequence[Word]) -> bool:
    return bool(_FORBIDS_STACKING.match(_text(words)))


def opens_a_list(words: Sequence[Word]) -> bool:
    """Whether the sentences after it may be options, of which only some hold."""
    return bool(_OPENS_A_LIST.search(_text(words)))


def sets_a_scene(words: Sequence[Word]) -> bool:
    """Whether the sentences after it may hold only after a choice that it calls for."""
    return bool(_SETS_A_SCENE.search(_text(words)))


def calls_for_a_roll(words: Sequence[Word]) -> bool:
    return bool(_CALLS_FOR_A_ROLL.search(_text(words)))


def phase_named(words: Sequence[Word]) -> Phase | None:
    """In English or in French."""
    text = _text(words)
    if found := _PHASE.search(text):
        return Phase(found[1] or found[2])
    return next((phase for name, phase in _IN_FRENCH.items() if f"phase {name}" in text), None)
