"""A small battle to play with, and ways to drive it."""

from campaigns.battles import history, log
from campaigns.battles.records import encode
from rules.crusade.battle.state import begin
from rules.crusade.content.chapters import BLOOD_ANGELS
from rules.crusade.content.equipment import BLIND_GRENADES, BOLT_PISTOLS, MELTA_BOMB, Gear
from rules.crusade.content.orders import FIRE
from rules.crusade.content.profiles import HEAVY_MARINE, MARINE, SERGEANT_PISTOL_AXE
from rules.crusade.content.skills import COUNTER_ATTACK, HeldSkill
from rules.crusade.content.weapons import BOLT_PISTOL, BOLTER, MISSILE_LAUNCHER
from rules.crusade.lineup import AlienLineup, Lineup, Muster, Trooper
from rules.engine.questions import Roll
from rules.engine.responders import likely_answer

SERGEANT, REX, OTHO, GUNNER, VETERAN = (f"red:{slot}" for slot in range(5))

SQUAD = Lineup(
    key="red",
    name="Crimson Talons",
    player="Player",
    chapter=BLOOD_ANGELS,
    troopers=(
        Trooper(slot=0, name="Varro", kind=SERGEANT_PISTOL_AXE, weapon=BOLT_PISTOL),
        Trooper(slot=1, name="Brother <Rex>", kind=MARINE, weapon=BOLTER),
        Trooper(slot=2, name="Otho", kind=MARINE, weapon=BOLTER),
        Trooper(slot=3, name="Castor", kind=HEAVY_MARINE, weapon=MISSILE_LAUNCHER),
        Trooper(
            slot=4,
            name="Lucan",
            kind=MARINE,
            weapon=BOLTER,
            skill=HeldSkill(COUNTER_ATTACK),
        ),
    ),
    equipment=(
        Gear(MELTA_BOMB),
        Gear(BLIND_GRENADES),
        Gear(BOLT_PISTOLS),
    ),
    orders=(FIRE,),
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
