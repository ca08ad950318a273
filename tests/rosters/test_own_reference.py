import pytest

from rosters.models import Creation
from tests.rules.crusade.homemade import LURKER, SPIT, WARDENS, WARY


@pytest.fixture(autouse=True)
def creations(group):
    for declared in (LURKER, WARY.replace(name="<Wary>"), WARDENS):
        Creation.objects.create(group=group, declared=declared)


def test_a_member_finds_the_groups_own_content_in_the_reference(player, signed_in):
    page = signed_in(player).get("/rules/crusade/").text
    for words in (LURKER.name, SPIT.name, "&lt;Wary&gt;", WARY.text, WARDENS.name, WARDENS.colour):
        assert words in page


def test_nobody_else_does(client, outsider, player, signed_in):
    player.archived = True
    player.save()
    for reader in (client, signed_in(outsider), signed_in(player)):
        assert LURKER.name not in reader.get("/rules/crusade/").text


def test_it_leaves_out_what_is_archived_and_the_other_game(player, signed_in):
    Creation.objects.filter(code=LURKER.code).update(archived=True)
    assert LURKER.name not in signed_in(player).get("/rules/crusade/").text
    assert WARDENS.name not in signed_in(player).get("/rules/klaisus/").text
