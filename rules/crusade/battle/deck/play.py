"""Dealing, drawing and playing event cards."""

from collections.abc import Callable

from rules.crusade.battle.checks import Act, enforce
from rules.crusade.battle.deck import attacks, lasting, pieces, squads, timing
from rules.crusade.battle.deck import events as ev
from rules.crusade.battle.deck.commands import DealHand, DeckCommand, DrawEvent, Explode, PlayHeld
from rules.crusade.battle.deck.effects import covers, in_force
from rules.crusade.battle.deck.targeting import NoTargetError
from rules.crusade.battle.events import Fired, LastEventDrawn, Left
from rules.crusade.battle.state import Status
from rules.crusade.content.event_weapons import LENT
from rules.crusade.content.weapons import Weapon
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.crusade.ranks import held_event_cards
from rules.engine.words import gettext as _

_RULES: dict[EventCard, Callable[[Act, EventCard], None]] = {
    EventCard.GENESTEALER: pieces.genestealer,
    EventCard.AUTO_DEFENCE: attacks.auto_defence,
    EventCard.BOOBY_TRAP: attacks.booby_trap,
    EventCard.LURE_OF_CHAOS: attacks.lure_of_chaos,
    EventCard.OUT_OF_AMMO: squads.out_of_ammo,
    EventCard.WEAPONS_JAMMED: lasting.weapons_jammed,
    EventCard.EQUIPMENT_MALFUNCTION: squads.equipment_malfunction,
    EventCard.COMMUNICATIONS_MALFUNCTION: lasting.communications_malfunction,
    EventCard.REPORT_IN: lasting.report_in,
    EventCard.ALIEN_ELITE: lasting.one_alien,
    EventCard.FRENZY: lasting.one_alien,
    EventCard.MECHANICAL_ASSAULT: lasting.every_alien,
    EventCard.GRETCHIN_BOMBER: lasting.one_alien,
    EventCard.ORK_MEKANIAK: lasting.one_alien,
    EventCard.SUICIDE_ANDROID: lasting.one_alien,
    EventCard.ALIEN_TELEPORTER: pieces.alien_teleporter,
    EventCard.RE_DEPLOY: pieces.re_deploy,
    EventCard.ALIEN_TASK_FORCE: pieces.alien_task_force,
    EventCard.MASTER_CONTROLS: pieces.master_controls,
    EventCard.ANDROID_FAULT: lasting.every_alien,
    EventCard.PSYCHIC_ATTACK: lasting.every_alien,
    EventCard.MOTHERSHIP_SCAN: pieces.mothership_scan,
    EventCard.MOTHERSHIP_COMMUNICATION: squads.mothership_communication,
    EventCard.NEW_ORDERS: squads.new_orders,
    EventCard.BATTLE_PLAN: squads.battle_plan,
}


def perform_deck(act: Act, command: DeckCommand) -> None:
    match command:
        case DealHand():
            if act.state.deck.dealt:
                act.impossible("already-dealt", _("The held cards are already dealt."), "events")
            if not held_event_cards(act.state.muster.alien.rank):
                act.impossible("no-hand", _("At this rank, no event card is held."), "events")
            _deal(act, real=command.real)
        case DrawEvent():
            _draw(act, command.card)
        case PlayHeld():
            enforce(act, timing.against_playing(act.state, command.card))
            act.emit(ev.HeldPlayed(command.card))
            _resolve(act, command.card)
        case Explode():
            attacks.explode(act, command.figure)


def settle_deck(act: Act) -> None:
    """After any command: a Mekaniak who has fired his beam dies."""
    for effect in in_force(act.state):
        if effect.card is EventCard.ORK_MEKANIAK:
            for ork in act.state.on_board(ALIEN):
                if covers(effect, ork) and _has_fired(act, ork.id, LENT[effect.card]):
                    act.emit(ev.SelfDestructed(ork.id, effect.card))
                    act.emit(Left(ork.id, Status.KILLED))


def _has_fired(act: Act, figure: str, weapon: Weapon) -> bool:
    return any(
        isinstance(event, Fired) and figure in event.firers and event.weapon is weapon
        for event in act.events
    )


def _deal(act: Act, *, real: bool) -> None:
    count = held_event_cards(act.state.muster.alien.rank)
    act.emit(ev.HandDealt(count))
    if count and not real:
        cards = list(act.state.deck.unknown)
        hand = tuple(cards.pop(act.lot("hand", ALIEN, len(cards))) for _card in range(count))
        act.emit(ev.HandSeen(hand))


def _draw(act: Act, named: EventCard | None) -> None:
    enforce(act, timing.against_drawing(act.state))
    if not act.state.deck.dealt:
        _deal(act, real=named is not None)
    cards = act.state.deck.unknown
    if named is not None and named not in cards:
        reason = _("%(card)s is no longer in the deck.") % {"card": named.label}
        act.refuse("not-in-deck", reason, "events")
    card = named or cards[act.lot("event-card", ALIEN, len(cards))]
    act.emit(ev.CardDrawn(card, act.state.round))
    _resolve(act, card)
    if not act.state.deck.left:
        act.emit(LastEventDrawn(act.state.round + 1))


def _resolve(act: Act, card: EventCard) -> None:
    try:
        _RULES[card](act, card)
    except NoTargetError:
        act.emit(ev.CardWasted(card))
