"""What a group holds, for the pages that delete much of it at once."""

from rosters.models import Group
from rosters.versions import rows_fingerprint


def contents_of_group(group: Group) -> str:
    """Changes whenever anything of the group's, in any app, is added, changed or removed."""
    return rows_fingerprint(
        *(
            relation.field.model._default_manager.filter(**{relation.field.name: group})
            for relation in Group._meta.related_objects
        )
    )
