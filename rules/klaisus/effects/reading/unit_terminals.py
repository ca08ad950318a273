"""The symbols of abilities that are read from the words themselves: models, wargear and colour."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from rules.klaisus.effects.effect import When
from rules.klaisus.effects.reading.context import Context
from rules.klaisus.effects.reading.meanings import Mark, meaning
from rules.klaisus.effects.reading.words import Word, stems

_LONGEST_NAME = 8
_LONGEST_COLOUR = 12
_NEVER_COLOUR = frozenset(
    stems(
        "if unless only must not no never but except or when while until after before once each"
        " within wholly more less than first second last round turn phase roll enemy friendly"
        " another other embarked transport edge zone wound charge shoot attack fight reroll add"
        " subtract destroyed slain instead also"
    )
)


class UnitTerminals:
    """``model_name``, ``item`` and ``bolt_weapon`` give a ``Meaning``.

    ``colour`` is a few words with none that could state a rule, such as where a unit hides.
    ``known_bolt`` is the word "bolt", if every such weapon is known by its name.
    ``bullet`` begins an item of a list.
    """

    SYMBOLS = frozenset({"model_name", "item", "bolt_weapon", "known_bolt", "colour", "bullet"})

    def __init__(self, context: Context) -> None:
        self.models, self.items = _run_together(context.models), _run_together(context.items)
        self.bolt_weapons = context.bolt_weapons
        self.may_have_bolt_relics = context.may_have_bolt_relics
        self.known = {word for name in (*context.models, *context.items) for word in stems(name)}

    def match(
        self, symbol: str, words: Sequence[Word], start: int
    ) -> Iterator[tuple[int, Hashable]]:
        if symbol == "model_name":
            for end, models in _named(self.models, words, start):
                yield end, meaning((When(models=models), Mark.ANCHORED))
        elif symbol == "item":
            for end, models in _named(self.items, words, start):
                yield end, meaning(When(models=models))
        elif symbol == "bolt_weapon":
            if self.bolt_weapons is not None and words[start].stem == "bolt":
                # In a roster that has none, the word itself names no weapon, as it should.
                yield start + 1, meaning(When(weapons=self.bolt_weapons or (words[start].written,)))
        elif symbol == "known_bolt":
            if words[start].stem == "bolt" and not self.may_have_bolt_relics:
                yield start + 1, True
        elif symbol == "bullet":
            if words[start].stem in ("•", "·", "1", "2", "3"):
                yield start + 1, True
        else:
            for end, word in enumerate(words[start : start + _LONGEST_COLOUR], start + 1):
                if word.stem in _NEVER_COLOUR or not word.stem.replace("'", "").isalpha():
                    return
                yield end, True


def _run_together(names: Mapping[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
    """Rosters write both "storm shield" and "stormshield"."""
    return {"".join(stems(name)): models for name, models in names.items()}


def _named(
    names: Mapping[str, tuple[str, ...]], words: Sequence[Word], start: int
) -> Iterator[tuple[int, tuple[str, ...]]]:
    run = ""
    for end, word in enumerate(words[start : start + _LONGEST_NAME], start + 1):
        run += word.stem
        if run in names:
            yield end, names[run]
