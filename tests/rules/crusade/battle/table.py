"""A battle to play by script. Every question must be answered, and every answer asked for."""

from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.battle.commands import EndTurn, Reveal
from rules.crusade.battle.game import CRUSADE
from rules.crusade.battle.state import Status, begin
from rules.crusade.content import BUILT_IN
from rules.crusade.content.chapters import BLOOD_ANGELS
from rules.crusade.content.equipment import TARGETER, Gear
from rules.crusade.content.weapons import ASSAULT_CANNON, MISSILE_LAUNCHER, PLASMA_GUN
from rules.crusade.lineup import AlienLineup, Lineup, Muster, Trooper
from rules.crusade.options import Options
from rules.engine.declared import Declared

FRONT, SIDE, REAR = Arc
CANNON, MISSILE, PLASMA = ASSAULT_CANNON, MISSILE_LAUNCHER, PLASMA_GUN
SERGEANT, REX, BOR, CAL, HEAVY = (f"red:{slot}" for slot in range(5))
ORK, ORK_2, GRETCHIN, GRETCHIN_2 = "ork-1", "ork-2", "gretchin-1", "gretchin-2"
ANDROID, STEALER, DREADNOUGHT = "android-1", "genestealer-1", "dreadnought-1"
NOBODY = ()


def squad(
    key="red",
    *,
    rex="marine",
    skill=None,
    sergeant="sergeant-pistol-axe",
    sergeant_skill=None,
    heavy=CANNON,
    cards=(),
    targeter=None,
    orders=(),
):
    """Rex, in slot 1, is the marine who has the ``skill``."""

    def trooper(slot, name, kind, code=None, weapon=None):
        weapon = weapon or BUILT_IN.profile(kind).gun
        return Trooper(
            slot=slot,
            name=name,
            kind=BUILT_IN.profile(kind),
            weapon=weapon,
            skill=code and BUILT_IN.held_skill(code),
        )

    gear = [Gear(BUILT_IN.card(card)) for card in cards]
    if targeter:
        gear.append(Gear(TARGETER, BUILT_IN.weapon(targeter)))
    return Lineup(
        key=key,
        name=key.title(),
        player=key,
        chapter=BLOOD_ANGELS,
        troopers=(
            trooper(0, "Sergeant", sergeant, sergeant_skill),
            trooper(1, "Rex", rex, skill),
            trooper(2, "Bor", "marine"),
            trooper(3, "Cal", "marine"),
            trooper(4, "Heavy", "heavy-marine", weapon=heavy),
        ),
        equipment=tuple(gear),
        orders=tuple(BUILT_IN.order(order) for order in orders),
    )


def muster(*squads, **options):
    return Muster(
        title="Test",
        secondary="Kill the commander",
        squads=squads,
        alien=AlienLineup(player="alien"),
        options=Options(**options),
    )


class Table:
    def __init__(self, *aliens, rivals=(), options=None, **red):
        self.state = begin(muster(squad(**red), *rivals, **(options or {})))
        for kind in aliens:
            weapons = (CANNON, MISSILE) if kind == "dreadnought" else ()
            self.play(Reveal(BUILT_IN.profile(kind), weapons=weapons))

    def __getitem__(self, figure):
        return self.state.figures[figure]

    def dead(self):
        return {each.id for each in self.state.figures.values() if each.status is Status.KILLED}

    def run(self, command, *script, allowed=()):
        """Dice and picks are tuples; a choice or a number is given bare. Content is its code."""
        answers = list(script)
        self.asked = []

        def scripted(question):
            self.asked.append(question)
            if not answers:
                return None
            answer = answers.pop(0)
            parts = answer if isinstance(answer, tuple) else (answer,)
            return tuple(part.code if isinstance(part, Declared) else part for part in parts)

        outcome = CRUSADE.run(self.state, command, responders=[scripted], allowed=allowed)
        assert not answers, f"never asked for {answers}: {outcome.refusal}"
        return outcome

    def play(self, command, *script, allowed=()):
        outcome = self.run(command, *script, allowed=allowed)
        assert outcome.done, outcome.question or outcome.refusal
        self.state, self.events = outcome.state, outcome.events
        lines = (CRUSADE.narrate(self.state, event) for event in outcome.events)
        self.log = [line.text for line in lines if line]
        return self

    def only(self, kind):
        """The one event of this kind that the last command caused."""
        (event,) = (each for each in self.events if isinstance(each, kind))
        return event

    def question(self, command, *script):
        return self.run(command, *script).question

    def refused(self, command, *script):
        """The code of a refusal that the referee may allow."""
        refusal = self.run(command, *script).refusal
        assert refusal
        assert refusal.may_allow
        return refusal.code

    def impossible(self, command):
        refusal = self.run(command).refusal
        assert refusal
        assert not refusal.may_allow
        return refusal.code

    def end_turn(self, *, watching=()):
        """Leave only these figures on watch, as if the others had attacked."""
        self.play(EndTurn())
        figures = {
            each.id: replace(each, on_watch=each.on_watch and each.id in watching)
            for each in self.state.figures.values()
        }
        self.state = replace(self.state, figures=figures)
        return self

    def next_round(self, *, watching=()):
        return self.end_turn(watching=watching).end_turn(watching=watching)


def offered(question):
    return [option.value for option in question.options]
