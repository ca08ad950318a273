"""A group remembers what it made of a text, for its next imports."""

import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from rosters.armies.rules import mappings
from rosters.models import RuleMapping
from rosters.versions import fingerprint
from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Rule
from tests.campaigns.crusade.table import filled, send
from tests.rosters.armies.rosters import as_json, gear, hero, roster, stats

TEXT = "Le canon ne manque jamais."
MAPPED = Rule(text=TEXT, effects=(Effect(Kind.AUTO_HIT),))
CARRIED_OUT = {"effect-kind": "auto-hit", "carried_out": [fingerprint(TEXT)]}


def file_of(name):
    return as_json(roster(hero(name, stats(name), gear(f"{name}'s gun", Abilities=TEXT))))


def upload(client, group, name):
    file = SimpleUploadedFile("list.json", file_of(name))
    client.post(reverse("armies:import", args=[group.pk]), {"roster": file})
    return group.army_drafts.first()


def gun_of(subject):
    subject.refresh_from_db()
    return subject.army.units[0].models[0].weapons[0].rule


def editor_of(draft):
    return reverse("armies:draft_rule", args=[draft.group_id, draft.key, "weapon-0-0-0"])


@pytest.fixture
def mapped(owner, group):
    draft = upload(owner, group, "First")
    assert TEXT in owner.get(draft.get_absolute_url()).text
    send(owner, editor_of(draft), CARRIED_OUT)
    assert gun_of(draft) == MAPPED


def test_another_members_import_gets_the_effects(mapped, organiser, signed_in, group):
    client = signed_in(organiser)
    draft = upload(client, group, "Second")
    assert gun_of(draft) == MAPPED
    assert "The group remembers effects" in client.get(draft.get_absolute_url()).text


def test_another_group_neither_gets_nor_forgets_them(mapped, outsider, signed_in):
    client = signed_in(outsider)
    assert not gun_of(upload(client, outsider.group, "Second")).applied
    client.post(reverse("armies:forget", args=[outsider.group_id, RuleMapping.objects.get().pk]))
    assert RuleMapping.objects.exists()


def test_the_command_uses_them_for_an_army_that_it_stores(mapped, group, player, tmp_path):
    (file := tmp_path / "list.json").write_bytes(file_of("Second"))
    call_command("import_army", file, "--json", player=player.name, stdout=(out := StringIO()))
    assert gun_of(group.armies.get(pk=json.loads(out.getvalue())["id"])) == MAPPED


def test_a_dry_run_shows_what_would_be_stored(mapped, tmp_path, monkeypatch):
    (file := tmp_path / "list.json").write_bytes(file_of("Second"))
    monkeypatch.setattr("campaigns.management.commands.import_army.live_database", lambda: None)
    call_command("import_army", file, "--json", "--dry-run", stdout=(out := StringIO()))
    assert [rule["applied"] for rule in json.loads(out.getvalue())["units"][0]["rules"]] == [True]


def test_the_review_says_when_they_name_what_the_roster_lacks(mapped, owner, group):
    mapping = group.rule_mappings.get()
    mapping.rule = Rule(text=TEXT, effects=(Effect(Kind.AUTO_HIT, when=When(has=(("ELF",),))),))
    mapping.save()
    draft = upload(owner, group, "Second")
    assert not gun_of(draft).effects
    assert "keywords that are missing here" in owner.get(draft.get_absolute_url()).text


def test_a_forgotten_text_is_left_to_the_grammar_again(mapped, owner, group):
    assert TEXT in owner.get(reverse("armies:mappings", args=[group.pk])).text
    owner.post(reverse("armies:forget", args=[group.pk, group.rule_mappings.get().pk]))
    assert not gun_of(upload(owner, group, "Second")).applied


@pytest.mark.parametrize("sent", [{}, CARRIED_OUT | {"remember": None}])
def test_nothing_is_remembered_without_a_change_or_without_the_tick(owner, group, sent):
    assert send(owner, editor_of(upload(owner, group, "First")), sent).status_code == 302
    assert not group.rule_mappings.exists()


def test_a_mapping_made_in_the_meantime_is_replaced_only_knowingly(owner, group):
    mine, theirs = upload(owner, group, "Mine"), upload(owner, group, "Theirs")
    data = filled(owner.get(editor_of(mine)), {"effect-kind": "ignores-cover"})
    send(owner, editor_of(theirs), CARRIED_OUT)
    assert "remember" not in filled(owner.get(editor_of(mine)))
    refused = owner.post(editor_of(mine), data)
    assert "already remembers other effects" in refused.text
    assert (gun_of(mine).effects, group.rule_mappings.get().rule.effects) == ((), MAPPED.effects)
    owner.post(editor_of(mine), filled(refused))
    assert group.rule_mappings.get().rule.effects == (Effect(Kind.IGNORES_COVER),)


def test_a_group_remembers_a_stated_number_of_texts(owner, group, monkeypatch):
    monkeypatch.setattr(mappings, "MAX_MAPPINGS", 0)
    page = send(owner, editor_of(upload(owner, group, "First")), CARRIED_OUT)
    assert "remembers 0 texts at most" in page.text


def test_they_are_deleted_with_the_group(mapped, group):
    group.delete()
    assert not RuleMapping.objects.exists()
