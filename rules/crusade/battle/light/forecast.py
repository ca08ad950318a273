"""All that the table needs to roll an attack itself, from the plans that the engine rolls."""

from collections.abc import Iterable, Iterator
from itertools import product

from msgspec import Struct

from rules.crusade.battle import allowance, plans
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.events import Trigger
from rules.crusade.battle.reactions import may_return_fire
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.battle.volley import Volley, trigger_of
from rules.crusade.content import effects as fx
from rules.crusade.content.weapons import (
    Pattern,
    Weapon,
)
from rules.crusade.dice import best_total
from rules.crusade.fights import Losses
from rules.crusade.odds import Odds, odds_of
from rules.crusade.reasons import ATTACKER_REROLLS, Reason, notes_of
from rules.engine.dice import Die
from rules.engine.words import gettext as _


class Forecast(Struct, frozen=True, kw_only=True):
    dice: tuple[Die, ...]
    needed: int | None = None
    """The lowest total that wounds, for a shot at a figure."""
    defence: tuple[Die, ...] = ()
    odds: Odds
    reasons: tuple[Reason, ...]
    objections: tuple[str, ...]
    """The cards that forbid it."""
    outcomes: tuple[Losses, ...] = ()
    """Each loss of LP that the dice allow, from the best for the attacker."""


def forecast(state: BattleState, attack: Fire | Fight) -> Forecast:
    """The attack must name figures on the board and, if it is a shot, its weapon."""
    attacker = state.figures[attack.figure]
    if isinstance(attack, Fight):
        return _of_fight(state, attack, attacker, state.figures[attack.target])
    target = state.figures[attack.target] if attack.target else None
    firers = (attacker, *(state.figures[each] for each in attack.partners))
    weapon = attack.weapon or attacker.weapons[0]
    volley = Volley(firers, target, weapon, bool(attack.aimed), trigger_of(attack))
    return _of_shot(state, attack, volley)


def return_shot(state: BattleState, attack: Fire | Fight) -> Fire | None:
    """The shot with which the target may answer the attack, if he may."""
    if not isinstance(attack, Fire) or attack.target is None:
        return None
    firer, target = state.figures[attack.figure], state.figures[attack.target]
    if not (firer.on_board and may_return_fire(state, target, firer)):
        return None
    weapon = plans.strongest(plans.weapons_out_of_turn(state, target))
    return Fire(target.id, firer.id, weapon=weapon, back=True)


def spreads(shot: Fire) -> bool:
    """Whether the attack can hit others than its target."""
    weapon = shot.weapon
    again = bool(weapon and weapon.shots > 1 and not shot.partners)
    wide = shot.rapid or again or bool(weapon and weapon.pattern is not Pattern.SINGLE)
    return wide and trigger_of(shot) is Trigger.ATTACK


def _of_shot(state: BattleState, attack: Fire, volley: Volley) -> Forecast:
    firer, target, shot = volley.firer, volley.target, volley.plan(state, attack.arc)
    refusals = list(allowance.against_firing(state, firer, volley.weapon))
    if target is None:
        own = [note.worded() for note in notes_of(shot.why.rerolls, ATTACKER_REROLLS)]
        return Forecast(
            dice=shot.dice,
            odds=odds_of(shot),
            reasons=(*own, *shot.why.to_remember, *_of_weapon(state, attack, volley.weapon)),
            objections=tuple(each.reason for each in refusals),
        )
    refusals += allowance.against_targeting(state, firer, target)
    losses = (Losses(0, shot.loss(total)) for total in _totals(shot.dice))
    return Forecast(
        dice=shot.dice,
        needed=shot.armour + 1,
        odds=odds_of(shot),
        reasons=(*shot.why.reasons, *_of_weapon(state, attack, volley.weapon)),
        objections=tuple(each.reason for each in refusals if volley.trigger is Trigger.ATTACK),
        outcomes=_outcomes(losses, firer, target),
    )


def _of_weapon(state: BattleState, shot: Fire, weapon: Weapon) -> Iterator[Reason]:
    if weapon.shots > 1:
        text = _("One attack fires it %(shots)d times, each with its own target and roll.")
        if shot.partners or trigger_of(shot) is not Trigger.ATTACK:
            text = _("This is a single roll, though the weapon has %(shots)d shots.")
        yield Reason(text % {"shots": weapon.shots}, "own-weapons")
    if shot.back:
        text = _("A return shot hits this figure only, once a turn, and is never aimed.")
        yield Reason(text, plans.rule_of(state, state.figures[shot.figure], fx.ReturnsFire))
    elif shot.snap:
        text = _("It hits this figure only. A total of 1 or more ends its move.")
        yield Reason(text, "snap-fire")
    elif weapon.pattern is Pattern.BLAST:
        text = _("The eight squares around take the highest die, friends too.")
        yield Reason(text, weapon.pattern.rule)
    elif weapon.pattern is Pattern.BEAM:
        yield Reason(_("Everyone in the beam takes the total, friends too."), weapon.pattern.rule)
    elif weapon.pattern is Pattern.SHARED:
        text = _("The total may be shared out. Each share must beat its target's armour.")
        yield Reason(text, weapon.pattern.rule)
    elif shot.rapid:
        yield Reason(_("After the re-rolls, one die may go to another figure."), "rapid-fire")


def _of_fight(state: BattleState, attack: Fight, attacker: Figure, defender: Figure) -> Forecast:
    fight = plans.fight_between(state, attacker, defender, attack.arc, attack.spends)
    refusals = (
        *allowance.against_fighting(state, attacker),
        *allowance.against_targeting(state, attacker, defender),
    )
    rolls = product(_totals(fight.attacker.dice), _totals(fight.defender.dice))
    losses = {fight.losses(*totals) for totals in rolls}
    if fight.attacker.dodges:
        losses |= {each._replace(attacker=0) for each in losses}
    if fight.defender.dodges:
        losses |= {each._replace(defender=0) for each in losses}
    return Forecast(
        dice=fight.attacker.dice,
        defence=fight.defender.dice,
        odds=odds_of(fight),
        reasons=fight.why.reasons,
        objections=tuple(each.reason for each in refusals),
        outcomes=_outcomes(losses, attacker, defender),
    )


def _totals(dice: tuple[Die, ...]) -> range:
    return range(best_total(dice) + 1)


def _outcomes(losses: Iterable[Losses], attacker: Figure, target: Figure) -> tuple[Losses, ...]:
    capped = {
        Losses(min(each.attacker, attacker.life), min(each.defender, target.life))
        for each in losses
    }
    return tuple(sorted(capped, key=lambda each: (each.attacker, -each.defender)))
