"""The ready missions, which make a campaign when they are played in order."""

from collections.abc import Callable

from rules.crusade.board.mission import Mission
from rules.crusade.board.missions import (
    cold_welcome,
    dead_air,
    iron_sleeper,
    last_lamp,
    pilots_casket,
    slow_burn,
)

READY: dict[str, Callable[[], Mission]] = {
    "cold-welcome": cold_welcome.mission,
    "dead-air": dead_air.mission,
    "pilots-casket": pilots_casket.mission,
    "slow-burn": slow_burn.mission,
    "iron-sleeper": iron_sleeper.mission,
    "last-lamp": last_lamp.mission,
}
"""By stored key. Each function words its mission in the reader's language."""
