"""A mission's scores, line by line, from who took the field and what became of them."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum

from msgspec import Struct

from rules.crusade.content.profiles import Profile
from rules.crusade.content.skills import VETERAN_BOUNTY
from rules.crusade.lineup import ALIEN, Lineup, Muster, ObjectivePoints, Trooper
from rules.crusade.options import Options
from rules.crusade.report import Fate, Report, SquadReport
from rules.engine.words import gettext as _


class Reason(StrEnum):
    KILLS = "kills"
    LOSS = "loss"
    MARINE_SLAIN = "marine-slain"
    VETERAN_SLAIN = "veteran-slain"
    PRIMARY = "primary"
    SECONDARY = "secondary"
    PRIMARY_DENIED = "primary-denied"
    SECONDARY_DENIED = "secondary-denied"
    ADJUSTMENT = "adjustment"


class Line(Struct, frozen=True, omit_defaults=True):
    reason: Reason
    points: int
    kind: Profile | None = None
    count: int = 1
    name: str = ""

    @property
    def label(self) -> str:
        words = {
            Reason.KILLS: _("%(kind)s × %(count)d"),
            Reason.LOSS: _("%(name)s lost"),
            Reason.MARINE_SLAIN: _("%(name)s slain"),
            Reason.VETERAN_SLAIN: _("%(name)s was a veteran"),
            Reason.PRIMARY: _("Primary mission"),
            Reason.SECONDARY: _("Secondary mission"),
            Reason.PRIMARY_DENIED: _("Primary mission denied"),
            Reason.SECONDARY_DENIED: _("Secondary mission denied"),
            Reason.ADJUSTMENT: _("Referee's adjustment"),
        }[self.reason]
        kind = self.kind.label if self.kind else ""
        return words % {"kind": kind, "count": self.count, "name": self.name}


class Score(Struct, frozen=True):
    lines: tuple[Line, ...]

    @property
    def total(self) -> int:
        return sum(line.points for line in self.lines)


def value_of(kind: Profile, options: Options) -> int:
    """What a figure is worth. A campaign may set the values of the box's Terminators."""
    if kind.own or not kind.terminator:
        return kind.points
    return options.terminator_commander_points if kind.commander else options.terminator_points


def scores(muster: Muster, report: Report, *, ended: bool = True) -> dict[str, Score]:
    """Every side's score: the squads by key, in turn order, then ``ALIEN``.

    While the mission has not ``ended``, the alien is not yet paid for unachieved objectives.
    """
    reports = {squad.key: squad for squad in report.squads}
    result = {
        lineup.key: Score(tuple(_squad_lines(lineup, reports[lineup.key], muster)))
        for lineup in muster.squads
    }
    lines = [
        line
        for lineup in muster.squads
        for trooper in _lost(lineup, reports[lineup.key])
        for line in _bounty(trooper, muster.options)
    ]
    if ended:
        lines += _objectives_denied(report, muster.points)
    if report.alien_adjustment:
        lines.append(Line(Reason.ADJUSTMENT, report.alien_adjustment))
    return result | {ALIEN: Score(tuple(lines))}


def _lost(lineup: Lineup, report: SquadReport) -> list[Trooper]:
    """Left on the board or lured by Chaos, a marine counts as killed."""
    fates = zip(lineup.troopers, report.fates, strict=True)
    return [trooper for trooper, fate in fates if fate is not Fate.SURVIVED]


def _squad_lines(lineup: Lineup, report: SquadReport, muster: Muster) -> Iterator[Line]:
    options, points = muster.options, muster.points
    killed: Counter[Profile] = Counter()
    for kills in report.kills:
        killed[kills.kind] += kills.count
    for kind in dict.fromkeys((*muster.available.aliens, *killed)):
        if kind.race and (count := killed[kind]):  # Killing a marine scores nothing.
            yield Line(Reason.KILLS, count * value_of(kind, options), kind, count)
    if report.primary:
        yield Line(Reason.PRIMARY, points.primary)
    if report.secondary:
        yield Line(Reason.SECONDARY, points.secondary)
    for trooper in _lost(lineup, report):
        yield Line(Reason.LOSS, -value_of(trooper.kind, options), name=trooper.name)
    if report.adjustment:
        yield Line(Reason.ADJUSTMENT, report.adjustment)


def _bounty(trooper: Trooper, options: Options) -> Iterator[Line]:
    yield Line(Reason.MARINE_SLAIN, value_of(trooper.kind, options), name=trooper.name)
    if (trooper.skill or trooper.skill_owed) and options.veterans:
        yield Line(Reason.VETERAN_SLAIN, VETERAN_BOUNTY, name=trooper.name)


def _objectives_denied(report: Report, points: ObjectivePoints) -> Iterator[Line]:
    if not any(squad.primary for squad in report.squads):
        yield Line(Reason.PRIMARY_DENIED, points.primary)
    if report.secondary_announced and not any(squad.secondary for squad in report.squads):
        yield Line(Reason.SECONDARY_DENIED, points.secondary)
