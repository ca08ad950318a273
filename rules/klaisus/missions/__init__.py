"""The missions, one module each. Other code asks a ``Mission`` what it does, never which it is."""

from rules.klaisus.battle.state import BattleState
from rules.klaisus.missions.base import Mission
from rules.klaisus.missions.death_run import DeathRun
from rules.klaisus.missions.hold_fast import HoldFast
from rules.klaisus.missions.own import OwnMission
from rules.klaisus.missions.the_cache import TheCache
from rules.klaisus.muster import Muster, OwnRules, Scenario

__all__ = ["CAMPAIGN", "DECIDER", "OPENING", "Mission", "mission", "mission_for", "title"]

CAMPAIGN = (TheCache(), DeathRun(), HoldFast())
OPENING, DECIDER = CAMPAIGN[0], CAMPAIGN[-1]
_PRINTED = {one.scenario: one for one in CAMPAIGN}


def mission_for(scenario: Scenario, own: OwnRules | None = None) -> Mission:
    return _PRINTED.get(scenario) or OwnMission(own or OwnRules())


def mission(battle: BattleState | Muster) -> Mission:
    return mission_for(battle.scenario, battle.own)


def title(battle: BattleState | Muster) -> str:
    """The group's title for its own mission, or the mission's name in the reader's language."""
    return battle.title or mission(battle).name
