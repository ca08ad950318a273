"""The rules of a move, said plainly, to judge what the searches find."""

from itertools import pairwise

from rules.klaisus.table.distances import ENGAGEMENT, groups
from rules.klaisus.table.paths import clearance


def coherent(unit):
    return len(groups(unit)) <= 1


def passes_through(path, radius, models):
    return any(room < 0 for room in _clearances(path, radius, models))


def passes_within(path, radius, models, limit=ENGAGEMENT):
    return any(room <= 0 for room in _clearances(path, radius + limit, models))


def _clearances(path, radius, models):
    for start, end in pairwise(path):
        yield from (clearance(start, end, model.centre, radius + model.radius) for model in models)
