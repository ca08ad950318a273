"""A mission that a group has drawn. ``campaigns.boards`` writes it."""

from uuid import uuid4

from django.db import models
from django.urls import reverse

from rosters.models import Group, Player
from rosters.models.shared import Change, Stored
from rules.crusade.board.mission import Mission


class BoardMission(models.Model):
    """It may be an unplayable draft. A battle keeps its own copy, so editing changes none."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="board_missions")
    author = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    token = models.UUIDField(default=uuid4, help_text="Makes a repeated creation harmless.")
    version = models.PositiveIntegerField(default=0)
    playable = models.BooleanField(default=False, help_text="It had no fault when last saved.")
    mission_data = models.JSONField()

    mission: Stored[Mission] = Stored(Mission)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "token"], name="one_board_mission_per_token")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("boards:mission", args=[self.group_id, self.key])

    @property
    def key(self) -> str:
        """Names it among the ready missions, and in ``CrusadeMission.board_key``."""
        return f"own-{self.token.hex}"

    @property
    def name(self) -> str:
        return str(self.mission_data["name"])

    def is_managed_by(self, member: Player) -> bool:
        return member.pk == self.author_id or member.referees


class BoardChange(Change):
    mission = models.ForeignKey(BoardMission, models.CASCADE, related_name="changes")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["mission", "version"], name="one_board_change")
        ]
