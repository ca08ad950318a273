"""Creating, changing and deleting an army."""

from secrets import token_hex

from django.db import transaction

from rosters.models import ArmyList, Group, Player
from rules.klaisus.armies import Army
from rules.klaisus.samples import sample_armies

SAMPLE_KEYS = ("first-sample", "second-sample")


def create_army(group: Group, player: Player, army: Army, key: str = "") -> ArmyList:
    """The new army or, if the group has one that was created with this ``key``, that one."""
    details = {"player": player, "army": army}
    return group.armies.get_or_create(key=key or token_hex(), defaults=details)[0]


@transaction.atomic
def add_sample_armies(
    group: Group, player: Player, rival: Player | None = None
) -> tuple[ArmyList, ArmyList]:
    """Both samples, named in the current language. One that the group has is not added again."""
    first, second = sample_armies()
    return (
        create_army(group, player, first, SAMPLE_KEYS[0]),
        create_army(group, rival or player, second, SAMPLE_KEYS[1]),
    )
