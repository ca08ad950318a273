import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from django.core.management import CommandError, CommandParser
from django.db import DatabaseError
from django.utils import translation
from django.utils.translation import gettext as _

from campaigns.management.roster_files import read_file
from campaigns.site.backups.files import live_database
from campaigns.site.terminal import prepare_database
from rosters.armies.importing import Imported
from rosters.armies.importing.summary import as_json, as_lines, without_units
from rosters.armies.rules.mappings import as_remembered
from rosters.armies.writes import create_army
from rosters.models import Group, Player, RuleMapping
from rules.management.terminal import PlainCommand, terminal_language

Named = TypeVar("Named", Group, Player)


class Command(PlainCommand):
    help = "Imports a BattleScribe or New Recruit roster (.ros, .rosz or JSON) as an army."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--dry-run", action="store_true", help="show it, and store nothing")
        parser.add_argument("--json", action="store_true", help="print one JSON value")
        parser.add_argument("--group", help="name or id; optional when there is only one")
        parser.add_argument("--player", help="name or id; optional when there is only one")
        parser.add_argument(
            "--without",
            action="append",
            default=[],
            metavar="UNIT",
            help="leave out a unit, by its number in the list or its name; may be repeated",
        )

    def handle(self, *args: Any, **options: Any) -> None:
        with translation.override(terminal_language()):
            imported = leave_out(read_file(options["file"]), options["without"])
            if options["dry_run"]:
                if remembering := group_to_preview(options["group"]):
                    imported = as_remembered(remembering, imported)
                summary, lines = as_json(imported), as_lines(imported)
            else:
                prepare_database()
                group = find_group(options["group"])
                player = find_player(group, options["player"])
                imported = as_remembered(group, imported)
                summary, lines = as_json(imported), as_lines(imported)
                summary["id"] = create_army(group, player, imported.army).pk
                lines.append(
                    _("Stored for %(player)s in %(group)s.") % {"player": player, "group": group}
                )
            self.stdout.write(json.dumps(summary) if options["json"] else "\n".join(lines))


def leave_out(imported: Imported, choices: list[str]) -> Imported:
    units = imported.army.units
    left_out: set[int] = set()
    for choice in choices:
        matches = {
            index
            for index, unit in enumerate(units)
            if choice.casefold() in (str(index + 1), unit.name.casefold())
        }
        if not matches:
            raise CommandError(
                _("The roster has no unit “%(name)s”. Use --dry-run to list its units.")
                % {"name": choice}
            )
        left_out |= matches
    if len(left_out) == len(units):
        raise CommandError(_("That leaves out every unit. Keep at least one."))
    return without_units(imported, left_out)


def group_to_preview(choice: str | None) -> Group | None:
    """The group whose remembered effects a dry run uses. It creates and upgrades no database."""
    if (live := live_database()) and not live.exists():
        return None
    try:
        if not RuleMapping.objects.exists():
            return None
    except DatabaseError:
        return None
    return find_group(choice) if choice or Group.objects.count() == 1 else None


def find_group(choice: str | None) -> Group:
    groups = Group.objects.all()
    if not groups:
        raise CommandError(
            _("There is no group yet. Open the site to create one, or use --dry-run.")
        )
    return pick(groups, choice, "--group")


def find_player(group: Group, choice: str | None) -> Player:
    return pick(group.players.filter(archived=False), choice, "--player")


def pick(candidates: Iterable[Named], choice: str | None, option: str) -> Named:
    matches = [
        each
        for each in candidates
        if choice is None or choice.casefold() in (str(each.pk), each.name.casefold())
    ]
    if len(matches) != 1:
        names = ", ".join(f"{each.name} ({each.pk})" for each in matches or candidates)
        raise CommandError(
            _("Give %(option)s the name or the number of one of these: %(names)s.")
            % {"option": option, "names": names}
        )
    return matches[0]
