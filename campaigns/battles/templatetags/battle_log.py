"""Lines of the log, drawn in Python because every tap draws a few dozen of them."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from rules.engine.game import Line
from rules.templatetags.ui import dice, icon

register = template.Library()


@register.simple_tag
def lines(told: Iterable[Line], reference: str) -> SafeString:
    """``reference`` is the address of the game's rules reference."""
    label = escape(_("Read the rule"))
    items = []
    for line in told:
        text = f"<strong>{escape(line.text)}</strong>" if line.notable else escape(line.text)
        if line.dice:
            text += f" {dice(line.dice)}"
        if line.rule:
            address = escape(f"{reference}#{line.rule}")
            text += f' <a href="{address}" hx-boost="false" aria-label="{label}">{icon("info")}</a>'
        items.append(f"<li>{text}</li>")
    return mark_safe(f'<ul class="lines">{"".join(items)}</ul>')
