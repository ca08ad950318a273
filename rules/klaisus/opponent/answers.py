"""The opponent's answer to each question that the rules can put to a side."""

from random import Random

from rules.engine.questions import Choice, Pick, Place, Question, Value
from rules.engine.responders import likely_answer
from rules.klaisus.battle.dice import KEEP
from rules.klaisus.battle.faults import find_faults
from rules.klaisus.battle.placing import places_of, terms_of, value_of
from rules.klaisus.battle.state import BattleState, MoveKind
from rules.klaisus.battle.terms import CLOSING_MOVES, SET_UPS, Places, standing, units_in
from rules.klaisus.layout import Edge
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.opponent import deployment, gifts, patrols
from rules.klaisus.opponent.close_combat import charge_move, closes_in, intervenes
from rules.klaisus.opponent.movement import destination
from rules.klaisus.opponent.objectives import sneaking
from rules.klaisus.opponent.troops import Field


def answer(state: BattleState, question: Question, random: Random) -> Value:
    """Where it has no better idea, it takes what a screen would preselect."""
    own: Value | None = None
    if isinstance(question, Place):
        own = _place(state, question)
    elif isinstance(question, Choice):
        own = (_choose(state, question),)
    elif isinstance(question, Pick):
        own = _pick(state, question)
    return (likely_answer(question) or ()) if own is None else own


def _place(state: BattleState, question: Place) -> Value | None:
    terms = terms_of(question)
    now = {key: base.centre for key, base in standing(units_in(state, terms)).items()}
    usual = places_of(question, question.likely)
    wished = _wished(state, question, now, usual)
    if wished is None:
        return None
    places = {**usual, **now, **wished}
    return None if find_faults(state, terms, places) else value_of(question, places)


def _wished(state: BattleState, question: Place, now: Places, usual: Places) -> Places | None:
    terms = terms_of(question)
    unit = units_in(state, terms)[0]
    if terms.kind is MoveKind.RETURN:
        return None
    if terms.kind in SET_UPS:
        return deployment.set_up(state, terms, usual)
    if terms.kind is MoveKind.PATROL:
        return patrols.walk(state, terms, Side(question.player))
    if terms.kind in CLOSING_MOVES:
        return None if closes_in(state, unit, usual) else now
    if terms.kind is MoveKind.CHARGE:
        return charge_move(state, unit, terms)
    return destination(state, unit, terms) or now


def _choose(state: BattleState, question: Choice) -> str:
    values = [option.value for option in question.options]
    if question.key.endswith(":spend"):
        return _reroll(state, question)
    if question.key == "carrier":
        return deployment.carrier(state, values)
    if question.key == "smitten":
        field = Field(state, Side(question.player))
        return max(values, key=lambda key: field.troop(state.units[key]).loss(gifts.SMITE_WOUNDS))
    match question.key.split(":", 2):
        case ["recipient", giver, name]:
            units = [value for value in values if value in state.units]
            return gifts.recipient(state, state.units[giver], name, units)
        case ["stratagem-user", place]:
            return gifts.user(state, Side(question.player), int(place), values)
    if question.key == "edge":
        return deployment.nearest_edge(state, [Edge(value) for value in values]).value
    return values[0] if question.key == "detour" else question.likely


def _reroll(state: BattleState, question: Choice) -> str:
    """The re-roll won in the last battle is offered for any bad roll, and kept for a vital one."""
    faces = sorted(shown.face for shown in question.table)
    match question.key:
        case "length:spend":
            vital = mission(state).defender_wins_on_time
        case "advance:spend":
            carrier = state.unit_of(state.carrier) if state.carrier else None
            running = carrier and carrier.side == question.player and not carrier.activity.move
            vital = bool(running) and faces == [1]
        case "charge:spend":
            vital = faces[0] <= 2 and faces[1] >= 4
        case _:
            vital = False
    return str(faces[0]) if vital else KEEP


def _pick(state: BattleState, question: Pick) -> Value | None:
    if question.key == "intervene":
        return tuple(key for key in question.likely if intervenes(state, state.units[key]))
    if question.key.startswith("overwatch:") and sneaking(state, Side(question.player)):
        return ()
    return None
