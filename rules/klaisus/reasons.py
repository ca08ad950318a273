"""The rolls and effects behind the odds of an attack, in the reader's language."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rules.engine.words import gettext as _
from rules.klaisus.attacks import Need
from rules.klaisus.effects.effect import Named
from rules.klaisus.effects.wording import describe
from rules.klaisus.volleys import NOTHING, Blow, Target, Volley, save_against


class Reason(NamedTuple):
    text: str
    rule: str = "attack"


def reasons_for(volley: Volley, target: Target, acted: Iterable[Named] = ()) -> Iterator[Reason]:
    """The rolls of an ordinary attack, then each effect that has a name."""
    if volley.weapons:
        yield _to_hit(volley.hit)
        if volley.blow or volley.on_wound:
            yield _to_wound(volley, target)
        if volley.blow:
            yield _to_save(volley, volley.blow, target)
        yield from _losses(volley, target)
    else:
        yield Reason(_("The weapon makes no attacks."))
    for named in acted:
        if named.name:
            words = {"name": named.name, "effect": describe(named.effect)}
            yield Reason(_("%(name)s: %(effect)s.") % words, "abilities")


def _to_hit(hit: Need) -> Reason:
    if hit.automatic:
        return Reason(_("Every attack hits."))
    if hit.impossible:
        return Reason(_("No roll can hit."), "dice")
    return Reason(_("Hits on %(roll)s.") % {"roll": _roll(hit)})


def _to_wound(volley: Volley, target: Target) -> Reason:
    weakest = volley.wound(volley.strength.lowest, target.toughness)
    strongest = volley.wound(volley.strength.highest, target.toughness)
    if strongest.impossible:
        return Reason(_("No roll can wound."), "dice")
    if weakest == strongest:
        return Reason(_("Wounds on %(roll)s.") % {"roll": _roll(strongest)})
    text = _("Strength is rolled once. At best, it wounds on %(roll)s.")
    return Reason(text % {"roll": _roll(strongest)})


def _to_save(volley: Volley, blow: Blow, target: Target) -> Reason:
    save = save_against(volley, target, blow.ap.lowest)
    if save.need.impossible:
        return Reason(_("No save is possible."))
    roll = {"roll": _roll(save.need)}
    if save != save_against(volley, target, blow.ap.highest):
        return Reason(_("AP is rolled once. At best, the target saves on %(roll)s.") % roll)
    if save.invulnerable:
        return Reason(_("Invulnerable save on %(roll)s.") % roll)
    if volley.cover:
        return Reason(_("Saves on %(roll)s, cover included.") % roll, "cover")
    return Reason(_("Saves on %(roll)s.") % roll)


def _losses(volley: Volley, target: Target) -> Iterator[Reason]:
    if not target.ignoring().impossible:
        roll = _roll(target.ignoring())
        yield Reason(_("Each lost wound is ignored on %(roll)s.") % {"roll": roll})
    if any(blow.damage.highest > 1 and not blow.carries_over for blow in volley.blows):
        yield Reason(_("Damage beyond a model's last wound is lost."))
    mortal = [band.mortal_wounds for band in volley.on_hit]
    if {*mortal, *(band.mortal_wounds for band in volley.on_wound)} - {NOTHING}:
        yield Reason(_("Mortal wounds come last, allow no save, and go on to the next model."))


def _roll(need: Need) -> str:
    if not need.reroll_up_to:
        return f"{need.face}+"
    if need.reroll_up_to == 1:
        return _("%(face)d+ (re-rolling 1s)") % {"face": need.face}
    return _("%(face)d+ (re-rolling 1 to %(most)d)") % {
        "face": need.face,
        "most": need.reroll_up_to,
    }
