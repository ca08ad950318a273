"""Units to tap, drawn in Python because every tap draws a few dozen of them."""

from collections.abc import Container, Iterable
from html import escape

from django import template
from django.utils.safestring import SafeString, mark_safe

from campaigns.battles.klaisus.forces import Button, Row
from rules.templatetags.ui import icon

register = template.Library()


@register.simple_tag
def units(rows: Iterable[Row], barred: Container[str] = ()) -> SafeString:
    items = []
    for row in rows:
        body = f"<b>{escape(row.name)}</b> <small>{escape(row.detail)}</small>"
        if row.emblem:
            body = f'<span class="emblem" aria-hidden="true">{row.emblem}</span>{body}'
        if row.marks:
            marks = (f"<span>{icon(name)}{escape(word)}</span>" for name, word in row.marks)
            body += f'<small class="marks">{"".join(marks)}</small>'
        body = f'<a href="{escape(row.link)}">{body}</a>' if row.link else f"<div>{body}</div>"
        if row.side not in barred:
            body += "".join(_button(button, row.name) for button in row.buttons)
        items.append(f'<li class="{row.side}{" spent" if row.spent else ""}">{body}</li>')
    return mark_safe(f'<ul class="units">{"".join(items)}</ul>' if items else "")


@register.simple_tag
def buttons(offered: Iterable[Button]) -> SafeString:
    drawn = "".join(map(_button, offered))
    return mark_safe(f'<div class="tiles">{drawn}</div>' if drawn else "")


def _button(button: Button, about: str = "") -> str:
    face = escape(button.label)
    if about:
        face += f' <span class="visually-hidden">{escape(about)}</span>'
    if button.note:
        face += f" <small>{escape(button.note)}</small>"
    look = f'class="button act {button.look}"'
    if button.link:
        return f'<a {look} href="{escape(button.link)}">{face}</a>'
    return (
        f'<button {look} type="submit" form="tap" name="command" '
        f'value="{escape(button.command)}">{face}</button>'
    )
