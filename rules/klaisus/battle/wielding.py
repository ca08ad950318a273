"""A unit as it attacks: the effects on its models, and the facts that they are judged by."""

from collections.abc import Mapping
from typing import NamedTuple

from msgspec.structs import replace

from rules.engine.words import gettext as _
from rules.klaisus.armies import Keyword, Weapon, WeaponType
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.auras import tick
from rules.klaisus.battle.checks import Act, check_effects, ids
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.holding import party
from rules.klaisus.battle.in_force import in_force
from rules.klaisus.battle.lasting import give
from rules.klaisus.battle.state import BattleState, BattleUnit, Figure, MoveKind
from rules.klaisus.battle.stored_modifiers import (
    Modifiers,
    effects_of,
    for_one_attack,
    on_fixed_strength,
)
from rules.klaisus.effects import planning
from rules.klaisus.effects.conditions import Facts, Party, may_hold_with
from rules.klaisus.effects.effect import Contact, Effect, Named, Until, When
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.limits import MAX_EFFECTS
from rules.klaisus.effects.selection import holding, weapon_effects

OF_ITS_ATTACKS = (Topic.NUMBER, Topic.TARGET, Topic.HIT, Topic.WOUND, Topic.SAVE, Topic.DAMAGE)
AFTER_AN_ADVANCE = (Kind.SHOOTS_AFTER_ADVANCE, Kind.COUNTS_AS_STATIONARY)


class Stated(NamedTuple):
    """What a command says of one attack, beyond what the battle knows."""

    effects: tuple[Effect, ...] = ()
    """Those of ``Topic.DEFENCE`` are its targets'."""
    auras: Mapping[str, Mapping[str, bool]] = {}
    """The ticks of each unit."""
    contact: Mapping[str, tuple[Contact, ...]] = {}
    modifiers: Modifiers | None = None

    @classmethod
    def of(cls, command: cmd.Shoot | cmd.Fight | cmd.Attack) -> "Stated":
        typed = effects_of(command.modifiers) if command.modifiers else ()
        effects = (*command.effects, *filter(is_defence, typed))
        contact = command.contact if isinstance(command, cmd.Attack) else {}
        return cls(effects, command.auras or {}, contact, command.modifiers)

    def ticking(self, unit: BattleUnit, ticks: Mapping[str, bool]) -> "Stated":
        return self._replace(auras={**self.auras, unit.id: ticks})


NOTHING_STATED = Stated()


def is_defence(effect: Effect) -> bool:
    return effect.kind.topic is Topic.DEFENCE


def check_statement(act: Act, command: cmd.Shoot | cmd.Fight | cmd.Attack) -> None:
    if len(command.effects) > MAX_EFFECTS:
        act.impossible("many-effects", _("That is too many effects for one attack."), "abilities")
    check_effects(act, (*command.effects, *effects_of(command.modifiers or Modifiers())))


def take_statement(act: Act, unit: BattleUnit, command: cmd.Shoot | cmd.Fight) -> Stated:
    """Check what the command says, and give the unit the effects that it asks to keep."""
    check_statement(act, command)
    stated = Stated.of(command)
    if not command.remember:
        return stated
    if command.modifiers:
        act.emit(ev.ModifiersSet(unit.id, for_one_attack(unit.modifiers, command.modifiers)))
    if own := [effect for effect in stated.effects if not is_defence(effect)]:
        give(act, unit, "", own, Until.END_OF_BATTLE, unit.side)
    return stated._replace(effects=tuple(filter(is_defence, stated.effects)))


def keep_ticks(act: Act, stated: Stated) -> Stated:
    """The battle remembers the auras, so the statement no longer needs them."""
    for key, ticks in stated.auras.items():
        tick(act, key, ticks)
    return stated._replace(auras={})


class Wielder:
    """It asks nothing, so forecasts use it too."""

    def __init__(
        self,
        state: BattleState,
        unit: BattleUnit,
        stated: Stated = NOTHING_STATED,
        *,
        overwatch: bool = False,
    ) -> None:
        if stated.modifiers:
            unit = replace(unit, modifiers=for_one_attack(unit.modifiers, stated.modifiers))
        self.state, self.unit, self.stated, self.overwatch = state, unit, stated, overwatch
        self._effects: dict[tuple[str, int], tuple[Named, ...]] = {}
        self._parties: dict[tuple[str, int], Party] = {}

    def ticking(self, unit: BattleUnit, ticks: Mapping[str, bool]) -> "Wielder":
        """The same, if that unit were in those auras."""
        stated = self.stated.ticking(unit, ticks)
        return Wielder(self.state, self.unit, stated, overwatch=self.overwatch)

    def topics(self, unit: BattleUnit) -> tuple[Topic, ...]:
        """Those of the effects on that unit, itself or a target, which its attacks read."""
        return (*OF_ITS_ATTACKS, Topic.MOVEMENT) if unit.id == self.unit.id else (Topic.DEFENCE,)

    def in_state(self, state: BattleState) -> "Wielder":
        """The same, once more auras have been judged."""
        unit = replace(self.unit, auras=state.units[self.unit.id].auras)
        return Wielder(state, unit, self.stated, overwatch=self.overwatch)

    def effects(self, model: Figure, target: BattleUnit | None = None) -> tuple[Named, ...]:
        """Those on one of its models, or on one of the target's."""
        unit = target or self.unit
        if (unit.id, model.kind) not in self._effects:
            held = in_force(self.state, unit, model, self.stated.auras.get(unit.id))
            stated = (e for e in self.stated.effects if is_defence(e) == (target is not None))
            self._effects[unit.id, model.kind] = (
                *(Named(one.name, one.effect) for one in held),
                *(Named("", effect) for effect in stated),
            )
        return self._effects[unit.id, model.kind]

    def on_attacks(self, group: Group) -> list[Named]:
        """Those on the group's models, without the extra attacks that they have already made."""
        typed = on_fixed_strength(self.unit.modifiers, group.weapon)
        every = (*self.effects(group.models[0]), *(Named("", effect) for effect in typed))
        return [named for named in every if named not in group.used]

    def conditions(self, group: Group, target: BattleUnit | None = None) -> list[When]:
        """Those of the effects that might bear on the group's attacks: its own, and a target's."""
        kinds = {model.kind: model for model in target.living}.values() if target else ()
        theirs = (one for model in kinds for one in self.effects(model, target))
        own = (one for one in self.effects(group.models[0]) if not is_defence(one.effect))
        every = (*weapon_effects(group.weapon), *own, *theirs)
        return [one.effect.when for one in every if may_hold_with(one.effect.when, group.weapon)]

    def facts(self, group: Group, target: BattleUnit | None = None) -> Facts:
        """With no distance known, the target is as far as the weapon reaches."""
        own, enemy = self._party(self.unit, group.models[0]), None
        if target and target.living:
            commonest = max(target.living, key=lambda model: target.profile(model).count)
            enemy = self._party(target, commonest)
        return Facts(
            own=replace(own, moved=own.mates_moved and not group.stayed),
            enemy=enemy,
            weapon=_without(group.weapon, group.used),
            overwatch=self.overwatch,
            both_profiles=group.both_profiles,
            cover=group.cover,
            half_range=group.half_range or group.distance <= group.weapon.range / 2,
            distance=group.distance,
            round=self.state.round,
        )

    def granted(self, kind: Kind, group: Group, target: BattleUnit | None = None) -> list[Named]:
        effects = self.effects(group.models[0])
        if all(
            named.effect.kind is not kind for named in (*weapon_effects(group.weapon), *effects)
        ):
            return []
        return planning.granted(kind, self.facts(group, target), effects)

    def could_use(self, group: Group, target: BattleUnit) -> bool:
        """False if the weapon is only for a case that no range, cover or move would make true."""
        effects = self.effects(group.models[0])
        every = (*weapon_effects(group.weapon), *effects)
        return all(named.effect.kind is not Kind.ONLY_WHEN for named in every) or any(
            planning.usable(self.facts(case, target), effects) for case in group.cases()
        )

    def may_aim(self, group: Group, target: BattleUnit) -> bool:
        """Whether the combats allow that target, and the weapon is for such a one."""
        foes = self.state.foes_of(self.unit)
        if target.id not in ids(foes):
            if foes and not self.granted(Kind.FIRES_IN_COMBAT, group, target):
                return False
            into = self.state.foes_of(target)
            if into and not self.granted(Kind.FIRES_INTO_COMBAT, group, target):
                return False
        return self.could_use(group, target)

    def is_spent(self, model: Figure, weapon: Weapon) -> bool:
        return (model.id, weapon.name) in self.state.unit_of(model.id).spent

    def bar(self, group: Group, target: BattleUnit | None = None) -> str:
        """The code of the rule that stops the group firing, if one does."""
        unit, kind = self.unit, group.weapon.type
        fled = unit.activity.move is MoveKind.FALL_BACK and not unit.has(Keyword.FLY)
        if fled and not self.granted(Kind.SHOOTS_AFTER_FALL_BACK, group, target):
            return "fell-back"
        hurried = unit.activity.move is MoveKind.ADVANCE and kind is not WeaponType.ASSAULT
        if hurried and not self._fires_after_advance(group, target):
            return "advanced"
        engaged = self.state.foes_of(unit) and kind is not WeaponType.PISTOL
        if engaged and not self.granted(Kind.FIRES_IN_COMBAT, group, target):
            return "engaged"
        return ""

    def leave(self, group: Group, target: BattleUnit) -> list[Named]:
        """The effects without which the group could not have fired at the target."""
        unit, state, kind = self.unit, self.state, group.weapon.type
        move, foes = unit.activity.move, state.foes_of(unit)
        needed = {
            Kind.SHOOTS_AFTER_FALL_BACK: move is MoveKind.FALL_BACK and not unit.has(Keyword.FLY),
            Kind.SHOOTS_AFTER_ADVANCE: move is MoveKind.ADVANCE and kind is not WeaponType.ASSAULT,
            Kind.FIRES_IN_COMBAT: bool(foes) and kind is not WeaponType.PISTOL,
            Kind.FIRES_INTO_COMBAT: bool(state.foes_of(target)) and target not in foes,
            Kind.PICKS_CHARACTERS: target.has(Keyword.CHARACTER) and not self.overwatch,
            Kind.NEEDS_NO_SIGHT: True,
            Kind.BOTH_PROFILES: group.both_profiles,
        }
        kinds = (one for one, so in needed.items() if so and kind is not WeaponType.MELEE)
        return [named for one in kinds for named in self.granted(one, group, target)[:1]]

    def _fires_after_advance(self, group: Group, target: BattleUnit | None) -> bool:
        facts, effects = self.facts(group, target), self.effects(group.models[0])
        every = (*weapon_effects(group.weapon), *effects)
        return any(n.effect.kind in AFTER_AN_ADVANCE for n in holding(every, facts))

    def _party(self, unit: BattleUnit, model: Figure) -> Party:
        if (unit.id, model.kind) not in self._parties:
            known = party(self.state, unit, model)
            contact = known.contact.union(self.stated.contact.get(unit.id, ()))
            self._parties[unit.id, model.kind] = replace(known, contact=contact)
        return self._parties[unit.id, model.kind]


def _without(weapon: Weapon, used: tuple[Named, ...]) -> Weapon:
    if not (used and weapon.rule):
        return weapon
    left = tuple(named.effect for named in weapon_effects(weapon) if named not in used)
    return replace(weapon, rule=replace(weapon.rule, effects=left))
