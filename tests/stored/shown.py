"""The order, squads and scores of a group's Space Crusade record, as plain JSON.

As a script, it prints those of the site's first group.
"""

import json

import django


def shown(group):
    from rosters.squads.careers import career

    return {
        "squads": {squad.name: _squad(career(squad)) for squad in group.squads.all()},
        "campaigns": {one.name: _campaign(one) for one in group.crusade_campaigns.all()},
    }


def _squad(career):
    return {
        "standing": f"rank {career.rank}, {career.badges} badges",
        "missions": [f"{one.result.title}: {one.result.score}" for one in career.missions],
        "members": [f"{_man(one)}, {len(one.rewards_due)} due" for one in career.members],
        "fallen": [f"{_man(one)}, in {one.tours[-1].title}" for one in career.fallen],
    }


def _man(marine):
    skill = marine.skill.code if marine.skill else "no skill"
    return f"{marine.name}, {skill}{', Terminator' if marine.terminator else ''}"


def _campaign(campaign):
    from campaigns.crusade.standings import enlistments_of, standings

    return {
        "table": [
            f"{side.name}: rank {side.rank}, {side.honours} honours, {side.points} points"
            for side in standings(campaign, enlistments_of(campaign))
        ],
        "missions": [_mission(mission) for mission in campaign.missions.all()],
    }


def _mission(mission):
    awards = mission.debrief.awards if mission.debrief else {}
    sides = {squad.key: squad.name for squad in mission.muster.squads}
    return {
        "title": mission.title,
        "played_on": mission.played_on.isoformat(),
        "line_ups": [", ".join(map(_man_in, squad.troopers)) for squad in mission.muster.squads],
        "awards": {sides.get(key, key): _award(award) for key, award in awards.items()},
    }


def _man_in(trooper):
    return f"{trooper.name} ({trooper.kind}{f' {trooper.skill.code}' if trooper.skill else ''})"


def _award(award):
    outcome = f"{', promoted' if award.promoted else ''}{', reset' if award.reset else ''}"
    return f"{award.score} points, {award.honours} honours{outcome}"


if __name__ == "__main__":
    django.setup()
    from rosters.models import Group

    print(json.dumps(shown(Group.objects.earliest("pk"))))
