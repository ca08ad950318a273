"""The dice of one shot, from the first roll to the forced re-roll."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.battle import instructions, rolls
from rules.crusade.battle.checks import Act
from rules.crusade.battle.commands import Fire
from rules.crusade.battle.events import Faces, Fired, Trigger
from rules.crusade.battle.plans import shot_at
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.content.weapons import Pattern, Weapon
from rules.crusade.dice import RED
from rules.crusade.rerolls import best_for_firer
from rules.crusade.shots import Shot
from rules.engine.words import gettext as _


class Volley(Struct, frozen=True):
    """A shot as it is declared."""

    firers: tuple[Figure, ...]
    target: Figure | None
    weapon: Weapon
    aimed: bool = False
    trigger: Trigger = Trigger.ATTACK

    @property
    def firer(self) -> Figure:
        return self.firers[0]

    @property
    def follows_up(self) -> bool:
        """Whether it is a further shot of an attack that its firer has begun."""
        alone = self.trigger is Trigger.ATTACK and len(self.firers) == 1
        return alone and self.firer.shots_left(self.weapon) > 0

    def plan(self, state: BattleState, arc: Arc | None) -> Shot:
        snap = self.trigger is Trigger.SNAP
        return shot_at(
            state, self.firers, self.target, self.weapon, arc, aimed=self.aimed, snap=snap
        )

    def effect(self, state: BattleState, arc: Arc | None) -> Shot:
        """The plan without the arc's name, to tell whether two arcs differ."""
        return replace(self.plan(state, arc), arc=None)


def trigger_of(shot: Fire) -> Trigger:
    if shot.back:
        return Trigger.RETURN
    return Trigger.SNAP if shot.snap else Trigger.ATTACK


class Rolled(NamedTuple):
    faces: Faces
    forced: bool
    """Whether the shot has suffered its one forced re-roll."""


def roll_volley(act: Act, volley: Volley, shot: Shot, *, spills: bool = False) -> Rolled:
    """Roll a shot, with re-rolls. ``spills``: it may reach others, so every point matters."""
    firer, target, shot = volley.firer, volley.target, replace(shot, spills=spills)
    goal, hint = instructions.highest_die(), ""
    if target:
        goal = rolls.armour_hint(shot)
        hint = " ".join(instructions.of_shot(act.state, target, volley.weapon, shot))
    key, prompt = f"fire:{firer.id}", _prompt(volley)
    faces = rolls.roll(act, key, firer.side, prompt, shot.dice, "firing", goal=goal, hint=hint)
    act.emit(
        Fired(
            tuple(each.id for each in volley.firers),
            target.id if target else None,
            volley.weapon,
            faces,
            volley.trigger,
            volley.aimed,
            volley.follows_up,
        )
    )

    def lost(points: int) -> int:
        return min(shot.loss(points), target.life) if target else 0

    def result(points: int) -> object:
        return lost(points), shot.side_effect(points)

    def lowest(faces: Faces) -> int:
        return rolls.lowest_forced_total(faces) if shot.forced_reroll else rolls.total(faces)

    def matters(faces: Faces, left: int) -> bool:
        measure = lost if _blasts_fully(volley.weapon, shot, faces) else result
        return measure(lowest(faces)) != measure(rolls.highest_total(faces, left))

    faces = rolls.offer_rerolls(
        act,
        firer,
        faces,
        shot.why.rerolls,
        hint=goal,
        best=lambda faces, left: best_for_firer(shot, rolls.values(faces), left),
        matters=matters,
    )
    if target and result(lowest(faces)) != result(rolls.total(faces)):
        forced = rolls.offer_forced_reroll(act, firer, target, shot, faces)
        if forced:
            return Rolled(forced, forced=True)
    return Rolled(faces, forced=False)


def _blasts_fully(weapon: Weapon, shot: Shot, faces: Faces) -> bool:
    """A blast is worth its highest die, so one top face that is sure to stand is all it can use."""
    strongest = shot.dice[0]
    stands = strongest == RED or not shot.forced_reroll
    return (
        weapon.pattern is Pattern.BLAST and stands and max(strongest.faces) in rolls.values(faces)
    )


def _prompt(volley: Volley) -> str:
    """Who fires what at whom, and why if nobody ordered the shot."""
    firer, weapon = ", ".join(each.label for each in volley.firers), volley.weapon.label
    if volley.target is None:
        return _("%(figure)s fires: %(weapon)s.") % {"figure": firer, "weapon": weapon}
    text = _("Shot by %(firer)s at %(target)s (%(weapon)s).")
    if volley.trigger is Trigger.SNAP:
        text = _("%(firer)s takes a snap shot at %(target)s (%(weapon)s).")
    elif volley.trigger is Trigger.RETURN:
        text = _("%(firer)s fires back at %(target)s (%(weapon)s).")
    return text % {"firer": firer, "target": volley.target.label, "weapon": weapon}
