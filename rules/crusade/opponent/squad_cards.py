"""When a squad plays its orders and its equipment."""

from collections.abc import Iterator

from rules.crusade.battle import cardplay
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.commands import LookAtBlips
from rules.crusade.battle.changes import with_squad
from rules.crusade.battle.checks import allows
from rules.crusade.battle.commands import Command, Fight, Fire, PlayOrder, UseEquipment
from rules.crusade.battle.state import Figure
from rules.crusade.content import orders
from rules.crusade.content.equipment import BLIND_GRENADES, MEDI_KIT
from rules.crusade.content.orders import BY_SECTIONS, FIRE, HEAVY_WEAPON, MOVE_IT, Order
from rules.crusade.opponent.chart import FAR, steps_to
from rules.crusade.opponent.errands import errand_of
from rules.crusade.opponent.risks import CLOSE
from rules.crusade.opponent.survey import Survey
from rules.crusade.opponent.tactics import best_attack

_WORTH_AN_ORDER = 7.0
_SECOND_SHOT = 0.7
"""A second shot finds the best target gone as often as not."""
_BADLY_HURT = 3
_SWARMED = 4
"""So many aliens within a move of the squad call for Blind Grenades: half that, near a prize."""


def opening_cards(survey: Survey) -> Iterator[Command]:
    """What is played before any marine acts."""
    state = survey.state
    if any(each.activity.begun for each in state.figures_of(survey.side)):
        return
    if state.board.looks and (blips := _blips_to_look_at(survey)):
        yield LookAtBlips(blips)
    hurt = any(each.commander and each.life <= _BADLY_HURT for each in survey.own)
    if hurt and allows(cardplay.against_equipment(state, MEDI_KIT)):
        yield UseEquipment(MEDI_KIT)
    orders = [
        order
        for order in state.squads[survey.side].orders
        if allows(cardplay.against_order(state, order))
    ]
    plays = [play for order in orders for play in _plays(survey, order)]
    value, play = max(plays, key=lambda each: each[0], default=(0.0, None))
    if play and value >= _WORTH_AN_ORDER:
        yield play


def closing_cards(survey: Survey) -> Iterator[Command]:
    state = survey.state
    if state.squads[survey.side].screened or state.round == state.last_round:
        return
    if allows(cardplay.against_equipment(state, BLIND_GRENADES)):
        steps = steps_to(survey.chart, map(at.square_of, survey.own))
        swarm = sum(steps.get(square, FAR) < CLOSE - 2 for square in survey.threats)
        ids = {each.id for each in survey.own}
        at_stake = any(
            progress.bearer in ids or progress.turns_held.get(survey.side)
            for _objective, _goal, progress in survey.goals
        )
        if swarm * (2 if at_stake else 1) >= _SWARMED:
            yield UseEquipment(BLIND_GRENADES)


def _blips_to_look_at(survey: Survey) -> tuple[str, ...]:
    steps = steps_to(survey.chart, map(at.square_of, survey.own))
    unknown = [blip for blip in survey.blips.values() if survey.side not in blip.known_to]
    unknown.sort(key=lambda blip: steps.get(blip.square, FAR))
    return tuple(blip.id for blip in unknown[: survey.state.board.looks])


def _plays(survey: Survey, order: Order) -> Iterator[tuple[float, PlayOrder]]:
    if order is HEAVY_WEAPON:
        for marine in cardplay.heavy_marines(survey.state):
            value = 2 * _gain(survey, FIRE, marine) + _gain(survey, MOVE_IT, marine)
            yield value, PlayOrder(order, marine.id)
    else:
        privates = [each for each in survey.own if not each.commander]
        yield sum(_gain(survey, order, each) for each in privates), PlayOrder(order)


def _gain(survey: Survey, order: Order, marine: Figure) -> float:
    """What the order would add to this marine's turn."""
    if order is MOVE_IT:
        return _second_move(survey, marine)
    if survey.range_of(marine.square) > 2 * CLOSE:
        return _second_move(survey, marine) if order is BY_SECTIONS else 0.0
    attack = best_attack(survey, marine)
    value = attack.value if attack else 0.0
    shot = _SECOND_SHOT * value if attack and isinstance(attack.command, Fire) else 0.0
    match order:
        case orders.BY_SECTIONS:
            still = attack is not None and attack.place == marine.square
            return shot if still else 0.0 if attack else _second_move(survey, marine)
        case orders.CLOSE_ASSAULT:
            fights = attack is not None and isinstance(attack.command, Fight)
            return value if fights and survey.combatant(marine).fighter.is_bolter_marine else 0.0
        case orders.PHOTON_GRENADES:
            ordered = Survey(with_squad(survey.state, survey.side, order=order), survey.side)
            dazzling = best_attack(ordered, marine)
            return 2 * (dazzling.value - value) if dazzling else 0.0
        case _:
            return shot


def _second_move(survey: Survey, marine: Figure) -> float:
    """What a second move is worth: most with a prize in reach, or on the way home."""
    errand, move = errand_of(survey, marine), survey.combatant(marine).fighter.move
    steps = errand.steps.get(at.square_of(marine), FAR)
    if steps <= move:
        return 0.0
    if errand.prizes and steps <= 2 * move:
        return _WORTH_AN_ORDER / 2
    return errand.pull * move * (0.5 if errand.homeward else 0.25)
