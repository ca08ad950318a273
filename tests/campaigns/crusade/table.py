"""Playing missions quickly, and filling in a page's form as a browser would."""

import re
from datetime import date
from html import unescape
from html.parser import HTMLParser

from django.urls import resolve, reverse
from django.utils import timezone

from campaigns.crusade import missions, recording
from campaigns.crusade.revisions import Submission
from campaigns.crusade.standings import enlistments_of, squads_of, standings
from rosters.squads import careers
from rules.crusade.careers.decisions import rewards_for
from rules.crusade.careers.fold import career_after
from rules.crusade.report import Fate, Report, SquadReport


def url(name, subject):
    return reverse(f"crusade:{name}", args=[subject.pk])


def day(month, number):
    """A date of last year, as a form sends it."""
    return date(timezone.localdate().year - 1, month, number).isoformat()


def career(squad):
    squad.refresh_from_db()
    return careers.career(squad)


def standing(campaign, name):
    campaign.refresh_from_db()
    return next(one for one in standings(campaign, enlistments_of(campaign)) if one.name == name)


def settle(campaign):
    """Each survivor takes the likeliest of every reward that he is owed."""
    for squad in squads_of(campaign):
        while owed := careers.career(squad).undecided:
            then = career_after(squad.start, squad.history, owed[0].rewards_due[0])
            careers.record_choice(squad, rewards_for(then, then.member(owed[0].id))[0])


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
    return Report(squads=squads, alien_adjustment=alien)


def record(mission, *points, alien=0):
    """Give the mission that result, or correct it to that."""
    recording.record_result(mission, Submission(report=result(mission, points, alien)))
    return mission


def play(campaign, *points, alien=0, squads=None):
    return record(start(campaign, squads), *points, alien=alien)


class Fields(HTMLParser):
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
    parser = Fields()
    parser.feed(response.text.split("<main")[1].split("</form>")[0])
    return {k: v for k, v in (parser.data | (changes or {})).items() if v is not None}


def send(client, address, changes=None):
    return client.post(address, filled(client.get(address), changes))


def turn(number, **fields):
    """The result form's fields for the squad that had this turn."""
    return {f"s{number}-{name.replace('_', '-')}": value for name, value in fields.items()}


def choice(squad, marine, code, number=1):
    """The result form's field for a marine's reward, or for his commander's first purchase."""
    return {f"s{number}-choice-{squad.key}-{marine.id}{'-0' * marine.commander}": code}


def draft(client, address, changes=None):
    """The result form's fields with these changes, once it has redrawn any squads for them."""
    cast = {k: v for k, v in (changes or {}).items() if not re.match(r"s\d-", k)}
    if not cast:
        return filled(client.get(address), changes)
    data = filled(client.get(address), cast)
    sides = client.post(address, data, headers={"HX-Request": "true", "HX-Target": "sides"})
    parser = Fields()
    parser.feed(sides.text)
    outside = {k: v for k, v in data.items() if not re.match(r"s\d-|follows$", k or "")}
    return {k: v for k, v in (outside | parser.data | (changes or {})).items() if v is not None}


def confirm(client, address, page):
    """Press the button that saves a previewed result, or that confirms an unlikely one."""
    button = re.search(r'<button[^>]* name="(reviewed|confirmed_doubts)" value="(.*?)"', page.text)
    assert button, page.context["form"].errors
    data = filled(page)
    return client.post(address, data | {button[1]: [*data.get(button[1], "").split(), button[2]]})


def log_result(client, campaign, played_on, changes=None):
    """Gives the mission that the result form logged, after its preview if it had one."""
    address = url("log_result", campaign)
    data = draft(client, address, {"played_on": played_on} | (changes or {}))
    page = client.post(address, data)
    saved = page if page.status_code == 302 else confirm(client, address, page)
    return campaign.missions.get(pk=resolve(saved.url).kwargs["mission_id"])


def correct(client, mission, changes=None):
    """Saves a correction, and gives the text of its preview."""
    address = url("debrief", mission)
    review = client.post(address, draft(client, address, changes))
    assert confirm(client, address, review).url == mission.get_absolute_url()
    mission.refresh_from_db()
    return unescape(review.text)
