"""The icons and dice that every page draws."""

from django.utils import translation

from rules.crusade.dice import WHITE
from rules.templatetags.ui import die


def test_a_die_is_named_in_the_language_of_each_reader():
    assert 'aria-label="white die 2"' in die(WHITE, 2)
    with translation.override("fr"):
        assert 'aria-label="dé ' in die(WHITE, 2)
