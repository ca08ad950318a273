"""A group writes, changes, archives and deletes its creations."""

from html import unescape

import pytest
from django.urls import reverse

from campaigns.library import writes
from campaigns.library.example import example_set
from campaigns.library.kinds import KINDS, kind_of
from campaigns.library.sets import add_set
from rosters.library.contents import content_of
from rosters.models import Creation
from rosters.models.library import MAX_OFFERED
from rosters.squads import careers
from rosters.versions import RefusedError
from rules.crusade.arcs import Arc
from rules.crusade.content import BUILT_IN, profiles, skills, weapons
from rules.crusade.content import effects as fx
from rules.crusade.content.chapters import BLOOD_ANGELS, Emblem
from rules.crusade.content.races import Family
from rules.crusade.dice import pool
from tests.campaigns.library.shelf import copy, edit, named, row, stock
from tests.campaigns.writes.pages import form_of
from tests.routes import assert_guarded, query_counts
from tests.rules.crusade.homemade import CARBINE, LURKER, SPIT, VERMIN, WARY


def comparable(declared):
    fields = declared.fields() | {"code": "", "name": "", "text": ""}
    lists = ("effects", "equipment", "orders")
    return {name: sorted(map(repr, one)) if name in lists else one for name, one in fields.items()}


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_an_untouched_copy_of_anything_built_in_does_what_it_does(kind, author, group):
    for source in kind.among(BUILT_IN):
        assert copy(author, group, kind.slug, source).status_code == 302
        assert comparable(named(f"{source.label} (copy)")) == comparable(source)


def test_saving_an_untouched_form_changes_nothing(author, player, group):
    twice = WARY.replace(
        effects=(fx.ArcCountsAs(Arc.SIDE, Arc.FRONT), fx.ArcCountsAs(Arc.REAR, Arc.SIDE))
    )
    stock(player, twice, CARBINE, *example_set().content)
    for declared in content_of(group.pk):
        assert edit(author, declared).status_code == 302
        assert comparable(row(declared).declared) == comparable(declared)


def test_a_chapter_takes_its_colours_emblem_and_cards(author, group):
    cards = {"equipment-targeter-2": [], "equipment-medi-kit-1": "on", "order-fire-1": []}
    livery = {"colour": "#2E6B34", "trim": "#ffffff", "emblem": "moon"}
    copy(author, group, "chapter", BLOOD_ANGELS, name="100% <Moss>", **livery, **cards)
    made = named("100% <Moss>")
    assert (made.colour, made.emblem, len(made.orders)) == ("#2e6b34", Emblem.MOON, 3)
    assert [card.code for card in made.equipment].count("targeter") == 1
    assert BUILT_IN.card("medi-kit") in made.equipment
    assert "100% &lt;Moss&gt;" in author.get(reverse("library:index", args=[group.pk])).text


def test_a_double_tap_makes_one_alien_and_one_new_race(author, group):
    typed = {"name": "Grub", "race": "", "new_race": "Worms", "family": "chaos", "in_box": "5"}
    address = reverse("library:new", args=[group.pk, "alien", "ork"])
    sent = form_of(author.get(address), address) | typed
    assert [author.post(address, sent).status_code for _ in range(2)] == [302, 302]
    content = content_of(group.pk)
    assert (content.races, content.aliens) == ((named("Worms"),), (named("Grub"),))
    assert (named("Grub").race.family, named("Grub").in_box) == (Family.CHAOS, 5)


def test_a_skill_without_words_is_described_by_its_effects(author, group):
    ticks = {"dodges-face": "2", "keeps-rear-armour": [], "move-at-least-squares": ""}
    copy(author, group, "skill", skills.LIGHTNING_REFLEXES, name="Nimble", **ticks)
    assert named("Nimble").effects == (fx.Dodges(face=2),)
    assert named("Nimble").description.startswith("When wounded, 2 or more")


def test_a_skill_may_be_words_alone(author, group):
    unticked = {"returns-fire": [], "wounds-on-tie": []}
    copy(author, group, "skill", skills.COUNTER_ATTACK, name="Lucky", text="A\r\nb", **unticked)
    assert (named("Lucky").effects, named("Lucky").description) == ((), "A b")


SEVEN = dict.fromkeys(
    ("rerolls-shot", "rerolls-attack", "returns-fire", "wounds-on-tie", "moves-unseen"), "on"
)
NO_DICE = {"extra-melee-dice": "on", "extra-melee-dice-white": "0"}


@pytest.mark.parametrize(
    ("source", "typed", "why"),
    [
        (weapons.BOLTER, {"red": "5"}, "1 to 6 dice"),
        (weapons.BOLTER, {"white": "0"}, "1 to 6 dice"),
        (weapons.BOLTER, {"pattern": ["beam"]}, "hits one target"),
        (weapons.BOLTER, {"name": "fulgurant"}, "already exists"),
        (profiles.ORK, {"move": "13"}, "less than or equal to 12"),
        (profiles.ORK, {"in_box": "0"}, "greater than or equal to 1"),
        (profiles.ORK, {"race": ""}, "Name the new race"),
        (profiles.ORK, {"loses_weapons": ["on"]}, "no mounted weapon"),
        (profiles.CHAOS_HEAVY_MARINE, {"mounts": "3"}, "at most 3 heavy weapons"),
        (BLOOD_ANGELS, {"colour": "green"}, "such as #2e6b34"),
        (BLOOD_ANGELS, {"equipment-medi-kit-1": ["on"]}, "8 equipment cards, and 9"),
        (BLOOD_ANGELS, {"order-by-sections-1": ["on"]}, "4 order cards, and 5"),
        (skills.CALM, {name: [on] for name, on in SEVEN.items()}, "6 effects, and 7"),
        (skills.CAUTIOUS, {"arc-counts-as-counts_as": "rear"}, "nearer the front"),
        (skills.CALM, NO_DICE | {"extra-melee-dice": ["on"]}, "would change nothing"),
        (skills.CALM, {"aims-after-moving-short_by": "9"}, "less than or equal to 6"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_what_was_typed(source, typed, why, author, group):
    typed = {"name": "Typed"} | typed
    answer = copy(author, group, kind_of(source).slug, source, **typed)
    assert why in unescape(answer.text)
    assert form_of(answer, answer.request["PATH_INFO"]).items() >= typed.items()
    assert not Creation.objects.exists()


def test_editing_a_weapon_updates_all_that_holds_it(author, player):
    rifle = CARBINE.replace(code="own-rifle", name="Rifle", targeted_as=None)
    scoped = CARBINE.replace(targeted_as=rifle)
    stock(player, LURKER.replace(gun=scoped))
    edit(author, rifle, name="Long rifle", red="2")
    now = row(rifle).declared
    assert (now.name, now.dice) == ("Long rifle", pool(red=2, white=3))
    assert row(LURKER).declared.gun.targeted_as is row(scoped).declared.targeted_as is now
    assert "“Carbine” could no longer" in edit(author, rifle, targeted_as="bolter").text
    assert row(rifle).declared is now


def test_an_archived_weapon_stays_with_its_bearer_and_is_offered_to_no_other(author, player, group):
    stock(player)
    writes.set_archived(row(SPIT), True)
    assert edit(author, LURKER, move="7").status_code == 302
    assert row(LURKER).declared.gun is SPIT
    writes.set_archived(row(LURKER), True)
    assert "no longer offered" in copy(author, group, "alien", profiles.ORK, gun=SPIT.code).text
    assert set(content_of(group.pk)) == {VERMIN, CARBINE, WARY}


def test_what_is_in_use_cannot_be_deleted(player):
    chapter = BLOOD_ANGELS.replace(code="own-red", name="Reds")
    stock(player, LURKER, chapter)
    careers.create_squad(player, "Vigil", chapter)
    for declared, user in ((SPIT, "Lurker"), (VERMIN, "Lurker"), (chapter, "Vigil")):
        with pytest.raises(RefusedError, match=f"“{user}” uses it"):
            writes.delete_creation(row(declared))
    for declared in (LURKER, SPIT, VERMIN):
        writes.delete_creation(row(declared))
    assert Creation.objects.get().declared is chapter


def test_archiving_makes_room_under_the_limit(player):
    stock(player, *(WARY.replace(code=f"own-{n}", name=f"S{n}") for n in range(MAX_OFFERED)))
    with pytest.raises(RefusedError, match="can have 100"):
        writes.add_creation(player, WARY)
    first = Creation.objects.first()
    writes.set_archived(first, True)
    writes.add_creation(player, WARY)
    with pytest.raises(RefusedError, match="can have 100"):
        writes.set_archived(first, False)


def test_only_its_author_or_a_referee_changes_one(group, player, referee, add_member, signed_in):
    stock(player)
    other = signed_in(add_member(group, "Other"))
    for route in ("edit", "archive", "delete"):
        assert other.post(reverse(f"library:{route}", args=[row(WARY).pk])).status_code == 403
    assert copy(other, group, "skill", WARY).status_code == 302
    assert edit(signed_in(referee), WARY, name="Warier").status_code == 302


@pytest.mark.parametrize(
    ("route", "more", "methods"),
    [
        ("index", [], "get"),
        ("preview", [], "get"),
        ("export", [], "get"),
        ("import", [], "get post"),
        ("example", [], "post"),
        ("sources", ["alien"], "get"),
        ("new", ["alien", "ork"], "get post"),
        ("edit", None, "get post"),
        ("archive", None, "post"),
        ("delete", None, "get post"),
        ("odds", [], "get"),
    ],
)
def test_outsiders_find_nothing(route, more, methods, client, author, player, outsider, signed_in):
    stock(player)
    assert_guarded(
        lambda pk: reverse(f"library:{route}", args=[pk, *(more or [])]),
        row(WARY).pk if more is None else player.group_id,
        methods,
        nobody=client,
        stranger=signed_in(outsider),
        boss=author,
    )


def test_queries_do_not_grow_with_the_library(author, player, group):
    stock(player)
    pages = [reverse("library:index", args=[group.pk]), row(LURKER).get_absolute_url()]
    few = query_counts(author, pages)
    add_set(player, example_set())
    assert query_counts(author, pages) == few
    assert max(few.values()) <= 12


SCOUT = profiles.HEAVY_MARINE.replace(code="own-scout", name="Scout")


def test_an_edit_of_what_was_deleted_meanwhile_can_be_put_back(author, player, group):
    stock(player, SCOUT)
    address = row(SCOUT).get_absolute_url()
    sent = form_of(author.get(address), address) | {"move": "9"}
    writes.delete_creation(row(SCOUT))
    page = author.post(address, sent)
    assert "Somebody deleted it" in page.text
    assert not Creation.objects.exists()
    anew = page.context["action"]
    author.post(anew, form_of(page, anew))
    assert comparable(named("Scout")) == comparable(SCOUT.replace(move=9))


def test_a_copy_of_what_was_deleted_meanwhile_keeps_its_place_in_a_squad(author, player, group):
    stock(player, SCOUT)
    address = reverse("library:new", args=[group.pk, "marine", SCOUT.code])
    sent = form_of(author.get(address), address) | {"name": "Gunner"}
    writes.delete_creation(row(SCOUT))
    author.post(address, sent)
    assert named("Gunner").heavy_bearer


def test_a_skill_can_start_with_no_effect(author, group):
    first, *_others = author.get(reverse("library:sources", args=[group.pk, "skill"])).context[
        "sources"
    ]
    assert "Tick an effect, or say" in copy(author, group, "skill", first).text
    copy(author, group, "skill", first, name="Shout", text="He shouts.")
    assert (named("Shout").effects, named("Shout").text) == ((), "He shouts.")


def test_the_list_says_whom_a_weapon_hits(author, player, group):
    stock(player, *example_set().content)
    assert "row, column or diagonal" in author.get(reverse("library:index", args=[group.pk])).text
