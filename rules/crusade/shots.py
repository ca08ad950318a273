"""The arithmetic of one shot. The battle engine and the odds both work from a ``Shot``."""

from collections.abc import Sequence

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.content.equipment import BIONIC_EYE, DIGITAL_WEAPONS
from rules.crusade.content.skills import LIGHTNING_REFLEXES
from rules.crusade.dice import WHITE
from rules.crusade.facing import effective_arc
from rules.crusade.fighters import Fighter, Reroll
from rules.crusade.options import Options
from rules.engine.dice import Die


class Shot(Struct, frozen=True, kw_only=True):
    dice: tuple[Die, ...]
    armour: int
    arc: Arc | None = None
    """The arc that the shot counts as, if arcs play a part."""
    rerolls: tuple[Reroll, ...] = ()
    forced_reroll: bool = False
    """Whether the target's player may have one white die re-rolled, after all the others."""
    target_dodges: bool = False
    target_life: int | None = None
    """The LP that the target has left, if known: no re-roll is spent on taking more."""
    stops: bool = False
    """A snap shot: any total above 0 ends the target's move."""
    spills: bool = False
    """Points that the target does not need may reach other figures."""

    def loss(self, total: int) -> int:
        """The LP that a total costs the target, before any dodge."""
        return max(0, total - self.armour)

    def side_effect(self, total: int) -> int:
        """What a total is worth to the firer apart from the target's LP."""
        return total if self.spills else int(self.stops and total > 0)


def plan_shot(
    firer: Fighter,
    target: Fighter,
    arc: Arc | None,
    options: Options,
    *,
    aimed: bool = False,
    snap: bool = False,
    joined_by: Sequence[Fighter] = (),
) -> Shot:
    """A shot with ``firer.gun``. ``joined_by`` are the other firers of a grouped volley."""
    if firer.gun is None:
        raise ValueError(f"{firer.kind} has no ranged weapon.")
    arc = effective_arc(target, arc, options, snap=snap)
    aimed = aimed and not snap and can_aim(firer, options)
    dice = firer.gun.grouped_dice(1 + len(joined_by))
    granted = {
        Reroll.AIMED: aimed,
        Reroll.TARGETER: firer.has_targeter,
        Reroll.BIONIC_EYE: firer.commands_with(BIONIC_EYE),
        Reroll.DIGITAL_WEAPONS: firer.commands_with(DIGITAL_WEAPONS),
        Reroll.XENOS_HUNTER: any(each.hunts(target, options) for each in (firer, *joined_by)),
        Reroll.REAR: arc is Arc.REAR and target.armour == 0,
    }
    steadied = firer.has_targeter or (aimed and options.aiming_cancels_forced_reroll)
    return Shot(
        dice=dice,
        armour=armour_against(target, arc, options),
        arc=arc,
        rerolls=tuple(source for source, applies in granted.items() if applies),
        forced_reroll=arc is Arc.FRONT and WHITE in dice and not steadied,
        target_dodges=target.has(LIGHTNING_REFLEXES, options),
    )


def armour_against(target: Fighter, arc: Arc | None, options: Options) -> int:
    """The armour that a hit from this arc must beat, be it a shot, a blast or a beam."""
    from_rear = effective_arc(target, arc, options) is Arc.REAR
    if from_rear and not target.has(LIGHTNING_REFLEXES, options):
        return max(0, target.armour - 1)
    return target.armour


def can_aim(firer: Fighter, options: Options) -> bool:
    return options.aimed_fire and firer.kind.may_aim


def can_group(firer: Fighter, options: Options) -> bool:
    gun = firer.gun
    return options.grouped_fire and bool(gun and gun.grouped_fire) and firer.kind.size == 1


def can_rapid_fire(firer: Fighter, options: Options) -> bool:
    gun = firer.gun
    return options.rapid_fire and bool(gun and gun.rapid_fire and len(gun.dice) > 1)
