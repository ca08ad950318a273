"""The effects on a unit whose conditions hold outside an attack: as it moves, casts or charges."""

from collections.abc import Iterable, Mapping, Sequence

from rules.klaisus.battle.auras import settle
from rules.klaisus.battle.checks import Act
from rules.klaisus.battle.given import EffectsActed
from rules.klaisus.battle.in_force import InForce, auras_on, in_force
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind
from rules.klaisus.effects.conditions import Facts, Party, holds, keywords_of
from rules.klaisus.effects.effect import Contact, Named
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.selection import Selection

_OF_A_UNIT = (Topic.TURN, Topic.MOVEMENT, Topic.PSYCHIC, Topic.CHARGE, Topic.MORALE)


class Holding(Selection):
    def __init__(self, effects: Sequence[InForce]) -> None:
        super().__init__(one.named for one in effects)
        self._effects = effects

    def givers(self, kind: Kind) -> list[tuple[Named, str]]:
        """The effects of that kind that come from a unit, each with that unit."""
        return [(e.named, e.giver) for e in self._effects if e.giver and e.effect.kind is kind]


def holding(
    state: BattleState,
    unit: BattleUnit,
    ticks: Mapping[str, bool] | None = None,
    *,
    model: Figure | None = None,
    enemy: BattleUnit | None = None,
    distance: int | None = None,
) -> Holding:
    """Those that hold for that model, or else for any of the unit's."""
    found = [e for e in in_force(state, unit, model, ticks) if e.effect.kind.topic in _OF_A_UNIT]
    if not found:
        return Holding(())
    models = {one.kind: one for one in ((model,) if model else unit.living)}.values()
    foe = party(state, enemy, enemy.living[0]) if enemy and enemy.living else None
    facts = [
        Facts(own=party(state, unit, one), enemy=foe, distance=distance, round=state.round)
        for one in models
    ]
    return Holding([one for one in found if any(holds(one.effect.when, f) for f in facts)])


def party(state: BattleState, unit: BattleUnit, model: Figure) -> Party:
    done = unit.activity
    move = done.move or done.earlier_move
    contact = {
        Contact.CHARGED: bool(done.charged),
        Contact.INTERVENED: done.intervened,
        Contact.WAS_CHARGED: any(unit.id in u.activity.charged for u in state.units.values()),
    }
    return Party(
        keywords=keywords_of(unit.sheet),
        size=len(unit.living),
        model=unit.profile(model),
        moved=move is not None and model.id not in done.stayed,
        mates_moved=move is not None,
        advanced=move is MoveKind.ADVANCE,
        contact=frozenset(how for how, so in contact.items() if so),
    )


def may(state: BattleState, unit: BattleUnit, *kinds: Kind) -> bool:
    """Whether it has one of these, or would have in an aura that nobody has judged."""
    hoped = {aura.key: True for aura in auras_on(state, unit) if not aura.judged}
    return any(map(holding(state, unit, hoped).has, kinds))


def confirm(act: Act, unit: BattleUnit, *kinds: Kind) -> bool:
    """Whether it has one of these, once the auras are judged. The log names the one it uses."""
    unit = settle(act, unit, lambda ticks: any(map(holding(act.state, unit, ticks).has, kinds)))
    effects = holding(act.state, unit)
    allowed = any(map(effects.has, kinds))
    log(act, unit, effects.acted)
    return allowed


def log(act: Act, unit: BattleUnit, acted: Iterable[Named]) -> None:
    if names := tuple(dict.fromkeys(named.name for named in acted)):
        act.emit(EffectsActed(unit.id, names))
