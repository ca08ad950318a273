"""Builds the combat arithmetic's ``Fighter``, ``Shot`` and ``Fight`` from a battle's figures."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.battle.aliens import unknown_weapons
from rules.crusade.battle.deck.effects import lent_weapons, loans_to
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.effects import Effect
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.profiles import MARINE
from rules.crusade.content.weapons import Pattern, Weapon
from rules.crusade.dice import best_total
from rules.crusade.fighters import Fighter
from rules.crusade.fights import Fight, plan_fight
from rules.crusade.shots import Shot, armour_against, plan_shot


def fighter(state: BattleState, figure: Figure, weapon: Weapon | None = None) -> Fighter:
    weapon = weapon or next(iter(figure.weapons), None)
    if figure.alien:
        return Fighter(figure.kind, weapon, figure.skill)
    squad = state.squads[figure.side]
    order = squad.order if squad.ordered in (None, figure.id) else None
    return Fighter(figure.kind, weapon, figure.skill, squad.equipment, order, squad.spent)


def has(state: BattleState, figure: Figure, effect: type[Effect]) -> bool:
    return fighter(state, figure).has(effect)


def rule_of(state: BattleState, figure: Figure, effect: type[Effect]) -> str:
    """The entry of the rules reference for what gives it this effect."""
    source = fighter(state, figure).source_of(effect)
    return source.rule if source else "veterans"


def weapons_of(state: BattleState, figure: Figure) -> tuple[Weapon, ...]:
    """What it can fire, its usual weapon first."""
    if not figure.alien:
        marine = fighter(state, figure)
        others = (other for each in figure.weapons for other in marine.also_fires(each))
        return tuple(dict.fromkeys((*figure.weapons, *others)))
    if figure.stand_in:
        # The table may hold a card, or a weapon, that the app has not been told of.
        lent = loans_to(figure).values()
        unseen = state.muster.available.mountable(figure.kind) if unknown_weapons(figure) else ()
        return tuple(dict.fromkeys((*figure.weapons, *lent, *unseen)))
    return (*lent_weapons(state, figure), *figure.weapons)


def weapons_out_of_turn(state: BattleState, figure: Figure) -> tuple[Weapon, ...]:
    """For a snap or return shot: those that it carries, and substitutes that roll other dice."""
    bearer, usual = fighter(state, figure), [each.dice for each in figure.weapons]
    others = (other for each in figure.weapons for other in bearer.also_fires(each))
    return tuple(dict.fromkeys((*figure.weapons, *(w for w in others if w.dice not in usual))))


def strongest(weapons: Sequence[Weapon]) -> Weapon:
    return max(weapons, key=lambda weapon: best_total(weapon.dice))


def blast_weapons(state: BattleState, figure: Figure) -> tuple[Weapon, ...]:
    """Those that it can fire at an empty square."""
    weapons = dict.fromkeys(weapons_of(state, figure))
    return tuple(each for each in weapons if each.pattern is Pattern.BLAST)


def next_weapon(state: BattleState, figure: Figure) -> Weapon | None:
    """What it fires when a command names no weapon."""
    weapons = weapons_of(state, figure)
    return next(iter((*filter(figure.shots_left, weapons), *weapons)), None)


def armour(state: BattleState, figure: Figure, arc: Arc | None = None) -> int:
    return armour_against(fighter(state, figure), arc, state.muster.options)


def may_wound(state: BattleState, points: int, figure: Figure) -> bool:
    """Whether so many points beat its armour from at least one arc."""
    return points > armour(state, figure, Arc.REAR)


def shot_at(
    state: BattleState,
    firers: Sequence[Figure],
    target: Figure | None,
    weapon: Weapon,
    arc: Arc | None,
    *,
    aimed: bool = False,
    snap: bool = False,
) -> Shot:
    firer, options = fighter(state, firers[0], weapon), state.muster.options
    if target is None:
        # An empty square is of no race and has no armour: the higher the roll, the better.
        shot = plan_shot(firer, Fighter(MARINE), None, options, aimed=aimed)
        return replace(shot, armour=0)
    partners = [fighter(state, partner) for partner in firers[1:]]
    shot = plan_shot(
        firer, fighter(state, target), arc, options, aimed=aimed, snap=snap, joined_by=partners
    )
    return replace(shot, target_life=target.life, stops=snap)


def fight_between(
    state: BattleState,
    attacker: Figure,
    defender: Figure,
    arc: Arc | None,
    card: Equipment | None = None,
) -> Fight:
    """``card`` is spent on it."""
    both = fighter(state, attacker).spending(card), fighter(state, defender)
    plan = plan_fight(*both, arc, state.muster.options)
    return replace(
        plan,
        attacker=replace(plan.attacker, life=attacker.life),
        defender=replace(plan.defender, life=defender.life),
    )
