"""Timing in this process. Jobs take turns, so that a busy moment slows them all alike."""

import sys
from statistics import median
from time import perf_counter, process_time

clock = perf_counter if sys.platform == "win32" else process_time
"""Processor time, which other programs disturb less. Windows counts it too coarsely."""


def milliseconds(work):
    began = clock()
    work()
    return 1000 * (clock() - began)


def in_turns(jobs, rounds):
    """The median milliseconds of each job, after one run that is not counted."""
    taken = [[milliseconds(job) for job in jobs.values()] for _ in range(rounds + 1)]
    return dict(zip(jobs, map(median, zip(*taken[1:], strict=True)), strict=True))
