from functools import lru_cache

from django.apps import AppConfig
from django.utils import translation

from rules.engine.words import use_translator


class _Translator:
    """Django's, with a memory: a tap asks for a hundred words, and each search is a slow one."""

    ngettext = staticmethod(translation.ngettext)

    def gettext(self, message: str) -> str:
        return _translated(translation.get_language(), None, message)

    def pgettext(self, context: str, message: str) -> str:
        return _translated(translation.get_language(), context, message)


@lru_cache(maxsize=4096)
def _translated(language: str | None, context: str | None, message: str) -> str:
    """The language is the active one, and is only part of the cache's key."""
    if context is None:
        return translation.gettext(message)
    return translation.pgettext(context, message)


class RulesConfig(AppConfig):
    name = "rules"

    def ready(self) -> None:
        use_translator(_Translator())
