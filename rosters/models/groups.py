"""A gaming group and the people in it."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from rules.crusade.lineup import MAX_NAME_LENGTH


class Group(models.Model):
    name = models.CharField(_("name"), max_length=60)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group_home", args=[self.pk])


class Role(models.IntegerChoices):
    """Each role can do all that the ones below it can."""

    PLAYER = 1, _("Player")
    REFEREE = 2, _("Referee")
    ORGANISER = 3, _("Organiser")


class Player(models.Model):
    """Someone in a group. They need no account, and can be given one later."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="players")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="players"
    )
    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH)
    role = models.PositiveSmallIntegerField(_("role"), choices=Role, default=Role.PLAYER)
    archived = models.BooleanField(default=False)

    class Meta:
        ordering = ["name", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["group", "user"], name="one_player_per_account")
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def referees(self) -> bool:
        return self.role >= Role.REFEREE

    @property
    def organises(self) -> bool:
        return self.role >= Role.ORGANISER
