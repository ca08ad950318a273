"""A series of battles as JSON, and as a table in the reader's language."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from statistics import fmean

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from rules.crusade.board.missions import READY
from rules.crusade.simulation import ALIENS, MARINES
from rules.engine.chances import percent
from rules.klaisus.checks import check_army
from rules.klaisus.missions import mission_for
from rules.klaisus.muster import Scenario, Side
from rules.management.simulation.series import GAMES, Battle, Series


def as_json(series: Series, battles: Sequence[Battle]) -> dict[str, object]:
    """The summary as JSON. It holds no timing, so the same seed always gives the same text."""
    winners = Counter(each.verdict.winner for each in battles if each.verdict.finished)
    return {
        "battles": [
            {
                "number": each.number,
                "mission": each.mission,
                "finished": each.verdict.finished,
                "rounds": each.verdict.rounds,
                "commands": each.verdict.commands,
                "winner": each.verdict.winner,
                "failure": each.verdict.failure,
            }
            for each in battles
        ],
        "wins": {camp: winners[camp] for camp in GAMES[series.game].simulator.camps},
        "draws": winners[None],
    }


def as_lines(series: Series, battles: Sequence[Battle]) -> Iterator[str]:
    simulator = GAMES[series.game].simulator
    finished = [each for each in battles if each.verdict.finished]
    for path, army in series.rosters:
        for fault in check_army(army, sentries=False):
            words = _("%(path)s is played as it is. %(fault)s")
            yield words % {"path": path.name, "fault": fault.message}
    yield ngettext(
        "%(finished)d of %(count)d battle finished.",
        "%(finished)d of %(count)d battles finished.",
        len(battles),
    ) % {"finished": len(finished), "count": len(battles)}
    if not finished:
        return
    groups = [
        (_mission_label(mission), played)
        for mission in simulator.missions
        if (played := [each for each in finished if each.mission == mission])
    ]
    if len(groups) > 1:
        groups.append((_("Total"), finished))
    head = [
        _("Mission"),
        pgettext("simulation", "Battles"),
        *map(_camp_label, simulator.camps),
        _("Draws"),
        pgettext("simulation", "Rounds"),
        pgettext("simulation", "Commands"),
    ]
    yield ""
    yield from _table(
        [head, *([name, *_cells(played, simulator.camps)] for name, played in groups)]
    )
    yield ""
    for camp in simulator.camps:
        if turns := [time for each in finished for time in each.verdict.turns.get(camp, ())]:
            yield _timing(camp, turns, at_random=camp in series.at_random)


def _cells(battles: Sequence[Battle], camps: Sequence[str]) -> list[str]:
    winners = Counter(each.verdict.winner for each in battles)
    return [
        str(len(battles)),
        *(f"{winners[c]} ({percent(Fraction(winners[c], len(battles)))})" for c in camps),
        str(winners[None]),
        f"{fmean(each.verdict.rounds for each in battles):.0f}",
        f"{fmean(each.verdict.commands for each in battles):.0f}",
    ]


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])


def _timing(camp: str, turns: Sequence[float], *, at_random: bool) -> str:
    if at_random:
        words = _("%(side)s, at random: %(mean)d ms of CPU a turn, %(most)d ms at most.")
    else:
        words = _("%(side)s, by the opponent: %(mean)d ms of CPU a turn, %(most)d ms at most.")
    mean, most = round(1000 * fmean(turns)), round(1000 * max(turns))
    return words % {"side": _camp_label(camp), "mean": mean, "most": most}


def _mission_label(mission: str) -> str:
    return READY[mission]().name if mission in READY else mission_for(Scenario(mission)).name


def _camp_label(camp: str) -> str:
    crusade = {MARINES: pgettext("simulation", "Marines"), ALIENS: _("Aliens")}
    return crusade.get(camp) or Side(camp).label
