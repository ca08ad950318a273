"""Hand to hand."""

from rules.crusade import fights
from rules.crusade.arcs import Arc
from rules.crusade.battle import allowance, instructions, rolls
from rules.crusade.battle.checks import Act, distinct_figures, enforce
from rules.crusade.battle.commands import Fight
from rules.crusade.battle.events import EquipmentUsed, Faces, FightSettled, Fought
from rules.crusade.battle.geometry import arc_that_matters, geometry
from rules.crusade.battle.plans import fight_between, fighter
from rules.crusade.battle.reactions import draw_fire_by_attacking
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.battle.wounds import wound
from rules.crusade.content.equipment import (
    BOLT_PISTOLS,
    CLOSE_ASSAULT_BLADES,
    MELTA_BOMB,
    Equipment,
    Gear,
)
from rules.crusade.content.orders import PHOTON_GRENADES
from rules.crusade.content.skills import CAUTIOUS
from rules.crusade.rerolls import best_for_attacker, best_for_defender
from rules.engine.words import gettext as _


def fight(act: Act, command: Fight) -> None:
    attacker, defender = distinct_figures(act, (command.figure, command.target))
    _check(act, attacker, defender, melta_bomb=command.melta_bomb)

    def plan_from(arc: Arc | None) -> fights.Fight:
        return fight_between(act.state, attacker, defender, arc, melta_bomb=command.melta_bomb)

    plan = plan_from(
        command.arc or arc_that_matters(act, defender, attacker, lambda arc: effect(plan_from(arc)))
    )
    if command.melta_bomb:
        act.emit(EquipmentUsed(attacker.side, Gear(MELTA_BOMB)))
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
    equipment = _equipment(act.state, attacker, defender)
    dazzled = defender.alien and allowance.order_for(act.state, attacker) is PHOTON_GRENADES
    act.emit(Fought(attacker.id, defender.id, attack, defence, plan.arc, equipment, dazzled))
    _settle(
        act, attacker, defender, plan, *_rerolls(act, attacker, defender, plan, attack, defence)
    )
    if attacker.has(CAUTIOUS):
        draw_fire_by_attacking(act, attacker)


def effect(plan: fights.Fight) -> object:
    """All that an arc changes in a fight: who wins a tie, and whether the defence can wound."""
    return plan.losses(0, 0), plan.losses(0, 1)


def _check(act: Act, attacker: Figure, defender: Figure, *, melta_bomb: bool) -> None:
    state = act.state
    if melta_bomb:
        check_melta_bomb(act, attacker)
    enforce(act, allowance.against_fighting(state, attacker))
    enforce(act, allowance.against_targeting(state, attacker, defender))
    diagonally = fights.has_blades(fighter(state, attacker))
    if not geometry(act).in_reach(attacker, defender, diagonally=diagonally):
        act.refuse("out-of-reach", _("The target is out of reach."), "hand-to-hand")


def check_melta_bomb(act: Act, attacker: Figure) -> None:
    if attacker.alien:
        act.impossible("no-cards", _("Only marines hold equipment and order cards."), "equipment")
    if not act.state.squads[attacker.side].holds(MELTA_BOMB):
        act.refuse("not-held", _("The squad does not hold that card."), "equipment")


def _roll(act: Act, figure: Figure, hand: fights.Hand, prompt: str, goal: str, hint: str) -> Faces:
    key, rule = f"fight:{figure.id}", "hand-to-hand"
    return rolls.roll(act, key, figure.side, prompt, hand.dice, rule, goal=goal, hint=hint)


def _equipment(state: BattleState, attacker: Figure, defender: Figure) -> tuple[Equipment, ...]:
    """The lasting cards that changed either side's dice."""
    both = (fighter(state, attacker), fighter(state, defender))
    cards = {
        BOLT_PISTOLS: any(each.is_bolter_marine and each.carries(BOLT_PISTOLS) for each in both),
        CLOSE_ASSAULT_BLADES: any(fights.has_blades(each) for each in both),
    }
    return tuple(card for card, counts in cards.items() if counts)


def _rerolls(
    act: Act, attacker: Figure, defender: Figure, plan: fights.Fight, attack: Faces, defence: Faces
) -> tuple[int, int]:
    """The two totals, after the attacker's re-rolls and then the defender's."""

    def result(attack: int, defence: int) -> tuple[int, int]:
        lost = plan.losses(attack, defence)
        return min(lost.attacker, attacker.life), min(lost.defender, defender.life)

    best_defence = rolls.highest_total(defence, len(plan.defender.rerolls))
    attack = rolls.offer_rerolls(
        act,
        attacker,
        attack,
        plan.attacker.rerolls,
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
        plan.defender.rerolls,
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
    outflanked = plan.arc in (Arc.SIDE, Arc.REAR)
    by_skill = attack == defence and bool(lost.attacker or (lost.defender and not outflanked))
    act.emit(FightSettled(attacker.id, defender.id, attack, defence, *lost, plan.arc, by_skill))
    wound(act, defender, lost.defender, attacker)
    wound(act, attacker, lost.attacker, defender)
