"""A mission as a pair of players would reach it in their campaign."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from rules.klaisus.armies import Army, Unit
from rules.klaisus.battle.opening import begin
from rules.klaisus.battle.state import BattleState
from rules.klaisus.campaign import MISSIONS, Options, Played, Progress, Rival, roll_off
from rules.klaisus.checks import sentry_faults
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Force, Muster, Scenario, Side
from rules.klaisus.samples import sample_armies

SWAP_ROLES = "swap_roles"
"""Each army takes the role that the campaign gives to the other."""
OPTIONS = (*Options.__struct_fields__, SWAP_ROLES)


def start(
    mission: str,
    random: Random,
    *,
    options: Mapping[str, bool] | None = None,
    armies: Sequence[Army] = (),
) -> BattleState:
    """The battle before deployment, on its default map. Earlier missions' winners are drawn.

    ``armies`` replace the first sample army, or both.
    """
    switches = dict(options or {})
    swapped = switches.pop(SWAP_ROLES, False)
    scenario, progress = Scenario(mission), Progress(options=Options(**switches))
    first, second = (*armies, *sample_armies()[len(armies) :])

    def attacker_in(scenario: Scenario) -> Rival:
        roles = progress.roles(scenario, first.power_level, second.power_level)
        return (roles or roll_off(lambda: random.randint(1, 6))).attacker

    for earlier in MISSIONS[: MISSIONS.index(scenario)]:
        played = Played(earlier, attacker_in(earlier), random.choice(list(Rival)))
        progress = replace(progress, played=(*progress.played, played))
    attacker = attacker_in(scenario).other if swapped else attacker_in(scenario)

    def force(side: Side) -> Force:
        rival = attacker if side is Side.ATTACKER else attacker.other
        army = first if rival is Rival.FIRST else second
        army = replace(army, sentries=army.sentries or _stand_in_sentries(army))
        return Force(player=army.name, army=army, reroll=progress.reroll(scenario) is rival)

    return begin(
        Muster(
            scenario=scenario,
            layout=mission_for(scenario).layout,
            attacker=force(Side.ATTACKER),
            defender=force(Side.DEFENDER),
            on_map=True,
            late_arrivals=progress.options.late_arrivals,
        )
    )


def _stand_in_sentries(army: Army) -> Unit | None:
    """A copy of its largest unit that may stand guard, or else the first sample's sentries."""
    fit = (unit for unit in army.units if not sentry_faults(unit))
    return max(fit, key=lambda unit: unit.size, default=sample_armies()[0].sentries)
