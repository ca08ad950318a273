"""Where the figure that an attack's roll needs comes from, and what follows from the roll."""

from rules.engine.words import gettext as _
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.attacks import wound_target
from rules.klaisus.instructions import modifier, sentences, terms
from rules.klaisus.volleys import Target, Volley, save_against


def to_hit(weapon: Weapon, skill: int | None, others: int, *, unsteady: bool) -> str:
    """``others`` adds up the modifiers of the attack and of its target."""
    name = _("WS %(skill)s+") if weapon.type is WeaponType.MELEE else _("BS %(skill)s+")
    heavy = weapon.type is WeaponType.HEAVY
    moved = _("moved with a Heavy weapon -1") if heavy else _("Advanced -1")
    own = _("weapon %(change)s") % {"change": f"{weapon.hit_modifier:+}"}
    return terms(
        name % {"skill": skill},
        moved if unsteady else "",
        own if weapon.hit_modifier else "",
        modifier(others),
    )


def to_wound(strength: int, toughness: int, change: int) -> str:
    text = _("Strength %(strength)d against Toughness %(toughness)d: %(face)d+")
    face = wound_target(strength, toughness)
    return terms(
        text % {"strength": strength, "toughness": toughness, "face": face}, modifier(change)
    )


def to_save(volley: Volley, target: Target) -> str:
    ap = volley.blows[0].ap.lowest
    if save_against(volley, target, ap).invulnerable:
        parts = [_("Invulnerable save %(face)s+") % {"face": target.invulnerable}]
    else:
        parts = [
            _("Armour save %(face)s+") % {"face": target.save},
            _("AP %(ap)d") % {"ap": -ap} if ap else "",
            _("cover +1") if volley.cover else "",
        ]
    follows = _("Count the saves made: the others go on to damage.")
    return sentences(terms(*parts, modifier(target.save_modifier)), follows)
