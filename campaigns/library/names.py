"""The codes and names of creations. No two of one sort share a name, so a list is never unclear."""

import secrets
from collections.abc import Iterator
from itertools import count

from django.conf import settings
from django.utils import translation

from rules.engine.declared import OWN, Declared


def fresh_code() -> str:
    return OWN + secrets.token_hex(6)


def names_of(declared: Declared) -> set[str]:
    """What it is called in each of the site's languages, without capitals."""
    if declared.own:
        return {declared.name.casefold()}
    names = set()
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            names.add(declared.label.casefold())
    return names


def numbered(name: str, max_length: int) -> Iterator[str]:
    """The name, then "name (2)", "name (3)" and so on."""
    yield name
    for number in count(2):
        suffix = f" ({number})"
        yield name[: max_length - len(suffix)].rstrip() + suffix
