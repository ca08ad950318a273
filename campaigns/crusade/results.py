"""A mission's result as pages show it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.crusade.lineups import role_and_skill
from campaigns.models import CrusadeMission
from campaigns.models.shared import APP
from rules.crusade.awards import Award, leaderless
from rules.crusade.careers.wording import fate_label
from rules.crusade.debrief import Debrief
from rules.crusade.lineup import ALIEN, Lineup, Muster, Trooper
from rules.crusade.report import Fate, Kills
from rules.crusade.scoring import Score
from rules.drawing.liveries import Livery, of_muster


@dataclass(frozen=True)
class SideResult:
    key: str
    name: str
    player: str
    livery: Livery
    score: Score
    award: Award
    overruled: bool
    commander_lost: bool
    """And the options make the squad pay for it."""

    @property
    def gains(self) -> list[str]:
        """What the award does to a career."""
        if self.award.reset:
            return [_("Back to the lowest rank")]
        gains = [_("Promoted")] if self.award.promoted else []
        if count := self.award.honours:
            text = (
                ngettext("%(count)d mark of Chaos", "%(count)d marks of Chaos", count)
                if self.key == ALIEN
                else ngettext("%(count)d honour badge", "%(count)d honour badges", count)
            )
            gains.append(text % {"count": count})
        return gains

    @property
    def why_reset(self) -> str:
        if self.overruled or not self.award.reset:
            return ""
        if self.commander_lost:
            return _("A lost commander's successor starts from the bottom.")
        return _("The score is too low to keep a rank.")


def alien_name(muster: Muster) -> str:
    return muster.alien.player or APP.name


def side_results(muster: Muster, debrief: Debrief) -> list[SideResult]:
    """The squads in turn order, then the alien."""
    worn = of_muster(muster)
    sides = [(squad.key, squad.name, squad.player, worn[squad.key]) for squad in muster.squads]
    sides.append((ALIEN, _("Aliens"), alien_name(muster), worn[ALIEN]))
    scores, awards, overrulings = debrief.scores, debrief.awards, debrief.overrulings
    bereft = leaderless(muster, debrief.report)
    return [
        SideResult(
            key, name, player, livery, scores[key], awards[key], key in overrulings, key in bereft
        )
        for key, name, player, livery in sides
    ]


@dataclass(frozen=True)
class RollCallRow:
    """One man in a mission."""

    trooper: Trooper
    role: str
    loss: str
    """How he was lost, if he was."""
    kills: list[Kills]


def roll_call(mission: CrusadeMission) -> list[tuple[Lineup, list[RollCallRow]]]:
    """Each squad as it took the field."""
    debrief = mission.debrief
    reports = {squad.key: squad for squad in debrief.report.squads} if debrief else {}

    def roll(key: str, trooper: Trooper) -> RollCallRow:
        report = reports.get(key)
        fate = report.fates[trooper.slot] if report else Fate.SURVIVED
        kills = [one for one in report.kills if one.slot == trooper.slot] if report else []
        loss = "" if fate is Fate.SURVIVED else fate_label(fate)
        return RollCallRow(trooper, role_and_skill(trooper), loss, kills)

    squads = mission.muster.squads
    return [(squad, [roll(squad.key, trooper) for trooper in squad.troopers]) for squad in squads]


def results_of(mission: CrusadeMission) -> list[SideResult]:
    debrief = mission.debrief
    return side_results(mission.muster, debrief) if debrief else []
