"""Exact chances, rounded for reading."""

from fractions import Fraction

from rules.engine.words import gettext as _
from rules.engine.words import pgettext


def percent(chance: Fraction) -> str:
    """To a tenth, in the reader's language. Only what is impossible is 0, or certain 100."""
    tenths = round(chance * 1000)
    if 0 < chance < 1:
        tenths = min(max(tenths, 1), 999)
    whole, tenth = divmod(tenths, 10)
    separator = pgettext("decimal separator", ".")
    number = f"{whole}{separator}{tenth}" if tenth else str(whole)
    return _("%(number)s%%") % {"number": number}
