"""Hand to hand."""

from msgspec.structs import replace

from rules.crusade import fights
from rules.crusade.arcs import Arc
from rules.crusade.battle import allowance, instructions, rolls
from rules.crusade.battle.checks import Act, distinct_figures, enforce
from rules.crusade.battle.commands import Fight
from rules.crusade.battle.events import EquipmentUsed, Faces, FightSettled, Fought
from rules.crusade.battle.geometry import arc_that_matters, geometry
from rules.crusade.battle.plans import fight_between, fighter, has
from rules.crusade.battle.reactions import draw_fire_by_attacking
from rules.crusade.battle.state import Figure
from rules.crusade.battle.wounds import wound
from rules.crusade.content import effects as fx
from rules.crusade.content.equipment import (
    Equipment,
    Gear,
)
from rules.crusade.rerolls import best_for_attacker, best_for_defender
from rules.engine.words import gettext as _


def fight(act: Act, command: Fight) -> None:
    attacker, defender = distinct_figures(act, (command.figure, command.target))
    card = command.spends
    _check(act, attacker, defender, card)

    def plan_from(arc: Arc | None) -> fights.Fight:
        return fight_between(act.state, attacker, defender, arc, card)

    plan = plan_from(
        command.arc or arc_that_matters(act, defender, attacker, lambda arc: effect(plan_from(arc)))
    )
    if card:
        act.emit(EquipmentUsed(attacker.side, Gear(card)))
    prompt = _("%(figure)s attacks hand to hand.") % {"figure": attacker.label}
    hint = " ".join(instructions.of_fight(plan))
    goal = instructions.against_defence(defender, plan.defender.dice)
    attack = _roll(act, attacker, plan.attacker, prompt, goal, hint)
    prompt = _("%(figure)s defends against %(attacker)s.") % {
        "figure": defender.label,
        "attacker": attacker.label,
    }
    goal = instructions.to_beat(rolls.total(attack))
    defence = _roll(act, defender, plan.defender, prompt, goal, hint)
    sources = tuple(dict.fromkeys(plan.attacker.why.dice + plan.defender.why.dice))
    act.emit(Fought(attacker.id, defender.id, attack, defence, plan.arc, sources))
    _settle(
        act, attacker, defender, plan, *_rerolls(act, attacker, defender, plan, attack, defence)
    )
    if has(act.state, attacker, fx.MovesUnseen):
        draw_fire_by_attacking(act, attacker)


def effect(plan: fights.Fight) -> object:
    """All that an arc changes in a fight: who wins a tie, and whether the defence can wound."""
    return plan.losses(0, 0), plan.losses(0, 1)


def _check(act: Act, attacker: Figure, defender: Figure, card: Equipment | None) -> None:
    state = act.state
    if card:
        check_card(act, attacker, card)
    enforce(act, allowance.against_fighting(state, attacker))
    enforce(act, allowance.against_targeting(state, attacker, defender))
    diagonally = has(state, attacker, fx.StrikesDiagonally)
    if not geometry(act).in_reach(attacker, defender, diagonally=diagonally):
        act.refuse("out-of-reach", _("The target is out of reach."), "hand-to-hand")


def check_card(act: Act, attacker: Figure, card: Equipment) -> None:
    if attacker.alien:
        act.impossible("no-cards", _("Only marines hold equipment and order cards."), "equipment")
    if not (card.with_fight and fighter(act.state, attacker).is_among(card.covers)):
        reason = _("%(figure)s cannot spend that card on a fight.") % {"figure": attacker.label}
        act.impossible("not-played", reason, "equipment")
    if not act.state.squads[attacker.side].holds(card):
        act.refuse("not-held", _("The squad does not hold that card."), "equipment")


def _roll(act: Act, figure: Figure, hand: fights.Hand, prompt: str, goal: str, hint: str) -> Faces:
    key, rule = f"fight:{figure.id}", "hand-to-hand"
    return rolls.roll(act, key, figure.side, prompt, hand.dice, rule, goal=goal, hint=hint)


def _rerolls(
    act: Act, attacker: Figure, defender: Figure, plan: fights.Fight, attack: Faces, defence: Faces
) -> tuple[int, int]:
    """The two totals, after the attacker's re-rolls and then the defender's."""

    def result(attack: int, defence: int) -> tuple[int, int]:
        lost = plan.losses(attack, defence)
        return min(lost.attacker, attacker.life), min(lost.defender, defender.life)

    best_defence = rolls.highest_total(defence, plan.defender.rerolls)
    attack = rolls.offer_rerolls(
        act,
        attacker,
        attack,
        plan.attacker.why.rerolls,
        hint=instructions.to_beat(rolls.total(defence)),
        best=lambda faces, left: best_for_attacker(
            plan, rolls.values(faces), rolls.values(defence), left
        ),
        matters=lambda faces, left: (
            result(rolls.total(faces), best_defence)
            != result(rolls.highest_total(faces, left), rolls.total(defence))
        ),
    )
    struck = rolls.total(attack)
    defence = rolls.offer_rerolls(
        act,
        defender,
        defence,
        plan.defender.why.rerolls,
        hint=instructions.to_beat(struck),
        best=lambda faces, left: best_for_defender(
            plan, rolls.values(attack), rolls.values(faces), left
        ),
        matters=lambda faces, left: (
            result(struck, rolls.total(faces)) != result(struck, rolls.highest_total(faces, left))
        ),
    )
    return struck, rolls.total(defence)


def _settle(
    act: Act, attacker: Figure, defender: Figure, plan: fights.Fight, attack: int, defence: int
) -> None:
    lost = plan.losses(attack, defence)
    settled = FightSettled(attacker.id, defender.id, attack, defence, *lost, plan.arc)
    sources = tuple(dict.fromkeys(plan.attacker.why.tie + plan.defender.why.tie))
    if attack == defence and sources:
        settled = replace(settled, counter_attack=True, sources=sources)
    act.emit(settled)
    wound(act, defender, lost.defender, attacker)
    wound(act, attacker, lost.attacker, defender)
