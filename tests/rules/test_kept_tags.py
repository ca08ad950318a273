import pytest
from django.template import Context, Template
from django.urls import NoReverseMatch
from django.utils import translation


def test_a_kept_translation_follows_the_language_and_its_variables():
    page = Template('{% translate "Undo" context "battle" %} {% translate word %}')
    for language, word, expected in [
        ("en", "Log", "Undo Log"),
        ("fr", "<b>", "Annuler &lt;b&gt;"),
        ("en", "Full log", "Undo Full log"),
    ]:
        with translation.override(language):
            assert page.render(Context({"word": word})) == expected


def test_a_kept_address_follows_its_arguments():
    page = Template("{% url 'battles:log' n %} {% url 'group_home' group_id=n as home %}{{ home }}")
    for number in (1, 2, 1):
        assert page.render(Context({"n": number})) == f"/battles/{number}/log/ /groups/{number}/"


def test_an_address_that_does_not_exist_fails_as_it_does_in_django():
    assert Template("{% url 'nowhere' as address %}[{{ address }}]").render(Context()) == "[]"
    with pytest.raises(NoReverseMatch):
        Template("{% url 'battles:log' 'x' %}").render(Context())
