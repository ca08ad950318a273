"""The missions, each as a few hooks into the turn."""

from rules.klaisus.battle.missions.base import Mission
from rules.klaisus.battle.missions.death_run import DeathRun
from rules.klaisus.battle.missions.hold_fast import HoldFast
from rules.klaisus.battle.missions.own import OwnMission
from rules.klaisus.battle.missions.the_cache import TheCache
from rules.klaisus.battle.state import BattleState
from rules.klaisus.muster import OwnRules, Scenario

_PRINTED = {
    Scenario.THE_CACHE: TheCache(),
    Scenario.DEATH_RUN: DeathRun(),
    Scenario.HOLD_FAST: HoldFast(),
}


def mission(state: BattleState) -> Mission:
    return _PRINTED.get(state.scenario) or OwnMission(state.own or OwnRules())
