from django.urls import reverse

from rosters.models import Group


def test_a_member_keeps_the_groups_tabs_on_the_rules_pages(player, signed_in):
    page = signed_in(player).get(reverse("rules:index"))
    assert reverse("squads:list", args=[player.group_id]) in page.text


def test_a_member_of_two_groups_goes_home_to_pick_one(player, signed_in):
    Group.objects.create(name="Other club").players.create(name="Ann", user=player.user)
    assert "/squads/" not in signed_in(player).get(reverse("rules:index")).text
