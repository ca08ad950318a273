"""Playing missions quickly, and filling in a page's form as a browser would."""

from html.parser import HTMLParser

from django.urls import reverse

from campaigns.crusade import missions
from campaigns.crusade.standings import enlistments_of, squads_of, standings
from rosters.squads import careers
from rules.crusade.careers.decisions import rewards_for
from rules.crusade.debrief import debrief_of
from rules.crusade.report import Fate, Report, SquadReport


def url(name, subject):
    return reverse(f"crusade:{name}", args=[subject.pk])


def career(squad):
    squad.refresh_from_db()
    return careers.career(squad)


def standing(campaign, name):
    campaign.refresh_from_db()
    return next(one for one in standings(campaign, enlistments_of(campaign)) if one.name == name)


def settle(campaign):
    for squad in squads_of(campaign):
        for marine in careers.career(squad).undecided:
            careers.record_choice(squad, rewards_for(careers.career(squad), marine.slot)[0])


def start(campaign, squads=None, **briefing):
    settle(campaign)
    briefing = missions.Briefing(
        title="A mission",
        squads=squads or squads_of(campaign),
        alien_player=campaign.alien_player,
        **briefing,
    )
    return missions.start_mission(campaign, briefing)


def result(mission, points, alien=0):
    """Nobody dies, the first squad achieves the primary, and the scores come out as given."""
    squads = tuple(
        SquadReport(
            key=lineup.key,
            fates=(Fate.SURVIVED,) * 5,
            primary=place == 0,
            adjustment=score - 30 * (place == 0),
        )
        for place, (lineup, score) in enumerate(zip(mission.muster.squads, points, strict=True))
    )
    return debrief_of(mission.muster, Report(squads=squads, alien_adjustment=alien))


def play(campaign, *points, alien=0, squads=None):
    mission = start(campaign, squads)
    missions.record_debrief(mission, result(mission, points, alien))
    return mission


class _Fields(HTMLParser):
    """What the first form of a page's content would send."""

    def __init__(self):
        super().__init__()
        self.data, self.select, self.textarea = {}, None, None

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        name, value = attrs.get("name"), attrs.get("value") or ""
        if tag == "input" and attrs.get("type") in ("checkbox", "radio"):
            if "checked" in attrs:
                self.data.setdefault(name, []).append(value or "on")
        elif tag == "input" and name in self.data:
            earlier = self.data[name]
            self.data[name] = [*(earlier if isinstance(earlier, list) else [earlier]), value]
        elif tag == "input":
            self.data[name] = value
        elif tag == "select":
            self.select = name
        elif tag == "option" and ("selected" in attrs or self.select not in self.data):
            self.data[self.select] = value
        elif tag == "textarea":
            self.textarea = name

    def handle_data(self, data):
        if self.textarea:
            self.data[self.textarea], self.textarea = data.strip(), None


def filled(response, changes=None):
    """The form's fields with these changes. None leaves a field out, as an unticked box does."""
    assert response.status_code == 200
    parser = _Fields()
    parser.feed(response.text.split("<main")[1].split("</form>")[0])
    return {k: v for k, v in (parser.data | (changes or {})).items() if v is not None}


def send(client, address, changes=None):
    return client.post(address, filled(client.get(address), changes))
