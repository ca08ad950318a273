"""A group's own content, as the rules take it. ``BUILT_IN | content`` adds the built-in."""

from collections.abc import Collection

from rosters.models import Creation
from rules.crusade.content import Content
from rules.crusade.content.parts import with_parts


def content_of(group_id: int, *, archived: bool = False, without: Collection[str] = ()) -> Content:
    """What the group offers for new choices, with all that it depends on. One query.

    With ``archived``, also what earlier choices may name. ``without`` lists codes to leave out.
    """
    rows = Creation.objects.filter(group=group_id)
    return with_parts(
        row.declared for row in rows if (archived or not row.archived) and row.code not in without
    )
