"""What the site's owner sets for every group."""

from django.db import models
from django.utils.translation import gettext_lazy as _


class SiteSettings(models.Model):
    """One row, made with the first account. That account, a superuser, is the site's owner."""

    ROW = 1

    address = models.CharField(_("site address"), max_length=100, blank=True)

    class Meta:
        verbose_name_plural = "site settings"

    def __str__(self) -> str:
        return self.address
