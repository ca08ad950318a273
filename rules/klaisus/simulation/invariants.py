"""What holds after every command of a battle in which nobody overrules or corrects anything.

The checks are plain on purpose: they share none of the rules' short cuts.
"""

from collections.abc import Iterator

from rules.engine.action import RefusedError
from rules.engine.game import Outcome
from rules.engine.invariants import log_faults, survives_storing
from rules.engine.simulation import BrokenInvariantError
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.carrying import CARRIER_LIMIT
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.commands import MAX_COMMAND_POINTS, Command, Move
from rules.klaisus.battle.game import KLAISUS, perform
from rules.klaisus.battle.given import AurasJudged, EffectsActed, HeldBack, ModelsReturned
from rules.klaisus.battle.state import BattleState, BattleUnit, MoveKind, Status
from rules.klaisus.battle.terms import standing
from rules.klaisus.battle.turns import LAST_ROUND
from rules.klaisus.effects.limits import BACKFIRES
from rules.klaisus.layout import INCH
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.phases import TURN, Phase
from rules.klaisus.table.distances import COHERENCY, ENGAGEMENT, overlap, squared, within
from rules.klaisus.table.zones import on_table

_ONCE_A_TURN = (MoveKind.NORMAL, MoveKind.ADVANCE, MoveKind.FALL_BACK, MoveKind.ARRIVAL)
_NEEDS_NO_DICE = (ev.ModifiersSet, ev.Deployed, HeldBack, AurasJudged, EffectsActed)


def perform_strictly(act: Act, command: Command) -> None:
    """Run the command, and fail if a refusal follows a roll: that would be a free re-roll."""
    try:
        perform(act, command)
    except RefusedError as stop:
        if any(not isinstance(event, _NEEDS_NO_DICE) for event in act.events):
            raise BrokenInvariantError(f"{command!r} was refused late: {stop}") from stop
        raise


def faults(
    before: BattleState, command: Command, outcome: Outcome[BattleState, ev.Event]
) -> Iterator[str]:
    yield from log_faults(KLAISUS, before, command, outcome)
    if not outcome.done:
        return
    state, after, events = before, outcome.state, outcome.events
    for event in events:
        yield from _of_an_event(state, event)
        state = KLAISUS.apply(state, event)
    if after.phase is not before.phase and not survives_storing(after, BattleState):
        yield "the state changes when stored"
    # A carrier who starts a move at the edge wins at once, and the move is never made.
    moved = any(isinstance(event, ev.Moved) for event in events)
    if isinstance(command, Move) and moved and after.foes_of(after.units[command.unit]):
        yield f"{command.unit} ends its move in combat"
    yield from _of_the_armies(after)
    yield from _of_the_mission(after)
    if any(isinstance(event, ev.Placed | ev.Damaged | ev.MoraleTaken) for event in events):
        yield from _of_the_table(after)


def _of_an_event(state: BattleState, event: ev.Event) -> Iterator[str]:
    if state.over:
        yield f"{event!r} follows the end of the battle"
    if _acts_twice(state, event):
        yield f"a unit acts twice: {event!r}"
    if isinstance(event, ev.Moved) and (event.covered or 0) > event.inches * INCH:
        yield f"{event.unit} goes further than it may"
    if isinstance(event, ev.Placed):
        yield from _strays(state, event)
        if event.allowed:
            yield "a placement had to be allowed"
        start, end = state.cache_at, event.places.get(state.carrier or "")
        if start and end and squared(start, end) > (CARRIER_LIMIT * INCH) ** 2:
            yield "the carrier goes too far"
    if isinstance(event, ModelsReturned):
        unslain = (key for key in event.models if state.model(key).status is not Status.SLAIN)
        yield from (f"{key} returns without having been slain" for key in unslain)
    if isinstance(event, ev.CacheTaken) and state.carrier:
        yield "a second Cache is picked up"
    if isinstance(event, ev.Damaged):
        unhurt = (key for key, left in event.wounds.items() if left >= state.model(key).wounds)
        yield from (f"damage takes no wound from {key}" for key in unhurt)
    if isinstance(event, ev.PhaseBegan) and event.phase is Phase.MORALE:
        awake = (u for u in state.units.values() if not (u.sentry and state.quiet))
        if any(state.foes_of(unit) and not unit.activity.fought for unit in awake):
            yield "a unit in combat did not fight"


def _strays(state: BattleState, event: ev.Placed) -> Iterator[str]:
    """Losses may split a unit, but no move leaves a model alone."""
    for key in dict.fromkeys(state.unit_of(model).id for model in event.places):
        unit = state.units[key]
        bases = standing([unit], event.places)
        for model, base in bases.items() if len(bases) > 1 and bases != unit.bases else ():
            mates = (mate for key, mate in bases.items() if key != model)
            if model in event.places and not any(within(base, m, COHERENCY) for m in mates):
                yield f"{model} is out of coherency"


def _acts_twice(state: BattleState, event: ev.Event) -> bool:
    match event:
        case ev.Moved() if event.kind in _ONCE_A_TURN:
            return state.units[event.unit].activity.move is not None
        case ev.PowerTried():
            return event.power in state.units[event.unit].activity.powers
        case ev.Shot() if not event.overwatch:
            return state.units[event.unit].activity.shot
        case ev.ChargeDeclared():
            return state.units[event.unit].activity.declared_charge
        case ev.Fought():
            return state.units[event.unit].activity.fought
        case ev.MoraleTaken():
            return state.units[event.unit].activity.tested
    return False


def _of_the_armies(state: BattleState) -> Iterator[str]:
    for side, player in state.players.items():
        if not 0 <= player.command_points <= MAX_COMMAND_POINTS:
            yield f"the {side} has {player.command_points} command points"
    for unit in state.units.values():
        for model in unit.models:
            alive = model.status is Status.ALIVE
            if not 0 <= model.wounds <= unit.profile(model).wounds or alive != (model.wounds > 0):
                yield f"{model.id} is {model.status} with {model.wounds} wounds"
        hurt = sum(0 < model.wounds < unit.profile(model).wounds for model in unit.models)
        if hurt > 1 and not _harms_itself(unit):
            yield f"{unit.id} has two wounded models"
    if not all(state.units[key].on_table for pair in state.engaged for key in pair):
        yield "a unit that is not on the table is in combat"


def _harms_itself(unit: BattleUnit) -> bool:
    """Perils fall on the psyker, and a weapon's harm on its bearer, whoever else is wounded."""
    models = unit.sheet.models
    rules = (*unit.sheet.abilities, *(w.rule for model in models for w in model.weapons if w.rule))
    backfires = any(effect.kind in BACKFIRES for rule in rules for effect in rule.effects)
    return backfires or any(model.casts for model in models)


def _of_the_mission(state: BattleState) -> Iterator[str]:
    rules = mission(state)
    if state.round > (rules.rounds or LAST_ROUND):
        yield f"round {state.round} is played"
    if state.carrier:
        unit = state.unit_of(state.carrier)
        if unit not in state.possible_carriers() or not state.model(state.carrier).wounds:
            yield f"{state.carrier} cannot carry the Cache"
    has_cache = rules.cache_is_carried or rules.control_within
    if has_cache and state.on_map and state.phase in TURN and state.cache_at is None:
        yield "the Cache is nowhere"
    if len(state.attempts) > rules.attempts or (state.over and not state.attempts):
        yield f"the battle has {len(state.attempts)} results"
    drawn = any(attempt.winner is None for attempt in state.attempts)
    if drawn and not rules.may_be_drawn:
        yield "a mission that cannot be drawn has no winner"


def _of_the_table(state: BattleState) -> Iterator[str]:
    if not state.on_map:
        return
    units = state.on_table(Side.ATTACKER) + state.on_table(Side.DEFENDER)
    bases = standing(units)
    if len(bases) != sum(len(unit.living) for unit in units):
        yield "a model on the table has no place"
    yield from (f"{k} is off the table" for k, b in bases.items() if not on_table(b, state.layout))
    reach = 2 * max((base.radius for base in bases.values()), default=0) + ENGAGEMENT
    engaged, west_to_east = set(), sorted(bases.items(), key=lambda item: item[1].centre.x)
    for place, (one, base) in enumerate(west_to_east, 1):
        for other, mate in west_to_east[place:]:
            if mate.centre.x - base.centre.x > reach:
                break
            if not within(base, mate, ENGAGEMENT):
                continue
            if overlap(base, mate):
                yield f"{one} overlaps {other}"
            pair = state.unit_of(one), state.unit_of(other)
            if pair[0].side is not pair[1].side:
                engaged.add(frozenset(unit.id for unit in pair))
    if engaged != set(map(frozenset, state.engaged)):
        yield "the units in combat are not those within an inch of each other"
