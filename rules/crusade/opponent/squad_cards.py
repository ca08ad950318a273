"""When a squad plays its orders and its equipment."""

from collections.abc import Iterator

from rules.crusade.battle import cardplay, overview
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.commands import LookAtBlips
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.changes import with_squad
from rules.crusade.battle.checks import allows
from rules.crusade.battle.commands import Command, Fight, Fire, PlayOrder, UseEquipment
from rules.crusade.battle.state import Figure
from rules.crusade.content import effects as fx
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.orders import Order
from rules.crusade.opponent.attacks import Attack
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
"""So many aliens within a move of the squad call for a screen: half that, near a prize."""


def opening_cards(survey: Survey) -> Iterator[Command]:
    """What is played before any marine acts."""
    state = survey.state
    if any(each.activity.begun for each in state.figures_of(survey.side)):
        return
    if state.board.looks and (blips := _blips_to_look_at(survey)):
        yield LookAtBlips(blips)
    hurt = any(each.commander and each.life <= _BADLY_HURT for each in survey.own)
    for card in overview.playable_equipment(state):
        if (hurt and card.first(fx.Heals)) or _helps_now(survey, card):
            yield UseEquipment(card)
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
    if screens := [each for each in overview.playable_equipment(state) if each.first(fx.Screens)]:
        steps = steps_to(survey.chart, map(at.square_of, survey.own))
        swarm = sum(steps.get(square, FAR) < CLOSE - 2 for square in survey.threats)
        ids = {each.id for each in survey.own}
        at_stake = any(
            progress.bearer in ids or progress.turns_held.get(survey.side)
            for _objective, _goal, progress in survey.goals
        )
        if swarm * (2 if at_stake else 1) >= _SWARMED:
            yield UseEquipment(screens[0])


def _blips_to_look_at(survey: Survey) -> tuple[str, ...]:
    steps = steps_to(survey.chart, map(at.square_of, survey.own))
    unknown = sorted(_unknown_blips(survey), key=lambda blip: steps.get(blip.square, FAR))
    return tuple(blip.id for blip in unknown[: survey.state.board.looks])


def _unknown_blips(survey: Survey) -> list[Blip]:
    return [blip for blip in survey.blips.values() if survey.side not in blip.known_to]


def _helps_now(survey: Survey, card: Equipment) -> bool:
    """Whether to spend a card that is not kept for healing, or for the end of a turn."""
    if card.first(fx.Heals) or card.first(fx.Screens):
        return False
    if card.first(fx.ScansBlips) and _unknown_blips(survey):
        return True
    spent = (*survey.state.squads[survey.side].spent, card)
    played = Survey(with_squad(survey.state, survey.side, spent=spent), survey.side)
    return sum(_betters(survey, played, each) for each in survey.own) >= _WORTH_AN_ORDER


def _plays(survey: Survey, order: Order) -> Iterator[tuple[float, PlayOrder]]:
    if order.names_marine:
        for marine in cardplay.heavy_marines(survey.state):
            yield _gain(survey, order, marine), PlayOrder(order, marine.id)
    else:
        covered = [each for each in survey.own if survey.combatant(each).fighter.obeys(order)]
        yield sum(_gain(survey, order, each) for each in covered), PlayOrder(order)


def _gain(survey: Survey, order: Order, marine: Figure) -> float:
    """What the order would add to this marine's turn."""
    turns = order.effects_of(fx.AllowsTurn)
    gain = max((_turn_gain(survey, order, each, marine) for each in turns), default=0.0)
    if len(turns) < len(order.effects):
        ordered = Survey(with_squad(survey.state, survey.side, order=order), survey.side)
        gain += _betters(survey, ordered, marine)
    return gain


def _attack_of(survey: Survey, marine: Figure) -> Attack | None:
    return best_attack(survey, marine) if survey.range_of(marine.square) <= 2 * CLOSE else None


def _betters(survey: Survey, changed: Survey, marine: Figure) -> float:
    """What a card adds to his best attack, doubled for want of a better turn to play it in."""
    before, after = _attack_of(survey, marine), _attack_of(changed, marine)
    return 2 * (after.value - (before.value if before else 0.0)) if after else 0.0


def _turn_gain(survey: Survey, order: Order, turn: fx.AllowsTurn, marine: Figure) -> float:
    attacks = turn.shots + turn.fights
    attack = None if attacks == 1 else _attack_of(survey, marine)
    gain = _second_move(survey, marine) if turn.moves > 1 and (attacks or not attack) else 0.0
    if attack is None or not (turn.moves or attack.place == marine.square):
        return gain
    # An order for one marine goes to the one with the most to shoot at.
    value = attack.value * (2 if order.names_marine else 1)
    if isinstance(attack.command, Fight) and turn.fights and turn.shots:
        return gain + value
    repeats = turn.shots if isinstance(attack.command, Fire) else turn.fights
    return gain + _SECOND_SHOT * value if repeats > 1 else gain


def _second_move(survey: Survey, marine: Figure) -> float:
    """What a second move is worth: most with a prize in reach, or on the way home."""
    errand, move = errand_of(survey, marine), survey.combatant(marine).fighter.move
    steps = errand.steps.get(at.square_of(marine), FAR)
    if steps <= move:
        return 0.0
    if errand.prizes and steps <= 2 * move:
        return _WORTH_AN_ORDER / 2
    return errand.pull * move * (0.5 if errand.homeward else 0.25)
