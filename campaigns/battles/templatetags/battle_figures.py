"""Figures to tap, drawn in Python because every tap draws a few dozen of them."""

from collections.abc import Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.battles.crusade.forces import Tile
from rules.templatetags.ui import icon

register = template.Library()


@register.simple_tag
def marks(tile: Tile) -> SafeString:
    drawn = "".join(f"<span>{icon(name)}{escape(word)}</span>" for name, word in tile.marks)
    return mark_safe(f'<small class="marks">{drawn}</small>' if drawn else "")


@register.simple_tag
def figures(tiles: Iterable[Tile], movable: bool = True) -> SafeString:
    move, items = _("Move %(figure)s"), []
    face = icon("move") + escape(pgettext("figure button", "Move"))
    for tile in tiles:
        body = f"<b>{escape(tile.label)}</b>"
        if tile.detail:
            body += f" <small>{escape(tile.detail)}</small>"
        body += marks(tile)
        body = f'<a href="{escape(tile.link)}">{body}</a>' if tile.link else f"<div>{body}</div>"
        if tile.move and movable:
            body += (
                f'<button type="submit" form="tap" name="command" value="{escape(tile.move)}" '
                f'aria-label="{escape(move % {"figure": tile.label})}">{face}</button>'
            )
        items.append(f'<li class="spent">{body}</li>' if tile.spent else f"<li>{body}</li>")
    return mark_safe(f'<ul class="tiles figures">{"".join(items)}</ul>' if items else "")
