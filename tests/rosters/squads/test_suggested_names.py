from django.urls import reverse

from rosters.squads import careers
from rules.crusade.cards import Chapter


def test_a_new_squad_is_offered_no_name_that_serves_in_the_group(player, signed_in):
    squads = [careers.create_squad(player, f"Squad {n}", Chapter.ULTRAMARINES) for n in range(8)]
    serving = {marine.name for squad in squads for marine in careers.career(squad).members}
    page = signed_in(player).get(reverse("squads:create", args=[player.group_id]))
    offered = {field.value() for field in page.context["start_form"].name_fields}
    assert len(offered - serving) == 5
