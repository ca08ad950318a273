"""However results are entered, corrected, moved and removed, the record ends up the same."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from random import Random
from uuid import UUID

import pytest
from msgspec.structs import replace

from campaigns.crusade import recording
from campaigns.crusade.campaigns import CampaignSettings, create_campaign
from campaigns.crusade.ledger import Ledger
from campaigns.crusade.lineups import career_mismatches
from campaigns.crusade.revisions import Submission
from campaigns.crusade.standings import enlistments_of, standings, victory
from rosters.models import Group, Squad
from rosters.squads import careers
from rules.crusade.awards import Overruling
from rules.crusade.careers.decisions import purchases_for, rewards_for
from rules.crusade.careers.fold import career_after
from rules.crusade.careers.records import BecomeTerminator, BuyArmour, Purchase, references
from rules.crusade.content import BUILT_IN
from rules.crusade.options import Options
from rules.crusade.report import Fate, Kills, Report, SquadReport

KEYS = ("red", "yellow", "blue")
MISSIONS = 5


@dataclass(frozen=True)
class Game:
    token: UUID
    day: date
    report: Report
    overrulings: dict


def random_game(rng, token, day):
    squads = tuple(
        SquadReport(
            key=key,
            fates=tuple(rng.choices(list(Fate), (16, 3, 1, 1), k=5)),
            kills=tuple(
                Kills(kind, rng.randint(1, 3), rng.randrange(5))
                for kind in rng.sample(BUILT_IN.aliens, 3)
            ),
            primary=rng.random() < 0.4,
        )
        for key in rng.sample(KEYS, rng.randint(1, 3))
    )
    overruled = {squads[0].key: Overruling(honours=3)} if rng.random() < 0.3 else {}
    return Game(token, day, Report(squads=squads), overruled)


@dataclass
class Club:
    """A group of three squads, which notes under each marine's name what was chosen for him."""

    name: str
    chosen_for: dict = field(default_factory=dict)

    def __post_init__(self):
        self.group = Group.objects.create(name=self.name)
        for key, chapter in zip(KEYS, BUILT_IN.chapters, strict=True):
            squad = careers.create_squad(self.group.players.create(name=key), key, chapter)
            Squad.objects.filter(pk=squad.pk).update(key=key)
        alien = self.group.players.create(name="Xeno")
        self.campaign = create_campaign(self.group, CampaignSettings("Hulk", self.squads(), alien))

    def squads(self):
        return list(self.group.squads.select_related("player"))

    def squad(self, key):
        return self.group.squads.get(key=key)

    def mission(self, game):
        return self.campaign.missions.filter(token=game.token).first()

    def enter(self, game):
        mission = self.mission(game) or recording.unplayed(self.group, self.campaign)
        mission.token = game.token
        lineups = tuple(careers.lineup(self.squad(one.key)) for one in game.report.squads)
        result = Submission(
            report=game.report,
            overrulings=game.overrulings,
            muster=replace(mission.muster, squads=lineups, title=""),
            played_on=game.day,
        )
        recording.record_result(mission, result)

    def remove(self, game):
        if mission := self.mission(game):
            recording.remove_mission(mission)

    def choose(self, key, choice):
        squad = self.squad(key)
        careers.record_choice(squad, choice)
        name = careers.career(squad).everyone[choice.marine].name
        self.chosen_for.setdefault((key, name), []).append(choice)

    def offers(self, rng, key, reference):
        """A random reward for each marine who is owed one for that mission."""
        squad = self.squad(key)
        then = career_after(squad.start, squad.history, reference)
        offered = (rewards_for(then, marine) for marine in then.members)
        return [rng.choice(one[:4]) for one in offered if one]

    def check(self):
        for squad in self.squads():
            for marine in careers.career(squad).everyone.values():
                own = self.chosen_for.get((squad.key, marine.name), [])
                skills = [getattr(choice, "skill", None) for choice in own]
                armoured = any(isinstance(one, BecomeTerminator | BuyArmour) for one in own)
                for state in (marine, *marine.tours):
                    assert state.skill is None or state.skill in skills
                    assert armoured or not state.terminator
        missions = list(self.campaign.missions.all())
        assert [one.played_on for one in missions] == sorted(one.played_on for one in missions)
        assert not any(map(career_mismatches, missions))

    def record(self):
        """All that pages show, but for the names suggested for replacements."""
        self.campaign.refresh_from_db()
        missions = list(self.campaign.missions.all())
        sides = standings(self.campaign, enlistments_of(self.campaign))
        won = victory(sides, missions)
        return {
            "missions": [(one.token, one.title, one.debrief.awards) for one in missions],
            "standings": [(s.name, s.rank, s.honours, s.wins, s.points, s.ready) for s in sides],
            "won": won and (won.mission.token, [side.name for side in won.winners]),
            "marines": {
                (squad.key, marine.id): replace(marine, name="", replaces=None, unnamed=False)
                for squad in self.squads()
                for marine in careers.career(squad).everyone.values()
            },
        }


def play_in_order(rng, club, games):
    """Gives the choices made. Some rewards are left unchosen."""
    choices = []
    for game in games:
        club.enter(game)
        for key in (squad.key for squad in game.report.squads):
            made = [one for one in club.offers(rng, key, game.token.hex) if rng.random() < 0.7]
            made += purchases_for(careers.career(club.squad(key)), Options())[rng.randrange(3) :][
                :1
            ]
            for choice in made:
                club.choose(key, choice)
                choices.append((key, choice))
    return choices


def blunder(rng, club, games, spurious, unchosen):
    """Enter, misremember, move or remove a result, or choose rewards as things then stand."""
    game, day = rng.choice([*games, *spurious]), games[0].day + timedelta(rng.randint(-5, 40))
    match rng.randrange(7):
        case 0 | 1:
            club.enter(game)
        case 2:
            club.enter(random_game(rng, game.token, game.day))
        case 3:
            club.enter(Game(game.token, day, game.report, game.overrulings))
        case 4:
            club.remove(game)
        case _:
            squad = rng.choice(club.squads())
            for reference in references(squad.history):
                for choice in club.offers(rng, squad.key, reference):
                    if (squad.key, choice.marine, reference) not in unchosen:
                        club.choose(squad.key, choice)


def put_right(rng, club, games, spurious, choices):
    for game in rng.sample([*games, *spurious], len(games) + len(spurious)):
        (club.enter if game in games else club.remove)(game)
        club.check()
    for key, choice in choices:
        if isinstance(choice, Purchase):
            club.choose(key, choice)
            continue
        squad = club.squad(key)
        if choice not in squad.history:
            wrong = [
                (key, record)
                for record in squad.history
                if (getattr(record, "marine", ""), getattr(record, "after", ""))
                == (choice.marine, choice.after)
            ]
            mission = club.campaign.missions.get(token=choice.after)
            kept = {"report": mission.debrief.report, "overrulings": mission.debrief.overrulings}
            recording.record_result(mission, Submission(**kept, withdrawn=tuple(wrong)))
            club.choose(key, choice)


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize("seed", [0, 1, 2, 3, 37, 54])
def test_any_order_of_entering_correcting_moving_and_removing_gives_the_same_record(seed):
    rng = Random(seed)
    days = [date(2026, 11, 3) + timedelta(weeks=week) for week in range(MISSIONS + 2)]
    drawn = [random_game(rng, UUID(int=rng.getrandbits(128)), day) for day in days]
    games, spurious = drawn[:MISSIONS], drawn[MISSIONS:]
    tidy, untidy = Club("Tidy"), Club("Untidy")
    choices = play_in_order(rng, tidy, games)
    tidy.check()
    unchosen = {
        (key, marine.id, reference)
        for key in KEYS
        for marine in Ledger.load(tidy.group.pk).career(key).everyone.values()
        for reference in marine.rewards_due
    }

    for _step in range(20):
        blunder(rng, untidy, games, spurious, unchosen)
        untidy.check()
    put_right(rng, untidy, games, spurious, choices)

    untidy.check()
    assert untidy.record() == tidy.record()
