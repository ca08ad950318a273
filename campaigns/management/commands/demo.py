from typing import Any

from django.db import transaction
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.demo import add_sample_campaign
from campaigns.site.terminal import prepare_database
from rosters.groups.ownership import create_owners_group, site_owner
from rules.management.terminal import PlainCommand, terminal_language


class Command(PlainCommand):
    help = "Adds a sample group, with campaigns played through the real rules."

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(terminal_language()):
            prepare_database()
            with transaction.atomic():
                group = create_owners_group(_("Sample group"))
                campaign = add_sample_campaign(group)
            done = _("Added the group “%(group)s”, with the campaign “%(campaign)s”.")
            self.stdout.write(done % {"group": group, "campaign": campaign})
            self.stdout.write(
                _("Sign in as %(username)s to see it.") % {"username": owner.username}
                if (owner := site_owner())
                else _("Start the site and create the first account, which will be its organiser.")
            )
