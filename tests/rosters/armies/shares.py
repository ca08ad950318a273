"""How much of some rosters' rules is applied: ``python -m tests.rosters.armies.shares FOLDER``."""

import argparse
import os
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import django

from rosters.armies.importing import UnreadableRosterError, read_roster
from rosters.armies.importing.summary import rules_of
from rules.klaisus.armies import Keyword


class Share(NamedTuple):
    applied: int
    total: int

    @classmethod
    def of(cls, flags):
        return cls(sum(flags), len(flags))

    def __str__(self):
        return f"{self.applied} of {self.total} ({self.applied / max(self.total, 1):.0%})"


def armies_in(folder):
    """Files that are not readable rosters are passed over."""
    for path in sorted(filter(Path.is_file, folder.iterdir())):
        with suppress(UnreadableRosterError):
            yield read_roster(path.read_bytes()).army


def shares(armies):
    """Among the units that have neither VEHICLE nor MONSTER."""
    units = [
        rules_of(unit, army)
        for army in armies
        for unit in army.units
        if {Keyword.VEHICLE, Keyword.MONSTER}.isdisjoint(unit.keywords)
    ]

    def flags(rules, kind):
        return [rule["applied"] for rule in rules if rule["kind"] == kind]

    every = [rule for rules in units for rule in rules]
    powers = [rule for rule in every if not rule["name"].startswith("Smite")]
    return {
        "units with every weapon rule": Share.of([all(flags(rules, "weapon")) for rules in units]),
        "abilities": Share.of(flags(every, "ability")),
        "powers besides Smite": Share.of(flags(powers, "power")),
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tests.settings")
    django.setup()
    found = list(armies_in(parser.parse_args().folder))
    print(f"{len(found)} rosters")
    for name, share in shares(found).items():
        print(f"{name}: {share}")
