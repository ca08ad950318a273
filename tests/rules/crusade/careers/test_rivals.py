from rules.crusade.careers.fold import career_of
from rules.crusade.careers.records import Start
from rules.crusade.debrief import debrief_of, squad_results
from rules.crusade.report import Fate, Report, SquadReport
from tests.rules.crusade.battle.table import muster, squad


def test_the_replacements_of_rival_squads_never_share_a_name():
    rivals = muster(squad("red"), squad("blue"), squad("yellow"))
    wiped_out = tuple(SquadReport(key=each.key, fates=(Fate.KILLED,) * 5) for each in rivals.squads)
    results = squad_results(rivals, debrief_of(rivals, Report(squads=wiped_out)), "1")
    founders = Start.fresh([trooper.name for trooper in squad().troopers])
    names = {one.name for each in results.values() for one in career_of(founders, [each]).members}
    assert len(names) == 15
