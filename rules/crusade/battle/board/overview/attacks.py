"""What a figure sees, and whom it can attack."""

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.battle import allowance, overview, plans
from rules.crusade.battle.board import aiming, measured
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.checks import allows
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board import areas, sight
from rules.crusade.board.plan import Square
from rules.crusade.content import effects as fx
from rules.crusade.content.weapons import Pattern, Weapon
from rules.crusade.facing import effective_arc
from rules.crusade.odds import Odds


class Target(Struct, frozen=True):
    figure: Figure
    arc: Arc | None
    """None where arcs play no part."""
    odds: Odds | None
    turns: bool
    """The attacker will turn to face it."""


class Spread(Struct, frozen=True):
    """What a blast or a beam would cover."""

    squares: tuple[Square, ...]
    figures: tuple[Figure, ...]
    friends: tuple[Figure, ...]
    """Those of the figures that are not the firer's enemies."""
    blips: tuple[Blip, ...]


def view(state: BattleState, figure: str, *, all_round: bool = False) -> frozenset[Square]:
    """The squares to which it has a line of fire, as it now faces."""
    viewer, ground = state.figures[figure], at.layout(state)
    looking = None if all_round else at.cone(state, viewer)
    seen = sight.field_of_view(ground, at.cover(viewer), at.occupied(state), looking)
    return seen - ground.claw_squares if viewer.alien else seen


def blast_squares(state: BattleState, figure: str) -> frozenset[Square]:
    """Where its blast can land, once it has turned."""
    firer = state.figures[figure]
    barred = (
        at.cover(each)
        for each in state.on_board()
        if not allows(allowance.against_targeting(state, firer, each))
    )
    return view(state, figure, all_round=True).difference(*barred)


def in_sights(state: BattleState, firer: Figure, weapon: Weapon) -> list[Figure]:
    """Whom it can fire at, turning if need be: its enemies first."""
    near = sight.field_of_view(at.layout(state), at.cover(firer))
    return [
        target
        for target in overview.targets(state, firer)
        if not near.isdisjoint(squares := at.cover(target))
        and measured.may_fire_at(
            state, aiming.turned_to(state, firer, squares, weapon), target, weapon
        )
    ]


def in_reach(state: BattleState, attacker: Figure) -> list[Figure]:
    """Whom it can fight hand to hand, turning if need be."""
    diagonally = plans.has(state, attacker, fx.StrikesDiagonally)
    return [
        target
        for target in overview.targets(state, attacker)
        if at.touching(state, attacker, target, diagonally=diagonally)
        and measured.may_strike(
            state,
            aiming.turned_to(state, attacker, at.cover(target)),
            target,
            diagonally=diagonally,
        )
    ]


def targets(state: BattleState, figure: str, weapon: Weapon | None = None) -> tuple[Target, ...]:
    """Those ``in_sights``, with the odds of a plain shot."""
    firer = state.figures[figure]
    weapon = weapon or plans.next_weapon(state, firer)
    return tuple(
        _target(state, Fire(figure, each.id, measured.arc_of(each, [firer]), weapon=weapon), each)
        for each in (in_sights(state, firer, weapon) if weapon else ())
    )


def opponents(state: BattleState, figure: str) -> tuple[Target, ...]:
    """Those ``in_reach``, with the odds of a plain attack."""
    attacker = state.figures[figure]
    return tuple(
        _target(state, Fight(figure, each.id, measured.arc_of(each, [attacker])), each)
        for each in in_reach(state, attacker)
    )


def partners(state: BattleState, figure: str, target: str, weapon: Weapon) -> tuple[Figure, ...]:
    """Those who see the target and form a chain with the firer."""
    firer, squares = state.figures[figure], at.cover(state.figures[target])
    able = {
        at.square_of(each): each
        for each in overview.partners(state, firer, weapon)
        if at.can_shoot(state, aiming.turned_to(state, each, squares), squares)
    }
    chain = areas.chain_from(at.layout(state), at.square_of(firer), able)
    return tuple(each for square, each in able.items() if square in chain)


def spread(state: BattleState, figure: str, weapon: Weapon, square: Square) -> Spread:
    """What a blast on this square, or a beam through it, covers. Empty for other weapons."""
    firer, ground = state.figures[figure], at.layout(state)
    squares: tuple[Square, ...] = ()
    if weapon.pattern is Pattern.BEAM:
        aimed_at = at.figure_at(state, square)
        squares = at.beam_to(state, firer, at.cover(aimed_at) if aimed_at else [square])
    elif weapon.pattern is Pattern.BLAST:
        safe = ground.claw_squares if firer.alien else frozenset()
        squares = tuple(each for each in (square, *areas.blast(ground, square)) if each not in safe)
    caught = tuple(
        each
        for each in state.on_board()
        if not set(squares).isdisjoint(at.cover(each))
        and not allowance.screened_from(state, each, firer)
    )
    return Spread(
        squares,
        caught,
        tuple(each for each in caught if not each.is_enemy_of(firer)),
        tuple(blip for blip in state.board.blips.values() if blip.square in squares),
    )


def _target(state: BattleState, attack: Fire | Fight, target: Figure) -> Target:
    attacker = state.figures[attack.figure]
    weapon = attack.weapon if isinstance(attack, Fire) else None
    turned = aiming.turned_to(state, attacker, at.cover(target), weapon)
    arc = effective_arc(plans.fighter(state, target), attack.arc, state.muster.options)
    return Target(target, arc, overview.odds(state, attack), turned.facing is not attacker.facing)
