from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from rosters.models import Player
from rosters.prepared import prepared


def members(group_id, role, *, most=10):
    players = Player.objects.filter(group=group_id, role__gte=role, archived=False)
    return players.select_related("group", "user").order_by("pk")[:most]


def joined(group_id):
    return Player.objects.filter(group=group_id).values_list(
        "name", "user__date_joined", "archived"
    )


def test_it_gives_the_rows_of_the_queryset_for_each_set_of_arguments(group, player, referee):
    rows = prepared(members)
    for numbers, shape in [
        ((group.pk, player.role), {}),
        ((group.pk, referee.role), {}),
        ((group.pk, player.role), {"most": 1}),
        ((group.pk + 1, player.role), {}),
    ]:
        assert rows(*numbers, **shape) == list(members(*numbers, **shape))
    assert prepared(joined)(group.pk) == list(joined(group.pk))


def test_it_reads_afresh_with_its_relations_in_one_query(group, player, django_assert_num_queries):
    rows = prepared(members)
    rows(group.pk, player.role)[0].name = "Unsaved"
    group.name = "Renamed"
    group.save()
    with django_assert_num_queries(1):
        found = rows(group.pk, player.role)
        assert found[0].group.name == "Renamed"
        assert "Unsaved" not in [one.name for one in found]


@pytest.mark.django_db(transaction=True)
def test_each_thread_reads_through_its_own_connection(group, player):
    rows = prepared(members)

    def elsewhere():
        try:
            return rows(group.pk, player.role)
        finally:
            connection.close()

    here = rows(group.pk, player.role)
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(elsewhere).result() == here


def test_a_number_that_is_changed_on_its_way_to_the_filter_is_refused():
    rows = prepared(lambda number: Player.objects.filter(pk=number + 1))
    with pytest.raises(TypeError, match="untouched"):
        rows(1)
