"""Sentries: how they wander, whom they spot, and the alarm."""

from rules.engine.questions import REFEREE, Choice, Option, Roll, Shown
from rules.engine.words import gettext as _
from rules.klaisus import instructions
from rules.klaisus.amounts import D6
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.checks import Act, ids
from rules.klaisus.battle.dice import KEEP, holds_reroll, offer_reroll
from rules.klaisus.battle.referee import geometry
from rules.klaisus.battle.state import BattleState, BattleUnit, Patrol
from rules.klaisus.muster import Side

_SPOTTED_WITHIN = ((20, 12), (11, 9), (6, 6))
_ALWAYS_SPOTTED_WITHIN = 3


def spotting_range(unit: BattleUnit) -> int:
    level = unit.sheet.power_level
    return next((far for least, far in _SPOTTED_WITHIN if level >= least), _ALWAYS_SPOTTED_WITHIN)


def on_watch(state: BattleState) -> tuple[BattleUnit, ...]:
    """The sentries, for as long as the alarm has not been raised."""
    return tuple(unit for unit in state.on_table(Side.DEFENDER) if unit.sentry and state.quiet)


def roll_off(act: Act) -> tuple[Patrol, ...]:
    """One roll for them all: the Attacker's die then the Defender's, sentry by sentry."""
    sentries = on_watch(act.state)
    dice = (D6,) * (2 * len(sentries))
    faces = act.roll(
        Roll(
            key="patrols",
            player=REFEREE,
            prompt=_("Roll off for each sentry"),
            hint=_("The winner moves it as many inches as their die shows. On a tie it stays."),
            rule="sentries",
            about=ids(sentries),
            dice=dice,
            to_roll=instructions.roll(dice),
            goal=_("Each player rolls one for each sentry, and the higher wins."),
        )
    )
    patrols = [Patrol(unit.id, *faces[2 * n : 2 * n + 2]) for n, unit in enumerate(sentries)]
    for side in Side:
        _reroll_one(act, side, patrols)
    if patrols:
        act.emit(ev.Patrolled(tuple(patrols)))
    return tuple(patrols)


def _reroll_one(act: Act, side: Side, patrols: list[Patrol]) -> None:
    lost = {patrol.sentry: patrol for patrol in patrols if patrol.mover is not side}
    if not lost or not holds_reroll(act, side, key_roll=False):
        return
    answers = [
        Option(key, act.state.units[key].name, f"{patrol.attacker} – {patrol.defender}")
        for key, patrol in lost.items()
    ]
    about = _("Roll off for each sentry")
    sentry = offer_reroll(act, side, f"patrols:{side}", about, answers)
    if sentry == KEEP:
        return
    old, attacking = lost[sentry], side is Side.ATTACKER
    own, rival = (old.attacker, old.defender) if attacking else (old.defender, old.attacker)
    (now,) = act.roll(
        Roll(
            key="patrols:carry-over",
            player=side.value,
            prompt=_("Roll-off for %(unit)s") % {"unit": act.state.units[sentry].name},
            hint=instructions.one_off_reroll(),
            rule="campaign",
            about=(sentry,),
            dice=(D6,),
            to_roll=instructions.roll_again([Shown(D6, own)]),
            goal=_("The die to beat is a %(face)d.") % {"face": rival},
        )
    )
    act.emit(ev.RerollSpent(side, own, now))
    faces = (now, old.defender) if attacking else (old.attacker, now)
    patrols[patrols.index(old)] = Patrol(sentry, *faces)


def spot(act: Act) -> None:
    intruders = act.state.on_table(Side.ATTACKER)
    if not intruders or not on_watch(act.state):
        return
    # A unit in combat with a sentry is within any spotting range. The light mode cannot be sure.
    fighting = (u for u in intruders if any(f.sentry for f in act.state.foes_of(u)))
    seen = None if act.state.light else next(fighting, None)
    seen = seen or geometry(act).spotted({unit.id: spotting_range(unit) for unit in intruders})
    if seen:
        raise_alarm(act, ev.AlarmCause.SPOTTED, seen)


def raise_alarm(act: Act, cause: ev.AlarmCause, unit: BattleUnit | None = None) -> None:
    """Raise the alarm, unless a Defender's unit is the cause. ``turns`` then adjusts the turn."""
    if act.state.quiet and (unit is None or unit.side is Side.ATTACKER):
        act.emit(ev.AlarmRaised(cause, unit.id if unit else None))


def cry_out(act: Act, struck: BattleUnit, by: BattleUnit | None) -> None:
    """A sentry that survives an attack in close combat raises the alarm."""
    if struck.sentry and act.state.units[struck.id].living:
        raise_alarm(act, ev.AlarmCause.FIGHT if by else ev.AlarmCause.NOISE, by)


def wants_new_turn(act: Act) -> bool:
    answer = act.choose(
        Choice(
            key="restart",
            player=Side.DEFENDER.value,
            prompt=_("The alarm is raised! Does the Defender start a new turn at once?"),
            hint=_("It is still the same round."),
            rule="alarm",
            options=(Option("yes", _("Start a new turn")), Option("no", _("Go on with this one"))),
            likely="yes",
        )
    )
    return answer == "yes"
