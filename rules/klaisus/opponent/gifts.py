"""Powers, abilities and stratagems: which are worth using, and on whom."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from rules.klaisus.amounts import amount
from rules.klaisus.battle.commands import Cast, UseAbility, UseStratagem
from rules.klaisus.battle.giving import candidates
from rules.klaisus.battle.in_force import delivered, in_force, is_tapped, matches
from rules.klaisus.battle.psychic import SMITE_CHARGE, effects_within_range, has_tried, smite_range
from rules.klaisus.battle.recovery import fallen, wounded
from rules.klaisus.battle.state import BattleState, BattleUnit
from rules.klaisus.battle.table.measured import MeasuredGeometry
from rules.klaisus.battle.tapped import usable_abilities
from rules.klaisus.effects.effect import Effect, Reach, Until, Whom
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.rules import Rule
from rules.klaisus.muster import Side
from rules.klaisus.opponent.harm import WEIGHED, Strength, blows, firepower
from rules.klaisus.opponent.positions import at_least, at_range, charge_chance
from rules.klaisus.opponent.troops import Field, Troop
from rules.klaisus.phases import TURN, Phase

SMITE_WOUNDS = 2
_WORTH_CASTING = 0.02
_A_COMMAND_POINT = 0.3
_UNWEIGHED = 0.01
"""The share of a unit's worth that is put on an effect on its moves, powers or Morale."""
_BRIEF = (None, Until.END_OF_ATTACK, Until.END_OF_PHASE)


def casts(state: BattleState, psykers: Sequence[BattleUnit]) -> Iterator[Cast]:
    """Smite and their own powers, by their worth and the chance of the test."""
    field, table = Field(state, state.side), MeasuredGeometry(state)
    found = []
    for psyker in psykers:
        if not has_tried(psyker, ""):
            closest = table.closest_enemies(psyker, smite_range(state, psyker))
            loss = max((field.troop(foe).loss(SMITE_WOUNDS) for foe in closest), default=0)
            found.append((loss * at_least(SMITE_CHARGE), Cast(psyker.id)))
        for power in psyker.sheet.powers:
            if not has_tried(psyker, power.name):
                gain = worth(field, psyker, power.name, effects_within_range(power))
                found.append((gain * at_least(power.warp_charge), Cast(psyker.id, power.name)))
    found.sort(key=lambda each: -each[0])
    return (cast for gain, cast in found if gain > _WORTH_CASTING)


def abilities(state: BattleState, side: Side) -> Iterator[UseAbility]:
    """Each that does some good now. A unit has one use of each in a turn."""
    for unit in state.on_table(side):
        for place, rule in usable_abilities(state, unit).items():
            if worth(Field(state, side), unit, rule.name, [*filter(is_tapped, rule.effects)]) > 0:
                yield UseAbility(unit.id, place)


def stratagems(state: BattleState, side: Side) -> Iterator[UseStratagem]:
    """Those of this phase that are worth their cost. A free one could be used without end."""
    player = state.players[side]
    for place, rule in enumerate(player.stratagems):
        if rule.phase in (None, state.phase) and 0 < rule.cost <= player.command_points:
            field = Field(state, side)
            gains = (_as_user(field, troop.unit, rule) for troop in field.friends)
            if max(gains, default=0) > rule.cost * _A_COMMAND_POINT:
                yield UseStratagem(side, place)


def user(state: BattleState, side: Side, place: int, units: Sequence[str]) -> str:
    field, rule = Field(state, side), state.players[side].stratagems[place]
    return max(units, key=lambda key: _as_user(field, state.units[key], rule))


def recipient(state: BattleState, giver: BattleUnit, name: str, units: Sequence[str]) -> str:
    """The unit on which the giver's rule of that name does its side most good."""
    field, player = Field(state, giver.side), state.players[giver.side]
    rules = (*giver.sheet.powers, *giver.sheet.abilities, *player.abilities, *player.stratagems)
    enemy = state.units[units[0]].side is not giver.side
    effects = [
        effect
        for rule in rules
        for effect in rule.effects
        if rule.name == name and effect.to and effect.to.enemy == enemy
    ]
    return max(units, key=lambda key: _gain(field, state.units[key], name, effects))


def worth(field: Field, giver: BattleUnit, name: str, effects: Sequence[Effect]) -> float:
    """What giving these effects now would bring the giver's side, on the best recipients."""
    total = 0.0
    for reach, alike in groupby(effects, key=lambda effect: effect.to):
        some = list(alike)
        gains = [_gain(field, unit, name, some) for unit in _reached(field, giver, reach)]
        total += max(gains, default=0) if reach and reach.whom is Whom.CHOSEN else sum(gains)
    return total


def _as_user(field: Field, unit: BattleUnit, rule: Rule) -> float:
    effects = [e for e in rule.effects if e.to or matches(unit, e.when.has)]
    return worth(field, unit, rule.name, effects) if unit.on_table else 0


def _reached(field: Field, giver: BattleUnit, reach: Reach | None) -> list[BattleUnit]:
    if reach is None:
        return [giver]
    units = candidates(field.state, giver, reach)
    return units[:1] if reach.whom is Whom.CLOSEST else units


def _gain(field: Field, unit: BattleUnit, name: str, effects: Sequence[Effect]) -> float:
    """For the field's side. A unit gains nothing from a rule that it already holds."""
    troop, ours = field.troop(unit), unit.side is field.side
    if not troop.points or any(e.until and e.name == name for e in in_force(field.state, unit)):
        return 0
    change = unweighed = 0.0
    for effect in effects:
        if effect.kind is Kind.SUFFERS_MORTAL_WOUNDS:
            change -= troop.loss(float(amount(effect.value).mean))
        elif effect.kind in (Kind.REGAINS_WOUNDS, Kind.MODELS_RETURN):
            change += troop.worth * _recovered(field.state, unit, effect) / troop.wounds
        elif effect.kind not in WEIGHED:
            unweighed += _UNWEIGHED * troop.worth
    if weighed := [effect for effect in effects if effect.kind in WEIGHED]:
        after = Strength.of(field.state, unit, map(delivered, weighed))
        enemies = field.foes if ours else field.friends
        change += _balance(troop, after, enemies, weighed)
        change -= _balance(troop, troop.strength, enemies, weighed)
    return (change if ours else -change) + unweighed


def _recovered(state: BattleState, unit: BattleUnit, effect: Effect) -> float:
    """The wounds that it gives back, on average."""
    if effect.kind is Kind.MODELS_RETURN:
        slain = sum(unit.profile(model).wounds for model in fallen(state, unit))
        return slain * (7 - int(effect.value)) / 6
    lost = max((unit.profile(model).wounds - model.wounds for model in wounded(unit)), default=0)
    return min(lost, float(amount(effect.value).mean))


def _balance(
    troop: Troop, strength: Strength, enemies: Sequence[Troop], effects: Sequence[Effect]
) -> float:
    """What a unit of that strength destroys, less what it loses, while the effects last."""
    dealt = taken = 0.0
    for enemy in enemies:
        if any(effect.kind.topic is not Topic.DEFENCE for effect in effects):
            wounds = _wounds(troop, strength, enemy, enemy.strength, effects)
            dealt = max(dealt, enemy.loss(wounds))
        if any(effect.kind.topic is Topic.DEFENCE for effect in effects):
            share = 1 if troop.unit in troop.state.foes_of(enemy.unit) else 2 / (len(enemies) + 1)
            taken += share * _wounds(enemy, enemy.strength, troop, strength, effects)
    return dealt - troop.loss(taken)


def _wounds(
    troop: Troop, strength: Strength, foe: Troop, defence: Strength, effects: Sequence[Effect]
) -> float:
    """Those that the troop can inflict on the foe before the effects end."""
    state, activity = troop.state, troop.unit.activity
    phases: Sequence[Phase] = TURN[TURN.index(state.phase) :]
    if all(effect.until in _BRIEF for effect in effects):
        phases = phases[:1]
    again = any(effect.until not in (*_BRIEF, Until.END_OF_TURN) for effect in effects)
    own_turn, gap = troop.unit.side is state.side, troop.gap_to(foe)
    fights = again or (Phase.FIGHT in phases and not activity.fought)
    if engaged := state.foes_of(troop.unit):
        return blows(strength, defence.typical) if fights and foe.unit in engaged else 0
    if not own_turn:
        gap = max(1, gap - troop.speed)
    wounds = 0.0
    if again or (own_turn and Phase.SHOOTING in phases and not activity.shot):
        fire = firepower(strength, defence.typical, activity.move, foe.in_cover)
        wounds += at_range(fire, gap + troop.spread, troop.spread)
    if fights and (again or (own_turn and Phase.CHARGE in phases)):
        wounds += charge_chance(gap) * blows(strength, defence.typical)
    return wounds
