"""Words for the pages of squads."""

from django import template

from rules.crusade.careers.state import ChoiceMade
from rules.crusade.careers.wording import describe, fate_label

register = template.Library()
register.filter("fate", fate_label)


@register.filter
def worded(made: ChoiceMade) -> str:
    return describe(made.choice, made.who)
