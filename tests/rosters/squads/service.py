"""Results written straight into a squad's history, as a deleted campaign leaves them."""

from rosters.squads.versions import changing
from rules.crusade.careers.records import with_result


def serve(squad, *results):
    with changing(squad):
        for result in results:
            squad.history = with_result(squad.history, result)
