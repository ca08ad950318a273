"""A campaign's options, in the words of the campaign form and with the code's defaults."""

from django.utils.functional import lazy
from django.utils.translation import gettext as _

from rules.crusade.options import OPTION_TEXTS, Options
from rules.reference.entries import Mark, Point


def option(name: str, *, weak: bool = False) -> Point:
    return Point(lazy(_describe, str)(name), Mark.OPTION, weak)


def _describe(name: str) -> str:
    label, effect = OPTION_TEXTS[name]
    default = getattr(Options(), name)
    if default is True:
        sentence = _("%(label)s (on by default). %(effect)s")
    elif default is False:
        sentence = _("%(label)s (off by default). %(effect)s")
    else:
        sentence = _("%(label)s (%(default)d by default). %(effect)s")
    return sentence % {"label": _(label), "effect": _(effect), "default": default}
