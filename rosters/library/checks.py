"""What a creation that arrives in a file must satisfy, besides its declaration's own checks."""

import unicodedata

from django.utils.translation import gettext as _

from rosters.models import Creation
from rosters.models.library import SORTS
from rules.crusade.content.parts import own_parts
from rules.engine.declared import Declared


def fault_of(declared: Declared) -> str:
    """Why no form could have made it, as a clause, or nothing."""
    if not declared.own or type(declared) not in SORTS.values():
        return _("“%(name)s” is not something that a group can create") % {"name": declared.code}
    words = declared.name + getattr(declared, "text", "")
    if not declared.name.strip() or any(unicodedata.category(c) in ("Cc", "Cs") for c in words):
        text = _("the name or the text of “%(name)s” is not one line of words")
        return text % {"name": declared.code}
    return ""


def check_stored(creation: Creation) -> None:
    """Raise ``ValueError`` unless it is sound, and holds the group's version of each part."""
    declared = creation.declared
    if fault := fault_of(declared):
        raise ValueError(fault)
    parts = {declared, *own_parts(declared)}
    rows = Creation.objects.filter(group=creation.group_id, code__in=[one.code for one in parts])
    if declared.code != creation.code or {row.declared for row in rows} != parts:
        raise ValueError(_("two different things have the same code"))
