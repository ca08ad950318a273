"""The odds calculator with a group's creations."""

from fractions import Fraction

from django.urls import reverse

from tests.campaigns.library.shelf import stock
from tests.rules.crusade.homemade import LURKER, WARY

ATTACK = {"attacker": LURKER.code, "target": "marine", "arc": "side"}


def chance(page):
    return page.context["headline"][0].exact


def test_members_get_the_odds_of_their_own_figures_weapons_and_skills(author, player, group):
    stock(player)
    address = reverse("library:odds", args=[group.pk])
    assert chance(author.get(address, ATTACK)) == Fraction(77, 216)
    wary = author.get(address, ATTACK | {"target_skill": WARY.code})
    assert chance(wary) == Fraction(77, 216) * Fraction(4, 6)
    assert "Wary: a wound is dodged on 2+" in wary.text
    assert f'hx-get="{address}"' in wary.text


def test_the_public_page_leads_only_members_there(author, client, player, group):
    stock(player)
    public, address = reverse("rules:odds"), reverse("library:odds", args=[group.pk])
    assert address in author.get(public).text
    refused = client.get(public, ATTACK)
    assert "attacker" in refused.context["form"].errors
    assert address not in refused.text
    assert LURKER.name not in refused.text
