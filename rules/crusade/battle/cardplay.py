"""The cards that a squad plays: orders, and equipment that is used once.

A card that goes with a fight is played with it, and the other equipment works by itself.
"""

from collections.abc import Iterable, Iterator

from rules.crusade.battle import events as ev
from rules.crusade.battle.checks import Act, enforce, figure_on_board
from rules.crusade.battle.commands import PlayOrder, UseEquipment
from rules.crusade.battle.deck.effects import in_force
from rules.crusade.battle.geometry import figure_options
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.battle.wounds import heavy_weapons
from rules.crusade.content import effects as fx
from rules.crusade.content.equipment import Equipment, Gear
from rules.crusade.content.orders import Order
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.engine.action import Refusal
from rules.engine.questions import Choice
from rules.engine.words import gettext as _


def played_equipment(state: BattleState) -> tuple[Equipment, ...]:
    """The cards that are played on their own. The light mode may not see a card's fight."""
    return tuple(
        card
        for card in state.muster.available.equipment
        if card.used_once and (state.light or not card.with_fight)
    )


def play_order(act: Act, command: PlayOrder) -> None:
    enforce(act, against_order(act.state, command.order))
    named = _heavy_marine(act, command) if command.order.names_marine else None
    act.emit(ev.OrderPlayed(act.state.turn, command.order, named))


def against_order(state: BattleState, order: Order) -> Iterator[Refusal]:
    if state.turn == ALIEN:
        yield _not_for_aliens()
        return
    squad = state.squads[state.turn]
    if order.names_marine and not heavy_marines(state):
        reason = _("The squad has no heavy weapon on the board.")
        yield Refusal("no-heavy-weapon", reason, "orders", may_allow=False)
    if order not in squad.orders:
        yield Refusal("not-held", _("The squad does not hold that card."), "orders")
    if squad.order:
        yield Refusal("second-order", _("A squad plays one order a turn at most."), "orders")
    if any(each.commander and each.status is Status.KILLED for each in state.figures_of(squad.key)):
        yield Refusal("no-commander", _("A dead commander gives no orders."), "orders")
    if any(effect.card is EventCard.COMMUNICATIONS_MALFUNCTION for effect in in_force(state)):
        reason = _("Communications are down: the squad plays no order this turn.")
        yield Refusal(EventCard.COMMUNICATIONS_MALFUNCTION.value, reason, "events")
    yield from _against_playing_late(state, "orders")


def heavy_marines(state: BattleState) -> list[Figure]:
    return [
        each for each in state.on_board(state.turn) if heavy_weapons(each) and not each.commander
    ]


def _heavy_marine(act: Act, command: PlayOrder) -> str:
    marines, named = heavy_marines(act.state), command.figure
    if named is not None:
        if figure_on_board(act, named) not in marines:
            reason = _("That order is for one of the squad's heavy-weapon marines.")
            act.impossible("no-heavy-weapon", reason, "orders")
        return named
    question = Choice(
        key="heavy-weapon",
        player=act.state.turn,
        prompt=_("Who takes the order?"),
        hint=f"{command.order.label} {command.order.description}",
        rule="orders",
        options=figure_options(marines),
        likely=marines[0].id,
    )
    return act.choose(question)


def use_equipment(act: Act, command: UseEquipment) -> None:
    state, card = act.state, command.card
    enforce(act, against_equipment(state, card))
    act.emit(ev.EquipmentUsed(state.turn, Gear(card), lasts=not card.with_fight))
    if card.first(fx.Screens):
        act.emit(ev.Screened(state.turn))
    if card.first(fx.Heals) and (commander := _wounded_commander(state)):
        act.emit(ev.LifeSet(commander.id, commander.kind.life))
    scan_blips(act, [card])


def scan_blips(act: Act, cards: Iterable[Equipment]) -> None:
    """Give the squad that is playing the looks under blips that these cards allow."""
    scanners = [card for card in dict.fromkeys(cards) if card.first(fx.ScansBlips)]
    if scanners:
        looks = sum(each.count for card in scanners for each in card.effects_of(fx.ScansBlips))
        sources = tuple(card.source for card in scanners)
        act.emit(ev.BlipsScanned(act.state.turn, act.state.board.looks + looks, sources))


def against_equipment(state: BattleState, card: Equipment) -> Iterator[Refusal]:
    if state.turn == ALIEN:
        yield _not_for_aliens()
        return
    if card not in played_equipment(state):
        reason = _("That card is not played on its own.")
        yield Refusal("not-played", reason, "equipment", may_allow=False)
    if card.effects == (fx.Heals(),) and not _wounded_commander(state):
        reason = _("That card needs a wounded commander on the board.")
        yield Refusal("nobody-to-heal", reason, "equipment", may_allow=False)
    if not state.squads[state.turn].holds(card):
        yield Refusal("not-held", _("The squad does not hold that card."), "equipment")
    if card.first(fx.Heals) or card.first(fx.ScansBlips):
        yield from _against_playing_late(state, "equipment")


def _wounded_commander(state: BattleState) -> Figure | None:
    for figure in state.on_board(state.turn):
        if figure.commander and figure.life < figure.kind.life:
            return figure
    return None


def _against_playing_late(state: BattleState, rule: str) -> Iterator[Refusal]:
    if any(figure.activity.begun for figure in state.figures_of(state.turn)):
        yield Refusal("too-late", _("That card is played before any figure acts."), rule)


def _not_for_aliens() -> Refusal:
    reason = _("Only marines hold equipment and order cards.")
    return Refusal("no-cards", reason, "round", may_allow=False)
