"""Fixtures for the Armies pages, and a way to post a page's form as a browser would."""

import pytest
from msgspec.structs import replace

from rosters.armies import drafts, writes
from rosters.armies.importing import Code, Imported, Notice
from rules.klaisus.samples import sample_armies

WARDENS = sample_armies()[0]
PATROL = 2
CRAWLER = replace(WARDENS.units[0], name="Crawler", power_level=20, keywords=("VEHICLE",))
ROSTER = b"""<?xml version="1.0" encoding="UTF-8"?>
<roster name="Night shift" gameSystemName="Warhammer 40,000 8th Edition"
 xmlns="http://www.battlescribe.net/schema/rosterSchema"><forces><force name="Patrol"><selections>
<selection name="Digger" type="model" number="1">
<profiles><profile name="Digger" typeName="Unit"><characteristics>
<characteristic name="M">6"</characteristic><characteristic name="WS">4+</characteristic>
<characteristic name="BS">4+</characteristic><characteristic name="S">3</characteristic>
<characteristic name="T">lots</characteristic><characteristic name="W">1</characteristic>
<characteristic name="A">1</characteristic><characteristic name="Ld">7</characteristic>
<characteristic name="Save">5+</characteristic></characteristics></profile></profiles>
<costs><cost name=" PL" value="4.0"/></costs>
<categories><category name="Troops" primary="true"/><category name="Infantry"/></categories>
</selection></selections></force></forces></roster>"""


@pytest.fixture
def army_list(player):
    return writes.create_army(player.group, player, WARDENS)


@pytest.fixture
def draft(player):
    """The patrol has notices about two of its models, and the last unit is a VEHICLE."""
    army = replace(WARDENS, units=(*WARDENS.units, CRAWLER), sentries=None)
    notices = [()] * len(army.units)
    names = ("Warden", "Warden gunner")
    notices[PATROL] = tuple(Notice(code=Code.DEGRADES, model=name) for name in names)
    imported = Imported(army=army, unit_notices=tuple(notices))
    return drafts.start_review(player.group, player.user, imported, "key")


@pytest.fixture
def owner(player, signed_in):
    return signed_in(player)


def shown(page):
    """What the unit editor on this page would post if nothing were touched."""
    form = page.context["form"]
    data = {"version": page.context["subject"].version, "was": page.context["was"]}
    for part in (form, form.model, form.weapons.management_form, *form.weapons):
        values = {field.html_name: field.value() for field in part}
        data |= {name: v for name, v in values.items() if v is not None and v is not False}
    offered = dict(form.fields["keywords"].choices)
    return {**data, "keywords": [word for word in data["keywords"] if word in offered]}
