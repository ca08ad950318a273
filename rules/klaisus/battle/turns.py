"""Rounds, turns and phases: what each end brings, and skipping to where someone can act."""

from rules.engine.words import gettext as _
from rules.klaisus.battle import charges, late_arrivals, morale, reminders, sentries
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act, is_unalerted_sentry
from rules.klaisus.battle.commands import Deploy, EndPhase
from rules.klaisus.battle.dice import d6, throw
from rules.klaisus.battle.lasting import expire, expire_on_catching_up
from rules.klaisus.battle.movement import make_move
from rules.klaisus.battle.overview import can_act
from rules.klaisus.battle.recovery import recover
from rules.klaisus.battle.set_up import deploy_armies, wander
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.tapped import waits_for_an_ability
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN, Phase

LAST_ROUND = 7
GOES_ON = {5: 3, 6: 4}
"""After each of these rounds of a battle of random length, the roll needed to play another."""


def awaited(state: BattleState) -> Side | None:
    """The side that gives the next command. None only once the battle is over.

    The Attacker opens the deployment, which then asks each side for its own positions. In the
    Fight phase it is whoever picks the next unit. The side whose turn it is ends every phase,
    and with the Morale phase has both sides' remaining tests taken.
    """
    if state.over:
        return None
    if state.phase is Phase.DEPLOYMENT:
        return Side.ATTACKER
    if state.phase is Phase.INTERLUDE:
        return Side.DEFENDER
    due = _due_to_fight(state)
    return due[0].side if due else state.side


def _due_to_fight(state: BattleState) -> tuple[BattleUnit, ...]:
    return can_act(state) if state.phase is Phase.FIGHT and not state.light else ()


def deploy(act: Act, command: Deploy) -> None:
    late_arrivals.hold_back(act, command)
    deploy_armies(act, command)
    _begin_turn(act, 1, mission(act.state).first_turn)
    _skip_what_is_empty(act)


def end_phase(act: Act, command: EndPhase) -> None:
    if waiting := _due_to_fight(act.state):
        reason = _("%(unit)s has still to fight.") % {"unit": waiting[0].name}
        act.refuse("must-fight", reason, "fight")
    _leave_phase(act, interventions=command.interventions)
    _skip_what_is_empty(act)


def end_turn(act: Act) -> None:
    """Ends each phase that is left, unless an alarm gives the Defender something to do first."""
    quiet, over = act.state.quiet, False
    while not over and act.state.quiet == quiet:
        over = _leave_phase(act, interventions=False)
    _skip_what_is_empty(act)


def catch_up(act: Act, phase: Phase) -> None:
    """The table has reached this phase. It would not have, had a sentry spotted anyone."""
    if TURN.index(phase) > TURN.index(act.state.phase):
        if act.state.phase is Phase.MOVEMENT:
            _bring_on_reserves(act)
        act.emit(ev.PhaseBegan(phase))
        expire_on_catching_up(act)


def answer_alarm(act: Act) -> None:
    """Called once the action that raised the alarm is finished."""
    if _cut_short(act):
        _skip_what_is_empty(act)


def _skip_what_is_empty(act: Act) -> None:
    while _is_empty(act):
        if act.state.phase is Phase.MOVEMENT and _calls_reserves(act):
            return
        # Nobody sees a Charge phase that is skipped, so nobody could have made the request.
        _leave_phase(act, interventions=True)


def _is_empty(act: Act) -> bool:
    state = act.state
    if not state.light:
        busy = can_act(state) or _sentries_to_move(act) or waits_for_an_ability(state)
        return not (busy or _stops_to_remind(act))
    asleep = all(is_unalerted_sentry(state, unit) for unit in state.on_table(state.side))
    return asleep and state.phase is not Phase.MOVEMENT


def _stops_to_remind(act: Act) -> bool:
    """Not if stored answers go on past this phase: their dice would be lost."""
    return act.next_answered is None and reminders.holds_the_phase(act.state)


def _sentries_to_move(act: Act) -> bool:
    """On a real table their roll-offs hold the Movement phase open, until they are moved."""
    return act.state.phase is Phase.MOVEMENT and bool(act.state.patrols) and not act.state.on_map


def _calls_reserves(act: Act) -> bool:
    """Stop before the arrivals, so that one command never runs on into another turn's choices."""
    state = act.state
    return bool(state.reserves(state.side)) and not (state.quiet and state.side is Side.DEFENDER)


def _bring_on_reserves(act: Act) -> None:
    late_arrivals.bring_on(act)
    for unit in mission(act.state).arrivals(act):
        make_move(act, unit, MoveKind.ARRIVAL)


def _leave_phase(act: Act, *, interventions: bool) -> bool:
    """Whether that ended the turn."""
    phase, was_quiet = act.state.phase, act.state.quiet
    if phase is Phase.MOVEMENT:
        _bring_on_reserves(act)
        sentries.spot(act)
    elif phase is Phase.CHARGE and not act.state.light:
        charges.intervene(act, requested=interventions)
    elif phase is Phase.MORALE:
        morale.take_all(act)
    if was_quiet and not act.state.quiet and _cut_short(act):
        return True
    if phase is Phase.MORALE:
        _end_turn(act)
    else:
        act.emit(ev.PhaseBegan(TURN[TURN.index(phase) + 1]))
        expire(act)
    return phase is Phase.MORALE


def _cut_short(act: Act) -> bool:
    """The alarm ends the Attacker's turn, and lets the Defender start its own again."""
    if act.state.side is Side.ATTACKER:
        _end_turn(act)
        return True
    if sentries.wants_new_turn(act):
        _begin_turn(act, act.state.round, Side.DEFENDER, restarted=True)
        return True
    return False


def _end_turn(act: Act) -> None:
    rules, side, number = mission(act.state), act.state.side, act.state.round
    was_quiet = act.state.quiet
    rules.turn_ends(act)
    if side is Side.DEFENDER and was_quiet and not act.state.quiet and _cut_short(act):
        return
    if side is rules.first_turn:
        _begin_turn(act, number, side.other)
    elif _goes_on(act):
        _begin_turn(act, number + 1, side.other)
    else:
        rules.end(act, rules.winner_on_time(act), ev.Ending.TIME)


def _goes_on(act: Act) -> bool:
    rules, number = mission(act.state), act.state.round
    if rules.rounds is not None or number not in GOES_ON:
        return number < (rules.rounds or LAST_ROUND)
    side = rules.first_turn if number == min(GOES_ON) else rules.first_turn.other
    prompt = _("Round %(round)s is over") % {"round": number}
    goal = _("The battle goes on with a %(face)d+.") % {"face": GOES_ON[number]}
    roll = d6(side, "length", prompt, "battle-length", goal=goal, hint=_("Otherwise it ends now."))

    def suits_the_roller(faces: tuple[int, ...]) -> bool:
        """Whether the Attacker gets more time, or the Defender less. Only if time decides."""
        wants_more = side is Side.ATTACKER
        return rules.defender_wins_on_time and (faces[0] >= GOES_ON[number]) == wants_more

    (face,) = throw(act, roll, suits_the_roller)
    act.emit(ev.LengthRolled(side, face, face >= GOES_ON[number]))
    return face >= GOES_ON[number]


def _begin_turn(act: Act, number: int, side: Side, *, restarted: bool = False) -> None:
    enemies = act.state.units_of(side.other)
    moved = tuple(unit.id for unit in enemies if unit.activity.move or unit.activity.earlier_move)
    act.emit(ev.TurnBegan(number, side, restarted, moved))
    expire(act, new_turn=True)
    recover(act)
    mission(act.state).turn_begins(act)
    if side is Side.DEFENDER and act.state.on_map:
        wander(act, sentries.roll_off(act))
    elif side is Side.DEFENDER and not act.state.light:
        patrol(act)


def patrol(act: Act) -> None:
    """The sentries' roll-offs and moves, on a real table."""
    for one in sentries.roll_off(act):
        if one.mover:
            make_move(act, act.state.units[one.sentry], MoveKind.PATROL, one.inches)
