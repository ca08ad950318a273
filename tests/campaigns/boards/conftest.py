from uuid import uuid4

import pytest
from msgspec.structs import replace

from campaigns.boards import writes
from campaigns.boards.library import ready_listing
from tests.campaigns.crusade.conftest import blue, campaign, red, ref, xeno

__all__ = ["blue", "campaign", "red", "ref", "xeno"]


@pytest.fixture
def own(referee):
    """A playable mission for one squad."""
    ready = ready_listing("cold-welcome").mission
    mission = replace(
        ready, name="Our <hulk>", blips=ready.blips[:1], reinforcements=ready.reinforcements[:1]
    )
    return writes.add_mission(referee, mission, uuid4())
