"""What a screen needs to know about a battle. Nothing here changes it.

Every answer comes from the checks that the commands themselves make.
"""

from collections.abc import Sequence

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.battle import allowance, cardplay, firing, melee, plans
from rules.crusade.battle.aliens import spare
from rules.crusade.battle.board.positions import has_board
from rules.crusade.battle.board.strides import may_act, steps_left
from rules.crusade.battle.checks import allows, repeats
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.battle.turns import will_watch
from rules.crusade.battle.volley import Volley, trigger_of
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import Weapon
from rules.crusade.odds import Odds, odds_of
from rules.crusade.reasons import reminder


class Abilities(Struct, frozen=True, kw_only=True):
    """What a figure can still do this turn without the referee overruling a rule."""

    move: bool = False
    weapons: tuple[Weapon, ...] = ()
    """Those that it can fire now."""
    aim: bool = False
    fight: bool = False
    fight_cards: tuple[Equipment, ...] = ()
    """Those that it can spend on a fight now."""
    dock: bool = False
    will_watch: bool = False
    """It goes on watch if the turn ends now. ``Figure.on_watch`` says that it is on watch."""

    @property
    def fire(self) -> bool:
        return bool(self.weapons)

    @property
    def anything(self) -> bool:
        return self.move or self.fire or self.fight


def abilities(state: BattleState, figure: Figure) -> Abilities:
    if state.over or not figure.on_board or figure.side != state.turn:
        return Abilities()
    if not may_act(state, figure.id):
        return Abilities(will_watch=will_watch(state, figure))
    move = allows(allowance.against_moving(state, figure))
    fight = allows(allowance.against_fighting(state, figure))
    weapons = tuple(
        weapon
        for weapon in plans.weapons_of(state, figure)
        if allows(allowance.against_firing(state, figure, weapon))
    )
    moved_freely = bool(figure.activity.moves) and not figure.activity.halted
    return Abilities(
        move=steps_left(state, figure) > 0 if has_board(state) else move,
        weapons=weapons,
        aim=bool(weapons) and firing.may_aim(state, [figure]),
        fight=fight,
        fight_cards=plans.fighter(state, figure).fight_cards if fight else (),
        dock=not figure.alien and (move or moved_freely),
        will_watch=will_watch(state, figure),
    )


def move_of(state: BattleState, figure: Figure) -> int:
    """Its next move in squares, with its squad's equipment and after any aiming."""
    return allowance.next_move(state, figure)


def armour_of(state: BattleState, figure: Figure) -> int:
    """Its armour, with its squad's equipment."""
    return plans.armour(state, figure)


def reminders(state: BattleState, *figures: Figure | None) -> list[str]:
    """The skills and cards of these figures that are words alone, for the players to apply."""
    fighters = (plans.fighter(state, figure) for figure in figures if figure)
    return list(dict.fromkeys(reminder(words) for each in fighters for words in each.reminders))


def targets(state: BattleState, attacker: Figure) -> tuple[Figure, ...]:
    """Whom it may attack: its enemies first, then the marines of rival squads."""
    figures = [
        figure
        for figure in state.on_board()
        if figure.side != attacker.side
        and allows(allowance.against_targeting(state, attacker, figure))
    ]
    return tuple(sorted(figures, key=lambda figure: not figure.is_enemy_of(attacker)))


def partners(state: BattleState, firer: Figure, weapon: Weapon) -> tuple[Figure, ...]:
    """Those who could join it in grouped fire, if they stand close enough."""

    def ready(figure: Figure) -> bool:
        return allows(allowance.against_firing(state, figure, weapon, joining=True))

    if state.over or not (firer.on_board and weapon.grouped_fire and ready(firer)):
        return ()
    return tuple(
        figure
        for figure in state.on_board(firer.side)
        if figure.id != firer.id
        and ready(figure)
        and allows(firing.against_grouping(state, (firer, figure), weapon))
    )


def playable_orders(state: BattleState) -> tuple[Order, ...]:
    """The orders that the side whose turn it is may play now."""
    held = state.squads[state.turn].orders if state.turn in state.squads and not state.over else ()
    return tuple(order for order in held if allows(cardplay.against_order(state, order)))


def playable_equipment(state: BattleState) -> tuple[Equipment, ...]:
    """The equipment that may be played now. ``Abilities`` has the cards for a ``Fight``."""
    cards = () if state.over else cardplay.played_equipment(state)
    return tuple(card for card in cards if allows(cardplay.against_equipment(state, card)))


def box(state: BattleState) -> dict[Profile, int]:
    """How many of each alien can still be put on the board."""
    return {kind: spare(state, kind) for kind in state.muster.available.aliens}


def odds(state: BattleState, command: Fire | Fight) -> Odds | None:
    """The exact odds against the command's target, or None if it names no possible attack.

    Each side plays its best re-rolls. With no arc given, the odds are those of no arc at all.
    """
    if isinstance(command, Fire):
        volley = volley_of(state, command)
        return odds_of(volley.plan(state, command.arc)) if volley else None
    pair = _figures(state, (command.figure, command.target))
    if not pair:
        return None
    return odds_of(plans.fight_between(state, pair[0], pair[1], command.arc, command.spends))


def arc_matters(state: BattleState, command: Fire | Fight) -> bool:
    """Whether the command needs an arc: if so and it has none, the referee is asked."""
    if isinstance(command, Fire):
        volley = volley_of(state, command)
        return volley is not None and len({volley.effect(state, arc) for arc in Arc}) > 1
    pair = _figures(state, (command.figure, command.target))
    if not pair:
        return False
    fights = (plans.fight_between(state, pair[0], pair[1], arc) for arc in Arc)
    return len({melee.effect(fight) for fight in fights}) > 1


def volley_of(state: BattleState, command: Fire) -> Volley | None:
    """The shot that a command declares, or None if it names no possible one."""
    if command.target is None:
        return None
    figures = _figures(state, (command.figure, *command.partners, command.target))
    weapon = command.weapon or (plans.next_weapon(state, figures[0]) if figures else None)
    if not figures or weapon is None:
        return None
    firers = figures[:-1]
    if command.partners and not allows(firing.against_grouping(state, firers, weapon)):
        return None
    if command.snap or command.back:
        return Volley(firers, figures[-1], weapon, trigger=trigger_of(command))
    aimed = firing.aims_freely(state, firers) if command.aimed is None else command.aimed
    return Volley(firers, figures[-1], weapon, aimed)


def _figures(state: BattleState, ids: Sequence[str]) -> tuple[Figure, ...]:
    """All of them, or none if one is unknown, gone or named twice."""
    figures = tuple(state.figures[each] for each in ids if each in state.figures)
    if len(figures) != len(ids) or repeats(figures) or not all(each.on_board for each in figures):
        return ()
    return figures
