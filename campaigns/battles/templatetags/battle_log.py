"""What the templates need in order to show a battle's log."""

from collections import Counter
from collections.abc import Sequence

from django import template

from campaigns.battles.history import title_of
from rules.engine.game import Line
from rules.engine.questions import Shown

register = template.Library()
register.filter(title_of)

MAX_LINES_UNFOLDED = 5
MAX_CHARACTERS_UNFOLDED = 280


@register.inclusion_tag("battles/parts/digest.html")
def digest(told: Sequence[Line], reference: str, omit: str | None = None) -> dict[str, object]:
    """A long action's outcomes and its last line, so that the next step stays in view.

    ``omit`` names a rule whose lines the page shows in a better way.
    """
    lines = [line for line in told if line.rule != omit]
    wordy = sum(len(line.text) for line in lines) > MAX_CHARACTERS_UNFOLDED
    gist = [*filter(_matters, lines[:-1]), *lines[-1:]]
    if len(lines) <= MAX_LINES_UNFOLDED and not (wordy and gist != lines):
        gist = []
    return {"lines": lines, "gist": gist, "reference": reference}


def _matters(line: Line) -> bool:
    """Whether the players act on it: who arrives, how far a charge goes, if a power works."""
    if line.notable or line.telling:
        return True
    return line.rule in (("charge", "psychic", "morale") if line.dice else ("reserves",))


@register.filter
def heaps(shown: Sequence[Shown]) -> list[tuple[Shown, int]]:
    """A big pool is sorted as at the table: each face once, highest first, with its number."""
    return sorted(Counter(shown).items(), key=lambda heap: -heap[0].face)
