"""Keywords in the reader's language. They are stored in English capitals."""

from rules.engine.words import pgettext
from rules.klaisus.armies import Keyword


def keyword_label(keyword: str) -> str:
    """A keyword that no rule reads stays as its player wrote it."""
    labels: dict[str, str] = {
        Keyword.INFANTRY: pgettext("keyword", "INFANTRY"),
        Keyword.VEHICLE: pgettext("keyword", "VEHICLE"),
        Keyword.MONSTER: pgettext("keyword", "MONSTER"),
        Keyword.PSYKER: pgettext("keyword", "PSYKER"),
        Keyword.CHARACTER: pgettext("keyword", "CHARACTER"),
        Keyword.TRANSPORT: pgettext("keyword", "TRANSPORT"),
        Keyword.FLY: pgettext("keyword", "FLY"),
    }
    return labels.get(keyword, keyword)
