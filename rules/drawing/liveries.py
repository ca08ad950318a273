"""How each side looks, so that no two of a battle or a campaign look alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

from rules.crusade.content.chapters import Chapter, Emblem
from rules.crusade.lineup import ALIEN, Muster
from rules.drawing import colours

_SPARE_COLOURS = (
    "#0f7d72", "#e9772b", "#202020", "#7fc4ee", "#8fd14f", "#f29cc4", "#6b4a1e",
    "#8a8a8a", "#e8b617", "#b3202a", "#2456b3",
)  # fmt: skip


@dataclass(frozen=True)
class Livery:
    """In a template it prints as the CSS classes that set ``--side`` and ``--on-side``."""

    colour: str
    trim: str
    emblem: Emblem | None
    """None for the aliens."""
    number: int = 1
    """Among the squads that share its emblem. It is shown from 2."""
    place: int = 0
    """Among all the squads, from 0."""

    @classmethod
    def of(cls, chapter: Chapter) -> Self:
        """That of a squad seen by itself."""
        return cls(chapter.colour, chapter.trim, chapter.emblem)

    @cached_property
    def ink(self) -> str:
        """For words on its colour."""
        return colours.ink_on(self.colour)

    @cached_property
    def detail(self) -> str:
        """For drawings on its colour: the trim, shaded if it would not show."""
        return colours.readable_on(self.colour, self.trim)

    @cached_property
    def line(self) -> str:
        """For a chart's lines and bars."""
        return colours.mid_tone(self.colour)

    @cached_property
    def classes(self) -> str:
        """One for each digit of the colour: see ``static/site/liveries.css``."""
        digits = zip(("rr", "r", "gg", "g", "bb", "b"), self.colour[1:], strict=True)
        names = [f"{place}-{digit}" for place, digit in digits]
        return " ".join(["livery", *names, *(["pale"] if self.ink == colours.BLACK else [])])

    def __str__(self) -> str:
        return self.classes


ALIENS = Livery("#63388f", colours.WHITE, None)


def of_muster(muster: Muster) -> dict[str, Livery]:
    return told_apart({lineup.key: Livery.of(lineup.chapter) for lineup in muster.squads})


def told_apart(squads: Mapping[str, Livery]) -> dict[str, Livery]:
    """What these squads and the aliens wear together. No two have the same emblem and number.

    A squad whose colour is near the aliens' or an earlier squad's wears a spare one.
    The order is that of the keys, so a change of turn order or of standing changes no livery.
    """
    keys = sorted(squads)
    worn = _told_apart(tuple(squads[key] for key in keys))
    return dict(zip(keys, worn, strict=True)) | {ALIEN: ALIENS}


@lru_cache(maxsize=256)
def _told_apart(usual: tuple[Livery, ...]) -> tuple[Livery, ...]:
    taken, kept = [ALIENS.colour], set()
    for place, livery in enumerate(usual):
        if _is_free(livery.colour, taken):
            taken.append(livery.colour)
            kept.add(place)
    worn: list[Livery] = []
    for place, own in enumerate(usual):
        livery = own if place in kept else _repainted(own, taken)
        taken.append(livery.colour)
        number = 1 + sum(other.emblem is livery.emblem for other in worn)
        worn.append(replace(livery, number=number, place=place))
    return tuple(worn)


def _is_free(colour: str, taken: Iterable[str]) -> bool:
    return not any(colours.near(colour, other) for other in taken)


def _repainted(livery: Livery, taken: Sequence[str]) -> Livery:
    """In the most distinct spare colour. On a small piece, reversed colours would look the same."""
    spare = max(_SPARE_COLOURS, key=lambda one: min(colours.distance(one, each) for each in taken))
    return replace(livery, colour=spare, trim=livery.colour)
