"""A mission as a pair of players would reach it in their campaign."""

from collections.abc import Mapping
from random import Random

from msgspec.structs import replace

from rules.klaisus.armies import Army
from rules.klaisus.battle.state import BattleState, begin
from rules.klaisus.campaign import MISSIONS, Options, Played, Progress, Rival, roll_off
from rules.klaisus.maps import default_layout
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
    armies: tuple[Army, Army] | None = None,
) -> BattleState:
    """The battle before deployment, on its default map. Earlier missions' winners are drawn."""
    switches = dict(options or {})
    swapped = switches.pop(SWAP_ROLES, False)
    scenario, progress = Scenario(mission), Progress(options=Options(**switches))
    first, second = armies or sample_armies()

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
        army = replace(army, sentries=army.sentries or sample_armies()[0].sentries)
        return Force(player=army.name, army=army, reroll=progress.reroll(scenario) is rival)

    return begin(
        Muster(
            scenario=scenario,
            layout=default_layout(scenario),
            attacker=force(Side.ATTACKER),
            defender=force(Side.DEFENDER),
            on_map=True,
        )
    )
