"""Making and changing creations through their pages."""

from django.urls import reverse

from campaigns.library.sets import ContentSet, add_set
from rosters.models import Creation
from rules.crusade.content import Content
from tests.campaigns.writes.pages import post_fresh
from tests.rules.crusade.homemade import CARBINE, LURKER, WARY


def stock(member, *declarations):
    add_set(member, ContentSet(Content.of(declarations or (LURKER, CARBINE, WARY))))


def row(declared):
    return Creation.objects.get(code=declared.code)


def named(name):
    return Creation.objects.get(declared_data__name=name).declared


def copy(client, group, kind, source, **changes):
    return post_fresh(client, reverse("library:new", args=[group.pk, kind, source.code]), changes)


def edit(client, declared, **changes):
    return post_fresh(client, row(declared).get_absolute_url(), changes)
