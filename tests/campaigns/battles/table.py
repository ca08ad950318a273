"""A small battle to play with, and ways to drive it."""

from campaigns.battles import history, log
from campaigns.battles.records import encode
from rules.crusade.battle.state import begin
from rules.crusade.cards import Chapter, Equipment, Gear, Order
from rules.crusade.lineup import AlienLineup, Lineup, Muster, Trooper
from rules.crusade.profiles import Kind, Weapon
from rules.crusade.skills import Skill, Talent
from rules.engine.questions import Roll
from rules.engine.responders import likely_answer

SERGEANT, REX, OTHO, GUNNER, VETERAN = (f"red:{slot}" for slot in range(5))

SQUAD = Lineup(
    key="red",
    name="Crimson Talons",
    player="Player",
    chapter=Chapter.BLOOD_ANGELS,
    troopers=(
        Trooper(slot=0, name="Varro", kind=Kind.SERGEANT_PISTOL_AXE, weapon=Weapon.BOLT_PISTOL),
        Trooper(slot=1, name="Brother <Rex>", kind=Kind.MARINE, weapon=Weapon.BOLTER),
        Trooper(slot=2, name="Otho", kind=Kind.MARINE, weapon=Weapon.BOLTER),
        Trooper(slot=3, name="Castor", kind=Kind.HEAVY_MARINE, weapon=Weapon.MISSILE_LAUNCHER),
        Trooper(
            slot=4,
            name="Lucan",
            kind=Kind.MARINE,
            weapon=Weapon.BOLTER,
            skill=Skill(Talent.COUNTER_ATTACK),
        ),
    ),
    equipment=(
        Gear(Equipment.MELTA_BOMB),
        Gear(Equipment.BLIND_GRENADES),
        Gear(Equipment.BOLT_PISTOLS),
    ),
    orders=(Order.FIRE,),
)
MUSTER = Muster(
    title="The silent reactor",
    primary="Shut down the reactor.",
    squads=(SQUAD,),
    alien=AlienLineup(player="Referee"),
)


def start(group, holder=None, **settings):
    seats = {"red": holder}
    return log.start_battle(group, "crusade", MUSTER.title, begin(MUSTER), seats, **settings)


def play(battle, *commands, dice=()):
    """Play commands to their end, with these rolls first and the likely answer to the rest."""
    rolls = list(dice)

    def scripted(question):
        return rolls.pop(0) if rolls and isinstance(question, Roll) else None

    for command in commands:
        outcome = log.submit(battle, command, responders=[scripted, likely_answer])
        assert outcome.done, outcome
    return history.state_of(battle)


def tap(client, battle, command=None, *, version=None, htmx=True, **fields):
    battle.refresh_from_db()
    data = {"version": battle.version if version is None else version, **fields}
    if command is not None:
        data["command"] = encode(command)
    headers = {"HX-Request": "true"} if htmx else {}
    response = client.post(battle.get_absolute_url(), data, headers=headers)
    battle.refresh_from_db()
    return response
