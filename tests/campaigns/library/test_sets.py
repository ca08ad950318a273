"""A set passes from one group to another, and a group's file carries its creations."""

import json
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import translation

from campaigns.archive.errors import DamagedError
from campaigns.library import writes
from campaigns.library.example import example_set
from campaigns.library.files import SET_FILE, read_set
from campaigns.library.sets import ContentSet, add_set, set_of
from rosters.library.contents import content_of
from rosters.models import Creation
from rules.crusade.content import Content
from rules.crusade.dice import pool
from tests.archives import editable, imported
from tests.campaigns.library.shelf import named, row, stock
from tests.campaigns.writes.pages import stored
from tests.rules.crusade.homemade import CARBINE, HOMEMADE, LURKER, SPIT, WARY


def upload(client, group, content):
    address = reverse("library:import", args=[group.pk])
    return client.post(address, {"file": SimpleUploadedFile("set.json", content)}, follow=True)


def changed(change):
    document = json.loads(SET_FILE.write(example_set()))
    change(document["set"])
    return json.dumps(document).encode()


def test_a_set_arrives_whole_and_only_once(author, group, outsider, signed_in):
    for _ in range(2):
        author.post(reverse("library:example", args=[group.pk]))
    file = author.get(reverse("library:export", args=[group.pk])).content
    other = signed_in(outsider)
    assert "10 creations were added" in upload(other, outsider.group, file).text
    assert set_of(outsider) == read_set(file)
    assert set(example_set().content) < set(set_of(outsider).content)
    assert set_of(outsider).books == example_set().books
    before = stored()
    assert "Nothing was added" in upload(other, outsider.group, file).text
    assert stored() == before


def test_the_example_is_in_the_language_of_whoever_adds_it(player):
    with translation.override("fr"):
        add_set(player, example_set())
    assert named("Mère de rouille").gun.label == "Crachat corrosif"


def test_a_clash_of_codes_or_names_changes_nothing_that_the_group_has(player):
    stock(player)
    stronger = SPIT.replace(dice=pool(red=3))
    bolter = CARBINE.replace(code="own-other", name="Bolter")
    theirs = ContentSet(Content.of((LURKER.replace(gun=stronger), bolter, WARY)))
    added = {one.added_as for one in add_set(player, theirs)}
    assert added == {"", "100% acid (2)", "Lurker (2)", "Bolter (2)"}
    assert row(LURKER).declared is LURKER
    assert named("Lurker (2)").gun is named("100% acid (2)")
    assert named("Lurker (2)").race is LURKER.race
    assert not any(one.added_as for one in add_set(player, theirs))


def test_a_set_lacks_the_secondaries_that_its_exporter_may_not_read(player, referee):
    add_set(referee, example_set())
    assert [entry.secondary for entry in set_of(player).books[0].entries] == ["", ""]
    assert not any(one.added_as for one in add_set(player, set_of(player)))


def first(sort, **values):
    return changed(lambda given: given["content"][sort][0].update(values))


MANY = [WARY.replace(code=f"own-{n}", name=f"S{n}") for n in range(301)]
REFUSALS = {
    "is empty": b" ",
    "set is empty": SET_FILE.write(ContentSet()),
    "not a set": b'{"format": "honour-roll-crusade-mission"}',
    "newer Honour Roll": b'{"format": "honour-roll-crusade-set", "version": 2}',
    "breaks at line 1": b'{"format": ',
    "limit is 4000 kB": b" " * 4_000_001,
    "nested too deeply": b"[" * 20 + b"]" * 20,
    "at most 300 creations": SET_FILE.write(ContentSet(Content.of(MANY))),
    "can have 100": SET_FILE.write(ContentSet(Content.of(MANY[:101]))),
    "“content.profiles[0].move” cannot hold": first("profiles", move=99),
    "“content.weapons[0].range” is unknown": first("weapons", range=3),
    "not one line of words": first("skills", name="A\0"),
    "same code": changed(lambda given: given["content"]["profiles"][2]["race"].update(name="B")),
    "“ork” is not something": changed(lambda given: given["content"]["profiles"].append("ork")),
    "“own-spare” is not something": SET_FILE.write(ContentSet(HOMEMADE)),
    "“titel” is unknown": changed(lambda given: given["books"][0]["entries"][0].update(titel="")),
    "A title is one line": changed(lambda given: given["books"][0].update(name="")),
}


@pytest.mark.parametrize("why", REFUSALS)
def test_a_bad_file_is_refused_with_its_cause_and_adds_nothing(why, author, group):
    before = stored()
    assert why in unescape(upload(author, group, REFUSALS[why]).text)
    assert stored() == before


def test_a_groups_file_carries_its_creations_and_its_deletion_takes_them(group, organiser):
    stock(organiser)
    writes.set_archived(row(WARY), True)
    imported(editable(group))
    copy = type(group).objects.latest("pk")
    assert content_of(copy.pk) == content_of(group.pk)
    assert WARY in content_of(copy.pk, archived=True)
    group.delete()
    assert {one.group_id for one in Creation.objects.all()} == {copy.pk}


@pytest.mark.parametrize("damage", [{"name": "Other"}, {"shots": 9}, {"code": "own-other"}])
def test_a_groups_file_with_a_damaged_creation_is_refused(damage, group, organiser):
    stock(organiser)
    data = editable(group)
    next(one for one in data["creations"] if one["code"] == SPIT.code)["declared"] |= damage
    with pytest.raises(DamagedError, match="creations"):
        imported(data)
