"""Lines of the log, drawn in Python because every tap draws a few dozen of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from html import escape

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from campaigns.battles.history import title_of
from rules.engine.game import Line
from rules.engine.questions import Shown
from rules.templatetags.ui import dice, die, icon

register = template.Library()
register.filter(title_of)

MAX_DICE_DRAWN = 8
MAX_LINES_UNFOLDED = 5


@register.simple_tag
def lines(told: Iterable[Line], reference: str) -> SafeString:
    """``reference`` is the address of the game's rules reference."""
    language = get_language()
    items = "".join(_item(line, reference, language) for line in told)
    return mark_safe(f'<ul class="lines">{items}</ul>')


@lru_cache(maxsize=1024)
def _item(line: Line, reference: str, language: str) -> str:
    """Kept, since a line stays on screen for several taps. The language only keys the cache."""
    text = f"<strong>{escape(line.text)}</strong>" if line.notable else escape(line.text)
    if line.dice:
        text += f" {_handful(line.dice)}"
    if line.rule:
        address, label = escape(f"{reference}#{line.rule}"), escape(_("Read the rule"))
        text += f' <a href="{address}" hx-boost="false" aria-label="{label}">{icon("info")}</a>'
    return f"<li>{text}</li>"


@register.simple_tag
def digest(told: Sequence[Line], reference: str, omit: str | None = None) -> SafeString:
    """A long action's outcomes and its last line, so that the next step stays in view.

    ``omit`` names a rule whose lines the page shows in a better way.
    """
    told = [line for line in told if line.rule != omit]
    if len(told) <= MAX_LINES_UNFOLDED:
        return lines(told, reference)
    gist = [*(line for line in told[:-1] if _matters(line)), told[-1]]
    return format_html(
        "{}<details><summary>{}</summary>{}</details>",
        lines(gist, reference),
        _("Every roll"),
        lines(told, reference),
    )


def _matters(line: Line) -> bool:
    """Whether the players act on it: who arrives, how far a charge goes, if a power works."""
    if line.notable or line.telling:
        return True
    return line.rule in (("charge", "psychic", "morale") if line.dice else ("reserves",))


def _handful(shown: Sequence[Shown]) -> str:
    """A big pool is sorted as at the table: each face once, highest first, with its number."""
    if len(shown) <= MAX_DICE_DRAWN:
        return dice(shown)
    heaps = sorted(Counter(shown).items(), key=lambda heap: -heap[0].face)
    drawn = "".join(f"<span>{die(one.die, one.face)}&times;{count}</span>" for one, count in heaps)
    return f'<span class="dice heaps">{drawn}</span>'
