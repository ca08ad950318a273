"""Plays many battles at once on a server of its own, then checks the logs against the taps."""

import json
import sys
import time
from argparse import ArgumentParser, ArgumentTypeError
from collections import Counter
from math import ceil
from tempfile import TemporaryDirectory

from tests.load.devices import Ledger, playing
from tests.load.site import Site

BATTLES, DEVICES = 20, 4
SECONDS, TAP_SECONDS = 20, 4
MAX_MEGABYTES = 200
MAX_SHOWN_SECONDS = 1.5
PERCENTILES = {"p50": 0.5, "p95": 0.95, "p99": 0.99, "max": 1}
FAULTS = ("errors", "lost", "doubled", "half_applied")


def measure(battles=BATTLES, seconds=SECONDS, tap_seconds=TAP_SECONDS):
    with TemporaryDirectory(prefix="honour-roll-load-") as folder:
        site, ledger = Site(folder), Ledger()
        tables = site.seed(battles, DEVICES)
        with site.serving() as server:
            with playing(server, tables, ledger, tap_seconds):
                before = server.cpu_seconds()
                time.sleep(seconds)
                busy = before and round((server.cpu_seconds() - before) / seconds, 2)
            peak = server.peak_megabytes()
        spreads = {kind: spread(times) for kind, times in sorted(ledger.seconds.items())}
        return {
            "battles": battles,
            "devices": battles * DEVICES,
            "seconds": seconds,
            "taps": Counter(ledger.taps),
            "actions": len(ledger.acknowledged),
            "peak_megabytes": peak,
            "cores_used": busy,
            "shown": spreads["shown"]["p95"] / 1000 if "shown" in spreads else None,
            "milliseconds": spreads,
            "errors": ledger.errors + site.logged_errors(),
            **ledger.compare(site.stored()),
        }


def spread(times):
    times = sorted(times)
    ranked = {name: times[ceil(share * len(times)) - 1] for name, share in PERCENTILES.items()}
    return {"count": len(times)} | {name: round(1000 * one) for name, one in ranked.items()}


def passed(result):
    fits = (result["peak_megabytes"] or 0) <= MAX_MEGABYTES
    return fits and result["actions"] > 0 and not any(result[fault] for fault in FAULTS)


def as_lines(result):
    yield "{battles} battles, {devices} devices, {seconds:g} s.".format(**result)
    taps = ", ".join(f"{count} {kind}" for kind, count in result["taps"].items())
    yield f"Taps: {taps}. Actions acknowledged: {result['actions']}."
    yield "\n| ms     |" + "".join(f"{name:>6} |" for name in ("count", *PERCENTILES))
    yield "|--------|" + "------:|" * (1 + len(PERCENTILES))
    for kind, figures in result["milliseconds"].items():
        yield f"| {kind:7}|" + "".join(f"{figure:6} |" for figure in figures.values())
    shown = result["shown"] or "not measured"
    yield f"\n- Seconds within which 95% are shown: {shown} (target: {MAX_SHOWN_SECONDS})"
    yield f"- Cores that the server used: {result['cores_used'] or 'not measured'}"
    yield f"- Server's peak memory, MB: {result['peak_megabytes'] or 'not measured'}"
    for fault in FAULTS:
        yield f"- {fault.replace('_', '-').capitalize()}: {len(result[fault])}"
        yield from (f"  - {one}" for one in result[fault][:5])
    yield "\nPassed" if passed(result) else "\nFAILED"


def up_to(most, kind):
    def number(text):
        if not 0 < kind(text) <= most:
            raise ArgumentTypeError(f"must be above 0 and at most {most}")
        return kind(text)

    return number


def main(arguments=None):
    parser = ArgumentParser(prog="python -m tests.load", description=__doc__)
    parser.add_argument("--battles", type=up_to(50, int), default=BATTLES)
    parser.add_argument("--seconds", type=up_to(600, float), default=SECONDS)
    parser.add_argument(
        "--tap-seconds", type=up_to(60, float), default=TAP_SECONDS, help="in each battle"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(arguments)
    result = measure(options.battles, options.seconds, options.tap_seconds)
    print(json.dumps(result) if options.json else "\n".join(as_lines(result)))
    return 0 if passed(result) else 1


if __name__ == "__main__":
    sys.exit(main())
