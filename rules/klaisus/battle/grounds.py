"""Where the figure that an attack's roll needs comes from, and what follows from the roll."""

from collections.abc import Iterable, Sequence

from rules.engine.words import gettext as _
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import wound_target
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import Figure
from rules.klaisus.battle.strikes import Pool
from rules.klaisus.effects.changes import change
from rules.klaisus.effects.effect import Named, Step
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.planning import OVERWATCH, Aim
from rules.klaisus.effects.wording import worded
from rules.klaisus.instructions import sentences, terms
from rules.klaisus.volleys import Blow, save_against

_STEPS = {
    Kind.TO_BE_HIT: Topic.HIT,
    Kind.COUNTS_AS_STATIONARY: Topic.HIT,
    Kind.TO_BE_WOUNDED: Topic.WOUND,
    Kind.TOUGHNESS_MODIFIER: Topic.WOUND,
    Kind.SAVE_MODIFIER: Topic.SAVE,
    Kind.ARMOUR_MODIFIER: Topic.SAVE,
    Kind.COVER_MODIFIER: Topic.SAVE,
    Kind.SAVE_REROLL: Topic.SAVE,
    Kind.INVULNERABLE: Topic.SAVE,
    Kind.DAMAGE_REDUCED: Topic.DAMAGE,
    Kind.DAMAGE_HALVED: Topic.DAMAGE,
}
"""The roll that a kind changes, where its own topic does not say."""


def to_number(pool: Pool) -> str:
    follows = _("Each attack then rolls to hit.")
    if pool.volley.hit.automatic:
        follows = _("Every attack hits.")
    return sentences(_listed(_standing(pool, Topic.NUMBER)), follows)


def to_hit_rolls(pool: Pool) -> str:
    return _listed(_standing(pool, Topic.NUMBER))


def to_hit(pool: Pool, overwatch: bool) -> str:
    """The grounds of each group that rolls in the pool, once each."""
    effects = _standing(pool, Topic.HIT)
    if overwatch:
        usual = all(aim.skill == OVERWATCH for _group, aim in pool.parts)
        skill = _("Overwatch hits only on a 6, whatever the modifiers.") if usual else ""
        grounds = sentences(skill, _listed(effects))
    else:
        each = (terms(*_aim(group, aim), *effects) for group, aim in pool.parts)
        grounds = " ".join(dict.fromkeys(each))
    apart = pool.volley.harms_bearer and len(pool.models) > 1
    return sentences(
        grounds,
        _waiting(pool, Step.HIT),
        _("Keep each model's dice apart.") if apart else "",
    )


def to_wound(pool: Pool, strength: int) -> str:
    text = _("Strength %(strength)d against Toughness %(toughness)d: %(face)d+")
    face = wound_target(strength, pool.toughness)
    text %= {"strength": strength, "toughness": pool.toughness, "face": face}
    table = "" if pool.volley.wounds_on else text
    return sentences(terms(table, *_standing(pool, Topic.WOUND)), _waiting(pool, Step.WOUND))


def to_save(pool: Pool, blow: Blow, ap: int, model: Figure) -> str:
    volley, target = pool.volley, pool.targets[model.kind].facing(blow)
    if save_against(volley, target, ap).invulnerable:
        parts = [_("Invulnerable save %(face)s+") % {"face": target.invulnerable}]
    else:
        parts = [
            _("Armour save %(face)s+") % {"face": target.save},
            _("AP %(ap)d") % {"ap": -ap} if ap else "",
            _("cover +1") if volley.cover else "",
        ]
    follows = _("Count the saves made: the others go on to damage.")
    return sentences(terms(*parts, *_standing(pool, Topic.SAVE)), _special(pool, blow), follows)


def to_damage(pool: Pool, blow: Blow) -> str:
    return sentences(_listed(_standing(pool, Topic.DAMAGE)), _special(pool, blow))


def causes(pool: Pool, step: Step, names: Sequence[str], *, low: bool = False) -> str:
    """The triggered effects of those names."""
    return _listed(
        worded(named)
        for named in pool.acted
        if (on := named.effect.on)
        and (on.step, on.or_less) == (step, low)
        and named.name in (*names, "")
    )


def _special(pool: Pool, blow: Blow) -> str:
    """Why these wounds are resolved apart from the ordinary ones."""
    if blow == pool.volley.blow:
        return ""
    names = [name for band in pool.volley.on_wound if band.blow == blow for name in band.causes]
    return causes(pool, Step.WOUND, names)


def _aim(group: Group, aim: Aim) -> list[str]:
    kind = group.weapon.type
    name = _("WS %(skill)s+") if kind is WeaponType.MELEE else _("BS %(skill)s+")
    moved = _("moved with a Heavy weapon -1") if kind is WeaponType.HEAVY else _("Advanced -1")
    return [
        name % {"skill": aim.skill},
        moved if aim.unsteady else "",
        _("both profiles -1") if aim.both_profiles else "",
    ]


def _standing(pool: Pool, topic: Topic) -> list[str]:
    return [
        _briefly(named)
        for named in pool.acted
        if not named.effect.on and _STEPS.get(named.effect.kind, named.effect.kind.topic) is topic
    ]


def _waiting(pool: Pool, step: Step) -> str:
    return _listed(worded(n) for n in pool.acted if n.effect.on and n.effect.on.step is step)


def _briefly(named: Named) -> str:
    """Without its conditions, which are known to hold."""
    what = change(named.effect.kind, named.effect.value)
    return f"{what} ({named.name})" if named.name else what


def _listed(parts: Iterable[str]) -> str:
    listed = list(parts)
    return terms(*listed) if listed else ""
