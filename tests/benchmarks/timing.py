"""Timing in this process. Jobs take turns, so that a busy moment slows them all alike."""

from statistics import median
from time import perf_counter


def milliseconds(work):
    began = perf_counter()
    work()
    return 1000 * (perf_counter() - began)


def in_turns(jobs, rounds):
    """The median milliseconds of each job, after one run that is not counted."""
    taken = [[milliseconds(job) for job in jobs.values()] for _ in range(rounds + 1)]
    return dict(zip(jobs, map(median, zip(*taken[1:], strict=True)), strict=True))
