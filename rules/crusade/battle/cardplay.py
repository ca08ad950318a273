"""The cards that a squad plays: orders, the Medi-Kit and Blind Grenades.

The Melta Bomb is played with its attack, and the other equipment works by itself.
"""

from collections.abc import Iterator

from rules.crusade.battle import events as ev
from rules.crusade.battle.checks import Act, enforce, figure_on_board
from rules.crusade.battle.commands import PlayOrder, UseEquipment
from rules.crusade.battle.deck.effects import in_force
from rules.crusade.battle.geometry import figure_options
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.battle.wounds import heavy_weapons
from rules.crusade.content import BUILT_IN
from rules.crusade.content.equipment import BLIND_GRENADES, MEDI_KIT, MELTA_BOMB, Equipment, Gear
from rules.crusade.content.orders import HEAVY_WEAPON, Order
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.engine.action import Refusal
from rules.engine.questions import Choice
from rules.engine.words import gettext as _


def played_equipment(state: BattleState) -> tuple[Equipment, ...]:
    """The cards that are played on their own. The light mode may not see the Melta Bomb's fight."""
    return tuple(
        card
        for card in BUILT_IN.equipment
        if card.used_once and (state.light or card is not MELTA_BOMB)
    )


def play_order(act: Act, command: PlayOrder) -> None:
    enforce(act, against_order(act.state, command.order))
    named = _heavy_marine(act, command.figure) if command.order is HEAVY_WEAPON else None
    act.emit(ev.OrderPlayed(act.state.turn, command.order, named))


def against_order(state: BattleState, order: Order) -> Iterator[Refusal]:
    if state.turn == ALIEN:
        yield _not_for_aliens()
        return
    squad = state.squads[state.turn]
    if order is HEAVY_WEAPON and not heavy_marines(state):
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
    return [figure for figure in state.on_board(state.turn) if heavy_weapons(figure)]


def _heavy_marine(act: Act, named: str | None) -> str:
    marines = heavy_marines(act.state)
    if named is not None:
        if figure_on_board(act, named) not in marines:
            reason = _("That order is for one of the squad's heavy-weapon marines.")
            act.impossible("no-heavy-weapon", reason, "orders")
        return named
    question = Choice(
        key="heavy-weapon",
        player=act.state.turn,
        prompt=_("Who moves twice and fires twice?"),
        rule="orders",
        options=figure_options(marines),
        likely=marines[0].id,
    )
    return act.choose(question)


def use_equipment(act: Act, command: UseEquipment) -> None:
    state = act.state
    enforce(act, against_equipment(state, command.card))
    act.emit(ev.EquipmentUsed(state.turn, Gear(command.card)))
    if command.card is BLIND_GRENADES:
        act.emit(ev.Screened(state.turn))
    elif command.card is MEDI_KIT and (commander := _wounded_commander(state)):
        act.emit(ev.LifeSet(commander.id, commander.kind.life))


def against_equipment(state: BattleState, card: Equipment) -> Iterator[Refusal]:
    if state.turn == ALIEN:
        yield _not_for_aliens()
        return
    if card not in played_equipment(state):
        reason = _("That card is not played on its own.")
        yield Refusal("not-played", reason, "equipment", may_allow=False)
    if card is MEDI_KIT and not _wounded_commander(state):
        reason = _("The Medi-Kit needs a wounded commander on the board.")
        yield Refusal("nobody-to-heal", reason, "equipment", may_allow=False)
    if not state.squads[state.turn].holds(card):
        yield Refusal("not-held", _("The squad does not hold that card."), "equipment")
    if card is MEDI_KIT:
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
