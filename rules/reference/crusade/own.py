"""A group's own content, as a part of the reference."""

from functools import partial

from django.utils.translation import gettext as _

from rules.crusade.content import Content
from rules.reference.crusade import tables
from rules.reference.entries import Entry, Part


def own_part(group: str, anchor: str, content: Content) -> Part:
    """An entry for each sort that it has. Their ids begin with ``anchor``."""
    sorts = (
        ("chapters", _("Chapters"), tables.chapters),
        ("figures", _("Profiles"), tables.figures),
        ("weapons", _("Weapons"), tables.weapons_in_full),
        ("skills", _("Veteran skills"), tables.skills),
        ("equipment", _("Equipment"), tables.equipment),
        ("orders", _("Orders"), tables.orders),
    )
    entries = [
        Entry(f"{anchor}-{name}", title, (), items=partial(items, content))
        for name, title, items in sorts
        if items(content)
    ]
    return Part(_("Made by %(group)s") % {"group": group}, entries)
