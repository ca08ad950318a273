"""What a group holds, for the pages that delete much of it at once."""

from rosters.models import Group
from rosters.versions import rows_fingerprint


def contents_of_group(group: Group) -> str:
    """A fingerprint that changes whenever anything of the group's, in any app, does."""
    return rows_fingerprint(
        *(
            relation.field.model._default_manager.filter(**{relation.field.name: group})
            for relation in Group._meta.related_objects
        )
    )
