"""An effect that goes to another unit, army or text is tied to its models and keywords anew."""

from msgspec.structs import replace

from rosters.armies.rules.bindings import for_models
from rosters.armies.rules.places import Entry, Place, Sort
from rosters.armies.rules.rewording import reminded, reworded, sentences_of
from rosters.armies.rules.sharing import changed_alike, understood_as
from rules.klaisus.armies import Army
from rules.klaisus.effects.effect import Effect, Reach, Whom
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.context import Context
from rules.klaisus.effects.rules import Reminder, Rule
from rules.klaisus.samples import sample_armies

UNIT = replace(sample_armies()[0].units[0], factions=("LAMPS",))
ARMY = Army(name="Ours", units=(UNIT,))
BEARER = (UNIT.models[0].name,)
AUTO = Effect(Kind.AUTO_HIT)
UNREAD = Rule(text="Text.", reminders=(Reminder("Text."),))


def rule(*effects):
    return Rule(text="Text.", effects=effects)


def entry(held):
    return Entry(Place(Sort.ABILITY, 0, 0), held, UNIT)


def aura(keyword):
    return replace(AUTO, to=Reach(whom=Whom.AURA, inches=6, keywords=((keyword,),)))


def test_a_peer_keeps_its_own_faction_in_an_effect_that_did_not_change():
    after = changed_alike(
        entry(rule(aura("LAMPS"))), rule(aura("WICKS")), rule(aura("WICKS"), AUTO)
    )
    assert after == rule(aura("LAMPS"), AUTO)


def test_a_limit_that_the_player_gave_is_not_lifted_for_a_peer():
    mine = for_models(Effect(Kind.IGNORES_COVER), ("Sergeant",))
    assert changed_alike(entry(rule(AUTO)), rule(AUTO), rule(AUTO, mine)) == rule(AUTO, mine)


def test_a_mapping_takes_the_rosters_own_faction_and_bearers():
    assert understood_as(ARMY, entry(rule(aura("LAMPS"))), rule(aura("WICKS"))) == rule(
        aura("LAMPS")
    )
    held = rule(for_models(Effect(Kind.IGNORES_COVER), BEARER))
    assert understood_as(ARMY, entry(held), rule(AUTO)) == rule(for_models(AUTO, BEARER))


def test_a_mapping_that_would_reach_nobody_does_not_fit():
    assert understood_as(ARMY, entry(UNREAD), rule(aura("WICKS"))) is None
    assert understood_as(ARMY, entry(UNREAD), rule(for_models(AUTO, ("Nobody",)))) is None
    assert understood_as(ARMY, entry(UNREAD), rule(aura("LAMPS"))) == rule(aura("LAMPS"))


def test_a_corrected_text_replaces_its_effect_for_the_same_bearers():
    def bonus(value):
        return (for_models(Effect(Kind.HIT_MODIFIER, value), BEARER),)

    before = Rule(text="Add 1 to hit rolls.", effects=bonus("1"))
    assert reworded(before, "Add 2 to hit rolls.", Context()).effects == bonus("2")


def test_each_sentence_of_a_text_that_was_left_whole_is_a_reminder():
    whole = Rule(text="Un. Deux.", reminders=(Reminder("Un. Deux."),))
    assert sentences_of(whole) == ["Un.", "Deux."]
    assert reminded(whole) == {"Un.", "Deux."}
