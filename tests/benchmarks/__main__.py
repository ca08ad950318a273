"""Measures each speed target against its baseline, on a server and a data folder of its own."""

import json
import os
from argparse import ArgumentParser
from tempfile import TemporaryDirectory

import django

from campaigns.site.catalogues import compile_if_stale
from tests.benchmarks.report import markdown
from tests.load.__main__ import up_to
from tests.load.site import Site

FULL = {"taps_each": 300, "late_entry": 2000, "rounds": 60, "grow": True}
QUICK = {"taps_each": 60, "late_entry": 2000, "rounds": 24, "grow": False}


def main():
    parser = ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="fewer taps, and no tenfold sizes")
    parser.add_argument("--taps", type=up_to(5000, int), help="in each sort of battle")
    parser.add_argument("--late-entry", type=up_to(20_000, int), help="default: 2000")
    parser.add_argument(
        "--move", type=up_to(5000, int), metavar="BATTLES", help="only export and import a group"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    sizes = QUICK if options.quick else FULL
    sizes = sizes | {
        "taps_each": max(2, options.taps or sizes["taps_each"]),
        "late_entry": options.late_entry or sizes["late_entry"],
    }
    with TemporaryDirectory(prefix="honour-roll-benchmark-") as folder:
        site = Site(folder, settings="tests.benchmarks.settings")
        os.environ.clear()
        os.environ.update(site.variables)
        compile_if_stale()
        django.setup()
        from tests.benchmarks import moving, run

        if options.move:
            result = moving.run(site, battles=options.move, entries=20 if options.quick else 300)
        else:
            result = run.run(site, **sizes)
        django.db.connection.close()
    print(json.dumps(result) if options.json or options.move else markdown(result))


if __name__ == "__main__":
    main()
