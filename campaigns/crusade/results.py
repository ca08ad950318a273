"""A mission's result as pages show it, and what correcting or removing it would change."""

from copy import copy
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaigns.crusade.recasting import later_than
from campaigns.crusade.standings import enlistments_of, standings, victory
from campaigns.models import CrusadeCampaign, CrusadeEnlistment, CrusadeMission
from campaigns.models.shared import APP
from rosters.squads import careers
from rules.crusade.awards import Award, leaderless
from rules.crusade.careers.alien import alien_differences
from rules.crusade.careers.records import with_result, without_result
from rules.crusade.careers.wording import change, fate_label
from rules.crusade.debrief import Debrief, alien_result, squad_results
from rules.crusade.lineup import ALIEN, COMMANDER, Lineup, Muster, Trooper
from rules.crusade.profiles import TERMINATORS
from rules.crusade.report import Fate
from rules.crusade.scoring import Score


@dataclass(frozen=True)
class SideResult:
    key: str
    name: str
    player: str
    colour: str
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
    sides = [(squad.key, squad.name, squad.player, str(squad.chapter)) for squad in muster.squads]
    sides.append((ALIEN, _("Aliens"), alien_name(muster), ALIEN))
    scores, awards, overrulings = debrief.scores, debrief.awards, debrief.overrulings
    bereft = leaderless(muster, debrief.report)
    return [
        SideResult(
            key, name, player, colour, scores[key], awards[key], key in overrulings, key in bereft
        )
        for key, name, player, colour in sides
    ]


def role_of(trooper: Trooper) -> str:
    """What tells his miniature from the others, in a word or two."""
    if trooper.kind in TERMINATORS:
        return trooper.kind.label
    return trooper.weapon.label if trooper.weapon and trooper.slot != COMMANDER else _("Commander")


def roll_call(mission: CrusadeMission) -> list[tuple[Lineup, list[tuple[Trooper, str, str]]]]:
    """Each squad as it took the field: every man, his role, and how he was lost if he was."""
    debrief = mission.debrief
    losses = {
        (squad.key, slot): fate_label(fate)
        for squad in (debrief.report.squads if debrief else ())
        for slot, fate in enumerate(squad.fates)
        if fate is not Fate.SURVIVED
    }
    return [
        (squad, [(t, role_of(t), losses.get((squad.key, t.slot), "")) for t in squad.troopers])
        for squad in mission.muster.squads
    ]


def results_of(mission: CrusadeMission) -> list[SideResult]:
    debrief = mission.debrief
    return side_results(mission.muster, debrief) if debrief else []


@dataclass(frozen=True)
class Difference:
    name: str
    colour: str
    lines: list[str]


def differences(
    mission: CrusadeMission, corrected: Debrief | None, recast: Muster | None = None
) -> list[Difference]:
    """What would change if the result were this one, or with None were removed. Stores nothing."""
    muster, before = recast or mission.muster, {side.key: side for side in results_of(mission)}
    after = {side.key: side for side in side_results(muster, corrected)} if corrected else before
    found = {
        key: Difference(side.name, side.colour, _changes(before.get(key), after.get(key)))
        for key, side in (before | after).items()
    }
    if mission.campaign and not mission.open:
        for key, lines in _careers(copy(mission.campaign), mission, muster, corrected).items():
            found.setdefault(key, Difference(mission.campaign.name, "", [])).lines.extend(lines)
    return [difference for difference in found.values() if difference.lines]


def _changes(before: SideResult | None, after: SideResult | None) -> list[str]:
    if before and after:
        return [
            *change(_("Player"), before.player, after.player),
            *change(_("Score"), before.award.score, after.award.score),
        ]
    if after:
        return [_("Played after all, and scored %(score)d.") % {"score": after.award.score}]
    return [_("Did not play after all.")]


def _careers(
    campaign: CrusadeCampaign, mission: CrusadeMission, muster: Muster, corrected: Debrief | None
) -> dict[str, tuple[str, ...]]:
    """The change to each side's career, and under an empty key to the campaign's winner.

    It tries the correction on ``campaign`` and its squads in memory.
    """
    reference, later = mission.reference, later_than(mission)
    enlistments, missions = list(enlistments_of(campaign)), list(campaign.missions.all())
    winner_before, alien_before = _winner(campaign, enlistments, missions), campaign.alien_career
    results = squad_results(muster, corrected, reference) if corrected else {}
    lines = {}
    for squad in (enlistment.squad for enlistment in enlistments):
        key = squad.key
        if key in results:
            lines[key] = careers.preview_result(squad, results[key], before=later).differences
            squad.history = careers.history_with(squad, results[key], before=later)
        elif any(lineup.key == key for lineup in mission.muster.squads):
            lines[key] = careers.preview_removal(squad, reference).differences
            squad.history = without_result(squad.history, reference)
    campaign.alien_history = (
        with_result(campaign.alien_history, alien_result(muster, corrected, reference))
        if corrected
        else without_result(campaign.alien_history, reference)
    )
    winner = change(_("Winner"), winner_before, _winner(campaign, enlistments, missions))
    return lines | {ALIEN: alien_differences(alien_before, campaign.alien_career), "": (*winner,)}


def _winner(
    campaign: CrusadeCampaign, enlistments: list[CrusadeEnlistment], missions: list[CrusadeMission]
) -> str:
    won = victory(standings(campaign, enlistments), missions)
    return ", ".join(side.name for side in won.winners) if won else _("nobody yet")
