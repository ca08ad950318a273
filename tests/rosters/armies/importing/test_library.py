from rosters.armies.importing.library import Library, Names
from rules.klaisus.effects.reading.context import Source


def test_a_rule_for_one_profile_is_applied_to_that_profile_alone():
    library, text = Library([], []), "This weapon's hot profile ignores cover."
    assert library.rule(text, Source.WEAPON, Names(weapons=["Ray gun (hot)"])).applied
    assert not library.rule(text, Source.WEAPON, Names(weapons=["Ray gun (cold)"])).applied
