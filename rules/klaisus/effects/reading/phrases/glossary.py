"""The few rules that a weapon may give by name alone, and notes that change nothing in a battle."""

from rules.klaisus.attacks import Reroll
from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import MAX_TEXT_LENGTH
from rules.klaisus.effects.reading.meanings import Effects, Mark, clause, phrase, qualifier
from rules.klaisus.effects.reading.phrases.nouns import WEAPON
from rules.klaisus.effects.reading.words import sentences, words

_BLAST = (
    Effect(Kind.LEAST_SHOTS, "3", when=When(enemy_least_models=6, enemy_most_models=10)),
    Effect(Kind.FULL_SHOTS, when=When(enemy_least_models=11)),
)


_TELLTALES = {
    ("blast",): {"6", "10", "3", "11", "minimum", "maximum"},
    ("plague", "weapon"): {"reroll", "wound", "1"},
    ("poisoned", "weapon"): {"wound", "4+", "vehicle", "6+"},
}
"""The words that any account of each rule has."""


def is_restated(name: tuple[str, ...], text: str) -> bool:
    """Whether a roster's rule of that name is, by its figures, the glossary's own."""
    if name not in _TELLTALES or len(text) > MAX_TEXT_LENGTH:
        return False
    return _TELLTALES[name] <= {word.stem for one in sentences(text) for word in words(one)}


def _poisoned(roll: int = 4) -> Effects:
    return (
        Effect(Kind.WOUNDS_ON, str(roll), when=When(enemy_lacks=("VEHICLE",))),
        Effect(Kind.WOUNDS_ON, "6", when=When(enemy_has=(("VEHICLE",),))),
    )


PHRASES = (
    phrase("named", "plague weapon", Effect(Kind.WOUND_REROLL, Reroll.ONES.value)),
    phrase("named", "(poisoned | poison) weapon [{roll}] | poisoned [{roll}]", _poisoned),
    phrase("named", "blast [weapon]", _BLAST),
    clause("[see | <weapon> is] <named>", Mark.ANCHORED, only=WEAPON),
    qualifier("ability ,", only=WEAPON),
    clause(
        "[<weapon> | <any_name>] replace [<bearer> 's] <any_name> [and has following profile]"
        " | model [armed | equipped] with <any_name> only",
        only=WEAPON,
    ),
)
