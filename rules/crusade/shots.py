"""The arithmetic of one shot. The battle engine and the odds both work from a ``Shot``."""

from collections.abc import Sequence

from msgspec import Struct

from rules.crusade.arcs import Arc
from rules.crusade.content import effects as fx
from rules.crusade.content.effects import Roll
from rules.crusade.content.sources import AIMING, EXPOSED_REAR, Source
from rules.crusade.dice import WHITE
from rules.crusade.facing import effective_arc, weigh_arc
from rules.crusade.fighters import Fighter
from rules.crusade.options import Options
from rules.crusade.reasons import ATTACKER_REROLLS, Note, Why, notes_of
from rules.engine.dice import Die
from rules.engine.words import gettext_noop as _


class Shot(Struct, frozen=True, kw_only=True):
    dice: tuple[Die, ...]
    armour: int
    arc: Arc | None = None
    """The arc that the shot counts as, if arcs play a part."""
    rerolls: int = 0
    forced_reroll: bool = False
    """Whether the target's player may have one white die re-rolled, after all the others."""
    target_dodges: int = 0
    """On how many of the red die's six sides."""
    target_life: int | None = None
    """The LP that the target has left, if known: no re-roll is spent on taking more."""
    stops: bool = False
    """A snap shot: any total above 0 ends the target's move."""
    spills: bool = False
    """Points that the target does not need may reach other figures."""
    why: Why = Why()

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
    notes: list[Note] = []
    arc = weigh_arc(target, arc, options, notes, snap=snap)
    aimed = aimed and not snap and can_aim(firer, options)
    dice = firer.gun.grouped_dice(1 + len(joined_by))
    if joined_by:
        words = _("%(firers)d figures firing as one roll %(dice)d dice.")
        notes.append(Note(words, "grouped-fire", {"firers": 1 + len(joined_by), "dice": len(dice)}))
    firers = (firer, *joined_by)
    armour = _armour(target, arc, notes)
    granted = dict.fromkeys(grant for each in firers for grant in each.rerolls(Roll.SHOT, target))
    rerolls = (
        *((AIMING,) if aimed else ()),
        *(grant.source for grant in granted),
        *((EXPOSED_REAR,) if arc is Arc.REAR and target.armour == 0 else ()),
    )
    notes += notes_of(rerolls, ATTACKER_REROLLS)
    steadied = [grant.source for each in firers for grant in each.grants(fx.NoForcedReroll)]
    if aimed and options.aiming_cancels_forced_reroll:
        steadied.append(AIMING)
    forced = arc is Arc.FRONT and _is_forced(dice, steadied, notes)
    notes += dodge_notes(target)
    reminders = tuple(
        dict.fromkeys(words for each in (*firers, target) for words in each.reminders)
    )
    return Shot(
        dice=dice,
        armour=armour,
        arc=arc,
        rerolls=len(rerolls),
        forced_reroll=forced,
        target_dodges=target.dodges,
        why=Why(notes=tuple(notes), reminders=reminders, rerolls=rerolls),
    )


def armour_against(target: Fighter, arc: Arc | None, options: Options) -> int:
    """The armour that a hit from this arc must beat, be it a shot, a blast or a beam."""
    return _armour(target, effective_arc(target, arc, options), [])


def dodge_notes(figure: Fighter) -> list[Note]:
    if not (dodge := figure.dodge):
        return []
    words = _("%(source)s: a wound is dodged on %(face)d+ on one red die, given a free square.")
    return [Note.of(dodge.source, words, face=dodge.effect.face)]


def _armour(target: Fighter, arc: Arc | None, notes: list[Note]) -> int:
    armour = target.kind.armour
    for grant in target.grants(fx.ArmourAtLeast):
        if grant.effect.armour > armour:
            armour = grant.effect.armour
            words = _("%(source)s raises the target's armour to %(armour)d.")
            notes.append(Note.of(grant.source, words, armour=armour))
    if arc is Arc.REAR and armour:
        if source := target.source_of(fx.KeepsRearArmour):
            notes.append(Note.of(source, _("%(source)s: full armour from the rear.")))
        else:
            armour -= 1
            notes.append(Note(_("From the rear, armour is 1 lower."), "facing"))
    words = _("Armour %(armour)d: a total of %(needed)d or more wounds.")
    notes.append(Note(words, "firing", {"armour": armour, "needed": armour + 1}))
    return armour


def _is_forced(dice: tuple[Die, ...], steadied: list[Source], notes: list[Note]) -> bool:
    """Whether a shot from the front suffers the forced re-roll."""
    if WHITE not in dice:
        notes.append(Note(_("Red dice suffer no forced re-roll."), "forced-reroll"))
        return False
    if steadied:
        words = _("%(source)s cancels the forced re-roll.")
        notes.append(Note(words, "forced-reroll", {"source": steadied[0]}))
        return False
    words = _("From the front, the target's player may have one white die re-rolled.")
    notes.append(Note(words, "forced-reroll"))
    return True


def can_aim(firer: Fighter, options: Options) -> bool:
    return options.aimed_fire and firer.kind.may_aim


def can_group(firer: Fighter, options: Options) -> bool:
    gun = firer.gun
    return options.grouped_fire and bool(gun and gun.grouped_fire) and firer.kind.size == 1


def can_rapid_fire(firer: Fighter, options: Options) -> bool:
    gun = firer.gun
    return options.rapid_fire and bool(gun and gun.rapid_fire and len(gun.dice) > 1)
