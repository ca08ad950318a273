"""The rolls behind the odds of an attack, in the reader's language."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.engine.words import gettext as _
from rules.klaisus.attacks import Need, ignore_need, wound_need
from rules.klaisus.volleys import Blow, Target, Volley, save_against


class Reason(NamedTuple):
    text: str
    rule: str = "attack"


def reasons_for(volley: Volley, target: Target) -> Iterator[Reason]:
    if volley.hit.automatic:
        yield Reason(_("Every attack hits."))
    elif volley.hit.impossible:
        yield Reason(_("No roll can hit."), "dice")
    else:
        yield Reason(_("Hits on %(roll)s.") % {"roll": _roll(volley.hit)})

    weakest, strongest = (
        wound_need(strength, target.toughness, volley.wound_modifier, volley.wound_reroll)
        for strength in (volley.strength.lowest, volley.strength.highest)
    )
    if strongest.impossible:
        yield Reason(_("No roll can wound."), "dice")
    elif weakest == strongest:
        yield Reason(_("Wounds on %(roll)s.") % {"roll": _roll(strongest)})
    else:
        text = _("Strength is rolled once. At best, it wounds on %(roll)s.")
        yield Reason(text % {"roll": _roll(strongest)})

    save = save_against(volley, target, (volley.blow or Blow()).ap.lowest)
    if save.need.impossible:
        yield Reason(_("No save is possible."))
    elif save.invulnerable:
        yield Reason(_("Invulnerable save on %(roll)s.") % {"roll": _roll(save.need)})
    elif volley.cover:
        yield Reason(_("Saves on %(roll)s, cover included.") % {"roll": _roll(save.need)}, "cover")
    else:
        yield Reason(_("Saves on %(roll)s.") % {"roll": _roll(save.need)})

    ignore = ignore_need(target.ignore_wounds)
    if not ignore.impossible:
        yield Reason(_("Each lost wound is ignored on %(roll)s.") % {"roll": _roll(ignore)})
    if (volley.blow or Blow()).damage.highest > 1:
        yield Reason(_("Damage beyond a model's last wound is lost."))


def _roll(need: Need) -> str:
    if not need.reroll_up_to:
        return f"{need.face}+"
    if need.reroll_up_to == 1:
        return _("%(face)d+ (re-rolling 1s)") % {"face": need.face}
    return _("%(face)d+ (re-rolling 1 to %(most)d)") % {
        "face": need.face,
        "most": need.reroll_up_to,
    }
