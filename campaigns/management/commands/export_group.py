from typing import Any

from django.core.management import CommandError, CommandParser
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.archive.exporting import export_steps
from campaigns.archive.progress import finish_with_bar
from campaigns.archive.targets import file_named, keep_earlier, replacing
from campaigns.site.terminal import prepare_database
from rosters.models import Group
from rules.management.terminal import PlainCommand, terminal_language


class Command(PlainCommand):
    help = "Writes a whole group to one file: a ZIP if its name ends in .zip, or else JSON."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("group", nargs="?", help="its name or number, if there are several")
        parser.add_argument("--out", required=True, metavar="FILE")

    def handle(self, *args: Any, group: str | None, **options: Any) -> None:
        with translation.override(terminal_language()):
            prepare_database()
            chosen = find_group(group)
            out = file_named(str(options["out"]))
            with replacing(out) as file:
                steps = export_steps(chosen, file, zipped=out.suffix.lower() == ".zip")
                notes = finish_with_bar(steps)
                if kept := keep_earlier(out, notes):
                    notes.append(_("The earlier export is kept as %(path)s.") % {"path": kept})
            for note in notes:
                self.stderr.write(note)
            self.stdout.write(
                _("Exported “%(group)s” to %(path)s.") % {"group": chosen, "path": out}
            )


def find_group(choice: str | None) -> Group:
    groups = list(Group.objects.all())
    if not groups:
        raise CommandError(_("This site has no group to export."))
    matches = [one for one in groups if str(one.pk) == choice] or [
        one for one in groups if choice is None or one.name.casefold() == choice.casefold()
    ]
    if len(matches) != 1:
        names = ", ".join(f"{one.name} ({one.pk})" for one in matches or groups)
        text = _("Name one of these groups, or give its number: %(groups)s.")
        raise CommandError(text % {"groups": names})
    return matches[0]
