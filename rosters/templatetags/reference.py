from django import template

from rosters.library.contents import content_of
from rosters.models import Group
from rules.crusade.content.traits import weapon_traits
from rules.reference import REFERENCES
from rules.reference.crusade.own import own_part
from rules.reference.entries import Part, Reference

register = template.Library()
register.filter(weapon_traits)


@register.simple_tag(takes_context=True)
def parts_for_reader(context: template.Context, reference: Reference) -> list[Part]:
    """The reference's parts, then what each of the reader's groups has made for that game."""
    parts = list(reference.parts)
    for group in groups_with_creations(context) if reference is REFERENCES["crusade"] else ():
        parts.append(own_part(group.name, f"own-{group.pk}", content_of(group.pk)))
    return [part for part in parts if part.entries]


@register.simple_tag(takes_context=True)
def groups_with_creations(context: template.Context) -> list[Group]:
    """Those of the reader's groups that offer any."""
    user = context["user"]
    if not user.is_authenticated:
        return []
    groups = Group.objects.filter(players__user=user, players__archived=False)
    return list(groups.filter(creations__archived=False).distinct().order_by("name"))
