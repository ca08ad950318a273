"""Moves. Every kind passes through ``make_move``, which is where the Cache changes hands."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.engine.questions import Choice, Option, Place
from rules.engine.words import gettext as _
from rules.klaisus import instructions
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.carrying import CARRIER_LIMIT, may_pick_up, takers
from rules.klaisus.battle.checks import Act, acting, check_points, ids, needs_map
from rules.klaisus.battle.commands import Move
from rules.klaisus.battle.contact import judge_combats
from rules.klaisus.battle.dice import Faces, d6, throw
from rules.klaisus.battle.faults import find_faults
from rules.klaisus.battle.holding import holding, log, may
from rules.klaisus.battle.placing import ask_places, question_for
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind
from rules.klaisus.battle.table.reach import app_measures
from rules.klaisus.battle.terms import CLOSING_MOVES, Area, Places, Terms, standing
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.selection import Selection
from rules.klaisus.layout import INCH
from rules.klaisus.missions import mission
from rules.klaisus.muster import Side
from rules.klaisus.phases import Phase
from rules.klaisus.table.compass import span

FULL_ADVANCE = 6
_OF_ITS_OWN_SPEED = (MoveKind.NORMAL, MoveKind.ADVANCE, MoveKind.FALL_BACK)
_EASES_AN_ADVANCE = (
    Kind.SHOOTS_AFTER_ADVANCE,
    Kind.CHARGES_AFTER_ADVANCE,
    Kind.COUNTS_AS_STATIONARY,
)
GOOD_ADVANCE = 4
"""An ability re-rolls anything less, since the second roll is then likely to be better."""


def speed(state: BattleState, unit: BattleUnit) -> int:
    """The Move of its fastest model, with its effects."""
    return max(_speeds(state, unit).values())


def _speeds(
    state: BattleState, unit: BattleUnit, ticks: Mapping[str, bool] | None = None
) -> dict[int, int]:
    """The Move of each of its kinds of model."""
    bonuses = {
        kind: holding(state, unit, ticks, model=model).total(Kind.MOVE_MODIFIER)
        for kind, model in {model.kind: model for model in unit.living}.items()
    }
    return {kind: max(0, unit.sheet.models[kind].move + more) for kind, more in bonuses.items()}


def moves_open_to(state: BattleState, unit: BattleUnit) -> tuple[MoveKind, ...]:
    if unit.activity.move:
        return ()
    return (MoveKind.FALL_BACK,) if state.foes_of(unit) else (MoveKind.NORMAL, MoveKind.ADVANCE)


def move(act: Act, command: Move) -> None:
    unit, kind = acting(act, command.unit, Phase.MOVEMENT), command.kind
    names = {"unit": unit.name}
    if kind not in _OF_ITS_OWN_SPEED:
        act.impossible("move-kind", _("A unit moves, Advances or Falls Back."), "movement")
    if unit.activity.move:
        act.refuse("moved", _("%(unit)s has already moved this turn.") % names, "movement")
    if not act.state.light:
        _check_combat(act, unit, kind)
    if command.places is not None:
        needs_map(act)
        if not set(command.places) <= set(ids(unit.living)):
            act.impossible("unknown-model", _("There is no such model in this unit."))
        if kind is MoveKind.ADVANCE:
            act.impossible("unrolled", _("An Advance is rolled before the models are moved."))
    rolled = act.state.light and command.rolled_at_table
    unit = _settle(act, unit, advances=kind is MoveKind.ADVANCE)
    inches = speed(act.state, unit)
    make_move(act, unit, kind, inches, places=command.places, rolled_at_table=rolled)


def _settle(act: Act, unit: BattleUnit, *, advances: bool) -> BattleUnit:
    """Ask about the auras that change the move. The light mode leaves distances to the table."""

    def outcome(ticks: Mapping[str, bool]) -> object:
        advance = advances and _advance_terms(holding(act.state, unit, ticks))
        return _speeds(act.state, unit, ticks), advance

    return unit if act.state.light else settle(act, unit, outcome)


def _advance_terms(effects: Selection) -> tuple[int, bool, bool]:
    """Its bonus, whether it may be re-rolled, and whether it needs no roll."""
    full = effects.has(Kind.FULL_ADVANCE)
    return effects.total(Kind.ADVANCE_MODIFIER), not full and effects.has(Kind.ADVANCE_REROLL), full


def _check_combat(act: Act, unit: BattleUnit, kind: MoveKind) -> None:
    names = {"unit": unit.name}
    if act.state.foes_of(unit) and kind is not MoveKind.FALL_BACK:
        reason = _("%(unit)s is within 1″ of an enemy: it stays or Falls Back.")
        act.refuse("engaged", reason % names, "movement")
    if not act.state.foes_of(unit) and kind is MoveKind.FALL_BACK:
        act.refuse("not-engaged", _("%(unit)s is not within 1″ of an enemy.") % names, "movement")


def move_question(state: BattleState, unit: BattleUnit, kind: MoveKind) -> Place:
    """What a move that needs no roll would ask, to preview it from where the unit stands."""
    here = {key: base.centre for key, base in unit.bases.items()}
    return question_for(state, _terms(state, unit, kind, speed(state, unit), ()), unit.side, here)


def make_move(
    act: Act,
    unit: BattleUnit,
    kind: MoveKind,
    inches: int = 0,
    towards: Sequence[BattleUnit] = (),
    *,
    places: Places | None = None,
    automatic: bool = False,
    rolled_at_table: bool = False,
    area: Area | None = None,
) -> None:
    """``towards`` names the enemies that this move may bring the unit within 1" of.

    On a map its owner is asked where it goes, unless ``places`` says or the move is ``automatic``.
    An arrival is in the mission's area, unless an ability gives another ``area``.
    The light mode asks nothing about the Cache: the referee says when it is taken, or safe.
    """
    rules, unit = mission(act.state), act.state.units[unit.id]
    is_a_move = kind is not MoveKind.ARRIVAL
    if is_a_move and act.state.carries(unit) and not act.state.light:
        rules.carrier_starts_move(act)
    advances = kind is MoveKind.ADVANCE
    faces, more = _own_move(act, unit, kind, rolled_at_table=rolled_at_table)
    inches = max(0, inches + more)
    held_back = act.state.carries(unit) and (inches > CARRIER_LIMIT or (advances and not faces))
    limit = CARRIER_LIMIT if held_back else None
    moved = ev.Moved(unit.id, kind, inches, faces, limit, intervenes=kind is MoveKind.INTERVENTION)
    able: dict[str, bool] = {}
    if act.state.on_map:
        terms = _terms(act.state, unit, kind, inches, towards)
        terms = replace(terms, area=area or terms.area)
        placed = _placed(act, unit, terms, places, automatic=automatic)
        if placed is None:
            _give_up(act, moved)
            return
        able = takers(act.state, unit, terms, placed.places)
        ways = (span(base.centre, placed.places[key]) for key, base in unit.bases.items())
        stayed = _stayed(unit, placed.places) if kind in _OF_ITS_OWN_SPEED else ()
        act.emit(replace(moved, covered=max(ways, default=None), stayed=stayed))
        act.emit(placed)
    else:
        act.emit(moved)
    _engage(act, unit, kind, towards)
    if act.state.light:
        return
    # Units arrive far from where the Cache starts, but perhaps not from where it was dropped.
    if may_pick_up(act.state, unit) and (is_a_move or act.state.cache_taken or able or area):
        _pick_up(act, act.state.units[unit.id], kind, able)
    if is_a_move and act.state.carries(unit):
        rules.carrier_ends_move(act)


def _stayed(unit: BattleUnit, places: Places) -> tuple[str, ...]:
    still = unit.activity.stayed if unit.activity.move else unit.bases
    return tuple(k for k, base in unit.bases.items() if k in still and places[k] == base.centre)


def _terms(
    state: BattleState, unit: BattleUnit, kind: MoveKind, inches: int, towards: Sequence[BattleUnit]
) -> Terms:
    if kind is MoveKind.ARRIVAL:
        area = mission(state).arrival_area(state, unit.side)
        return Terms(kind=kind, models=ids(unit.living), area=area)

    speeds = _speeds(state, unit) if kind in _OF_ITS_OWN_SPEED else {}

    def reach(model: Figure) -> int:
        own = max(0, inches + speeds[model.kind] - max(speeds.values())) if speeds else inches
        return INCH * (min(own, CARRIER_LIMIT) if model.id == state.carrier else own)

    return Terms(
        kind=kind,
        models=ids(unit.living),
        reach={model.id: reach(model) for model in unit.living},
        targets=ids(state.on_table(unit.side.other) if kind in CLOSING_MOVES else towards),
    )


def _placed(
    act: Act, unit: BattleUnit, terms: Terms, places: Places | None, *, automatic: bool
) -> ev.Placed | None:
    if places is None:
        return ask_places(act, terms, unit.side, automatic=automatic)
    check_points(act, places.values())
    found = find_faults(act.state, terms, places)
    if found:
        act.refuse("misplaced", " ".join(fault.reason for fault in found), found[0].rule)
    return ev.Placed({key: base.centre for key, base in standing([unit], places).items()})


def _give_up(act: Act, moved: ev.Moved) -> None:
    """An Advance that was rolled counts, even if nobody moves."""
    if moved.kind is MoveKind.ADVANCE:
        act.emit(replace(moved, covered=0))
    elif moved.kind is MoveKind.CHARGE:
        act.emit(ev.ChargeBlocked(moved.unit))


def _engage(act: Act, unit: BattleUnit, kind: MoveKind, towards: Sequence[BattleUnit]) -> None:
    if app_measures(act.state) or (act.state.on_map and not towards):
        judge_combats(act, [unit.id])
        return
    foes = geometry(act).engaged_after(unit, kind, towards) if towards else []
    leaves = towards or kind in _OF_ITS_OWN_SPEED
    if leaves and set(ids(foes)) != set(ids(act.state.foes_of(unit))):
        act.emit(ev.Engaged(unit.id, ids(foes)))


def _own_move(
    act: Act, unit: BattleUnit, kind: MoveKind, *, rolled_at_table: bool
) -> tuple[Faces, int]:
    """Log the effects on a move at the unit's own speed. Returns an Advance's die and inches."""
    if kind not in _OF_ITS_OWN_SPEED:
        return (), 0
    effects, advances = holding(act.state, unit), kind is MoveKind.ADVANCE
    bonus, rerolls, full = _advance_terms(effects) if advances else (0, False, False)
    log(act, unit, [*effects.every(Kind.MOVE_MODIFIER), *effects.acted])
    if full:
        return (FULL_ADVANCE,), FULL_ADVANCE + bonus
    if not advances or rolled_at_table:
        return (), bonus
    prompt = _("%(unit)s Advances") % {"unit": unit.name}
    goal = _("It adds that many inches to its Move of %(inches)d″.")
    goal %= {"inches": speed(act.state, unit)}
    hint = _("It will then fire only Assault weapons, at -1, and cannot charge.")
    if may(act.state, unit, *_EASES_AN_ADVANCE):
        hint = ""
    hint = instructions.sentences(instructions.terms(instructions.modifier(bonus)), hint)
    roll = d6(unit.side, "advance", prompt, "movement", goal=goal, hint=hint)
    enough = GOOD_ADVANCE if rerolls else 6
    faces = throw(act, roll, lambda faces: faces[0] >= enough, ability=rerolls)
    return faces, max(1, sum(faces) + bonus)


def _pick_up(act: Act, unit: BattleUnit, kind: MoveKind, able: Mapping[str, bool]) -> None:
    if app_measures(act.state):
        taker = next((key for key, direct in able.items() if direct), None) or _detour(act, able)
    else:
        model = geometry(act).touching_cache(unit, kind)
        taker = model.id if model else None
    if taker:
        act.emit(ev.CacheTaken(taker))


def _detour(act: Act, able: Mapping[str, bool]) -> str | None:
    """Nobody passes over the Cache, but these have the movement to go by it."""
    if not able:
        return None
    answer = act.choose(
        Choice(
            key="detour",
            player=Side.ATTACKER.value,
            prompt=_("Does a model pick up the Cache on its way?"),
            rule="carrying-the-cache",
            options=(*(Option(k, act.state.model_name(k)) for k in able), Option("none", _("No"))),
            likely="none",
        )
    )
    return answer if answer in able else None
