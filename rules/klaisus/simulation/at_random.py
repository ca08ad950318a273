"""A player with no plan, against whom a strategy is measured. It plays with or without a map.

It leaves out what only a referee does. Now and then it gives a unit an effect of any kind.
"""

from collections.abc import Iterator
from random import Random

from rules.engine.autoplay import Strategy
from rules.engine.questions import Place, Question, Value
from rules.engine.responders import any_answer
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import overview, placing
from rules.klaisus.battle.events.powers import Core
from rules.klaisus.battle.movement import move_question, moves_open_to
from rules.klaisus.battle.state import BattleState, BattleUnit, CarryOver, MoveKind
from rules.klaisus.battle.stratagems import is_timely, may_fight_next, may_pass_morale
from rules.klaisus.battle.tapped import usable_abilities
from rules.klaisus.battle.terms import units_in
from rules.klaisus.effects import kinds
from rules.klaisus.effects.effect import Effect, Until
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.limits import effect_faults
from rules.klaisus.layout import Point
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.phases import Phase

SELDOM = 0.04
"""The chance of ending a phase early, of giving up, or of a command that plays no unit."""
SOMETIMES = 0.25
"""The chance of the less usual form of a command, or of the placement that the screen offers."""
_VALUES = {
    kinds.Value.NONE: "",
    kinds.Value.MODIFIER: "-1",
    kinds.Value.NUMBER: "2",
    kinds.Value.AMOUNT: "D3",
    kinds.Value.STRENGTH: "x2",
    kinds.Value.ROLL: "4",
    kinds.Value.REROLL: "failed",
    kinds.Value.INCHES: "9",
}
_GIVEN = [kind for kind in Kind if not effect_faults(Effect(kind, _VALUES[kind.takes]))]


def commands(state: BattleState, player: str, random: Random) -> Iterator[cmd.Command]:
    side = Side(player)
    if random.random() < SELDOM:
        yield _aside(state, side, random)
    if state.phase is Phase.DEPLOYMENT:
        yield cmd.Deploy()
    elif state.phase is Phase.INTERLUDE:
        yield cmd.TryAgain(again=random.random() >= SELDOM)
    else:
        yield from _extras(state, side, random)
        if state.phase is Phase.FIGHT or random.random() >= SELDOM:
            units = [unit for unit in overview.can_act(state) if unit.side is side]
            for unit in random.sample(units, len(units)):
                yield from _orders(state, unit, random)
        yield cmd.EndPhase(interventions=state.phase is Phase.CHARGE and not state.on_map)


def answer(state: BattleState, question: Question, random: Random) -> Value:
    if isinstance(question, Place):
        return placing.value_of(question, _places(state, question, random))
    return any_answer(question, random)


AT_RANDOM: Strategy[BattleState, cmd.Command] = Strategy(commands, answer)


def _extras(state: BattleState, side: Side, random: Random) -> Iterator[cmd.Command]:
    """Abilities and stratagems. The rules may refuse one that costs too much."""
    for unit in state.on_table(side):
        for place in usable_abilities(state, unit):
            if random.random() < SOMETIMES:
                yield cmd.UseAbility(unit.id, place)
    for place, stratagem in enumerate(state.players[side].stratagems):
        if is_timely(state, stratagem) and random.random() < SELDOM:
            yield cmd.UseStratagem(side, place)
    for core, able in ((Core.FIGHT_NEXT, may_fight_next), (Core.PASS_MORALE, may_pass_morale)):
        for buyer in Side:
            if (units := able(state, buyer)) and random.random() < SOMETIMES:
                yield cmd.UseCoreStratagem(buyer, core, random.choice(units).id)


def _aside(state: BattleState, side: Side, random: Random) -> cmd.Command:
    """It concedes only what it can no longer win."""
    units = state.units_of(side)
    carries = side is Side.ATTACKER and not mission(state).control_within
    if carries and not any(unit.living for unit in units):
        return cmd.Concede(side)
    if state.players[side].reroll is not CarryOver.NONE:
        return cmd.OfferReroll(side, every_roll=state.players[side].reroll is CarryOver.KEY_ROLLS)
    if random.random() < SOMETIMES or not units:
        return cmd.ChangeCommandPoints(side, random.choice((-1, 2)))
    if random.random() < SOMETIMES:
        return cmd.OfferCommandReroll(side, random.choice(list(CarryOver)))
    unit = random.choice(units)
    if random.random() >= SOMETIMES:
        kind = random.choice(_GIVEN)
        effect = Effect(kind, _VALUES[kind.takes])
        return cmd.GiveEffects(unit.id, kind.value, (effect,), random.choice(list(Until)))
    return cmd.AskCasualties(unit.id, not unit.picks_casualties)


def _orders(state: BattleState, unit: BattleUnit, random: Random) -> Iterator[cmd.Command]:
    """What the unit might do. The rules may refuse some: a screened CHARACTER, for instance."""
    unusual = random.random() < SOMETIMES
    targets = [target.id for target in overview.targets(state, unit)]
    random.shuffle(targets)
    match state.phase:
        case Phase.MOVEMENT:
            kind = random.choice(moves_open_to(state, unit))
            # With its places, a Fall Back that has no way out is refused instead of given up.
            if state.on_map and (
                kind is MoveKind.FALL_BACK or (unusual and kind is MoveKind.NORMAL)
            ):
                question = move_question(state, unit, kind)
                yield cmd.Move(unit.id, kind, _places(state, question, random))
            else:
                yield cmd.Move(unit.id, kind)
        case Phase.PSYCHIC:
            if not unusual:
                known = ["", *(power.name for power in unit.sheet.powers)]
                yield from (cmd.Cast(unit.id, name) for name in random.sample(known, len(known)))
            yield cmd.Cast(unit.id, str(len(unit.activity.powers) + 1), random.randint(4, 8))
        case Phase.SHOOTING:
            if unusual:
                yield cmd.Shoot(unit.id, volleys=_volleys(state, unit, targets, random))
            yield from (cmd.Shoot(unit.id, target) for target in targets)
        case Phase.CHARGE:
            yield cmd.Charge(unit.id, tuple(targets[: 2 if unusual else 1]))
        case Phase.FIGHT:
            adjust = state.on_map and random.random() < SOMETIMES
            if unusual:
                volleys = _volleys(state, unit, targets, random)
                yield cmd.Fight(unit.id, volleys=volleys, adjust=adjust)
            yield cmd.Fight(unit.id, adjust=adjust)
        case _:
            yield cmd.TakeMorale(unit.id)


def _volleys(
    state: BattleState, unit: BattleUnit, targets: list[str], random: Random
) -> tuple[cmd.Volley, ...]:
    """Some of its weapons, each at any target, and by all its bearers or a few of them."""
    arms = overview.weapons(state, unit) if targets else []
    return tuple(
        cmd.Volley(
            arm.key,
            random.choice(targets),
            models=random.choice([None, random.randint(1, len(arm.bearers))]),
            attacks=random.choice([None, 1]) if state.phase is Phase.FIGHT else None,
        )
        for arm in random.sample(arms, random.randint(0, len(arms)))
    )


def _places(state: BattleState, question: Place, random: Random) -> dict[str, Point]:
    """Each unit goes towards any point of the table, if that is legal."""
    offered = places = placing.places_of(question, question.likely)
    if random.random() < SOMETIMES:
        return offered
    for unit in units_in(state, placing.terms_of(question)):
        goal = Point(random.randint(0, state.layout.width), random.randint(0, state.layout.height))
        places = placing.suggest(state, question, goal, unit.id, places)
    return offered if placing.faults(state, question, places) else places
