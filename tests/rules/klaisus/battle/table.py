"""Small armies, and a table on which a test plays with scripted dice."""

from msgspec.structs import replace

from rules.engine.questions import Answer, Place, Roll
from rules.engine.responders import likely_answer
from rules.klaisus.armies import Army, Model, Role, Unit, Weapon, WeaponType
from rules.klaisus.battle.commands import Deploy, EndPhase
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.opening import begin
from rules.klaisus.muster import Force, Muster, OwnRules, Scenario, Side
from rules.klaisus.phases import Phase
from tests.rules.klaisus.layouts import example_layout

A, D = Side.ATTACKER, Side.DEFENDER


def gun(name, kind, **more):
    return Weapon(**{"name": name, "type": kind, "range": 24, "strength": "4", **more})


RIFLE = gun("Rifle", WeaponType.RAPID_FIRE)
PISTOL = gun("Pistol", WeaponType.PISTOL)
GRENADE = gun("Grenade", WeaponType.GRENADE, shots="D6")
TROOPER = Model(
    name="Trooper",
    move=6,
    weapon_skill=3,
    ballistic_skill=3,
    strength=4,
    toughness=4,
    wounds=1,
    attacks="1",
    leadership=7,
    save=4,
    weapons=(RIFLE,),
)


def squad(count=3, *others, keywords=("INFANTRY",), level=5, **profile):
    models = (replace(TROOPER, count=count, **profile), *others)
    return Unit(name="Squad", power_level=level, role=Role.TROOPS, keywords=keywords, models=models)


def psyker(**profile):
    profile = {"wounds": 4, "casts": 2, "denials": 1, **profile}
    return squad(1, keywords=("INFANTRY", "CHARACTER", "PSYKER"), **profile)


def muster(scenario=Scenario.OWN, attackers=None, defenders=None, sentries=2, reroll=False, **own):
    guard = Army(name="Guard", units=tuple(defenders or [squad()]), sentries=squad(sentries))
    raid = Army(name="Raid", units=tuple(attackers or [squad()]))
    return Muster(
        scenario=scenario,
        own=OwnRules(**own) if scenario is Scenario.OWN else None,
        layout=example_layout(scenario),
        attacker=Force(player="Red", army=raid, reroll=reroll),
        defender=Force(player="Blue", army=guard),
    )


class Table:
    def __init__(self, *args, **kwargs):
        self.start = self.state = begin(muster(*args, **kwargs))
        self.log, self.asked = [], {}

    def run(self, command, dice="", allow=(), rest=None, **answers):
        """``answers`` go by the start of the question's key; the others get the likely one."""
        faces, self.asked = [int(face) for face in dice if face != " "], {}

        def respond(question):
            name = question.key.partition(":")[0].replace("-", "_")
            last = question.key.rpartition(":")[2]
            name = last if last in ("spend", "buy") else name
            self.asked[name] = question
            if isinstance(question, Place):
                return None
            if name in answers:
                return answers[name] if isinstance(answers[name], tuple) else (answers[name],)
            if isinstance(question, Roll):
                assert rest or len(faces) >= len(question.dice), f"No dice for {question.key}"
                return tuple(faces.pop(0) if faces else rest for _die in question.dice)
            return likely_answer(question)

        outcome = KLAISUS.run(self.state, command, (), [respond], allow)
        while isinstance(question := outcome.question, Place):
            given = (*outcome.answers, Answer(question.key, answers.get("place", question.likely)))
            outcome = KLAISUS.run(self.state, command, given, [respond], allow)
        assert not faces, f"Dice left over: {faces} {outcome.refusal}"
        return outcome

    def play(self, command, *args, **kwargs):
        outcome = self.run(command, *args, **kwargs)
        assert outcome.done, outcome.refusal
        self.state = outcome.state
        self.log.append((command, outcome.answers, outcome.events))
        return self

    def refusal(self, command, **answers):
        return self.run(command, **answers).refusal.code

    def until(self, phase, side=A, round=None, rest=3, **answers):
        """End phase after phase, with every die showing ``rest``."""
        if self.state.phase is Phase.DEPLOYMENT:
            self.play(Deploy(), rest=rest, **answers)
        while self.state.phase not in (Phase.OVER, Phase.INTERLUDE) and not (
            self.moment[1:] == (side, phase) and round in (None, self.state.round)
        ):
            self.play(EndPhase(), rest=rest, allow=["must-fight"], **answers)
        return self

    @property
    def moment(self):
        return self.state.round, self.state.side, self.state.phase

    def wounds(self, unit):
        return [model.wounds for model in self.state.units[unit].models]

    def pool(self, name):
        return len(self.asked[name].dice), self.asked[name].need

    def last(self, kind):
        return [e for _c, _a, events in self.log for e in events if isinstance(e, kind)][-1]


def skirmish(phase, attackers=None, defenders=None, **more):
    return Table(Scenario.OWN, attackers, defenders, **more).until(phase)
