"""Measures each speed target against its baseline, on a server and a data folder of its own."""

import json
import os
from argparse import ArgumentParser
from dataclasses import dataclass, replace
from tempfile import TemporaryDirectory

import django

from campaigns.site.catalogues import compile_if_stale
from tests.benchmarks.report import markdown
from tests.load.__main__ import up_to
from tests.load.site import Site


@dataclass(frozen=True)
class Sizes:
    taps: int = 300
    painted_moves: int = 10
    late_entry: int = 2000
    odds_rounds: int = 15
    battles: int = 200
    """In the group that is exported and imported."""
    entries: int = 300
    """In each of those."""
    full: bool = True
    """Whether the tenfold sizes and the load are measured."""


QUICK = Sizes(taps=60, painted_moves=3, odds_rounds=6, battles=4, entries=20, full=False)


def main():
    options = _parser().parse_args()
    asked = {
        "taps": options.taps and max(2, options.taps),
        "painted_moves": options.painted_moves,
        "late_entry": options.late_entry,
        "battles": options.move,
    }
    sizes = QUICK if options.quick else Sizes()
    sizes = replace(sizes, **{name: size for name, size in asked.items() if size})
    with TemporaryDirectory(prefix="honour-roll-benchmark-") as folder:
        site = Site(folder, settings="tests.benchmarks.settings")
        os.environ.clear()
        # Playwright keeps an event loop running, which Django would take for asynchronous code.
        os.environ.update(site.variables, DJANGO_ALLOW_ASYNC_UNSAFE="1")
        compile_if_stale()
        django.setup()
        from tests.benchmarks import run

        part = (
            run.only_paint if options.paint else run.only_move if options.move else run.everything
        )
        result = part(site, sizes)
        django.db.connection.close()
    print(json.dumps(result) if options.json else markdown(result))


def _parser():
    parser = ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument(
        "--quick", action="store_true", help="fewer taps, a small group, no tenfold sizes, no load"
    )
    only = parser.add_mutually_exclusive_group()
    only.add_argument("--paint", action="store_true", help="only time taps to the painted screen")
    only.add_argument(
        "--move", type=up_to(5000, int), metavar="BATTLES", help="only export and import a group"
    )
    parser.add_argument("--taps", type=up_to(5000, int), help="in each sort of battle")
    parser.add_argument("--painted-moves", type=up_to(500, int), help="in each sort of battle")
    parser.add_argument("--late-entry", type=up_to(20_000, int), help="default: 2000")
    parser.add_argument("--json", action="store_true")
    return parser


if __name__ == "__main__":
    main()
