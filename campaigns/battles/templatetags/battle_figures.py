"""Figures to tap, drawn in Python because every tap draws a few dozen of them."""

from collections.abc import Iterable
from functools import lru_cache
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language, pgettext
from django.utils.translation import gettext as _

from campaigns.battles.crusade.forces import Tile
from rules.templatetags.ui import icon

register = template.Library()


@register.simple_tag
def marks(tile: Tile) -> SafeString:
    drawn = "".join(f"<span>{icon(name)}{escape(word)}</span>" for name, word in tile.marks)
    return mark_safe(f'<small class="marks">{drawn}</small>' if drawn else "")


@register.simple_tag
def figures(tiles: Iterable[Tile], movable: bool = True) -> SafeString:
    language = get_language()
    items = "".join(_item(tile, bool(movable), language) for tile in tiles)
    return mark_safe(f'<ul class="tiles figures">{items}</ul>' if items else "")


@lru_cache(maxsize=1024)
def _item(tile: Tile, movable: bool, language: str) -> str:
    """The language is the active one, and only keys the cache."""
    body = f"<b>{escape(tile.label)}</b>"
    if tile.detail:
        body += f" <small>{escape(tile.detail)}</small>"
    body += marks(tile)
    body = f'<a href="{escape(tile.link)}">{body}</a>' if tile.link else f"<div>{body}</div>"
    if tile.move and movable:
        label = _("Move %(figure)s") % {"figure": tile.label}
        face = icon("move") + escape(pgettext("figure button", "Move"))
        body += (
            f'<button type="submit" form="tap" name="command" value="{escape(tile.move)}" '
            f'aria-label="{escape(label)}">{face}</button>'
        )
    return f'<li class="spent">{body}</li>' if tile.spent else f"<li>{body}</li>"
