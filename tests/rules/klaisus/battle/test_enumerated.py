"""Every effect on an attack: the engine, given every face of every die, against the exact odds."""

from collections import Counter
from fractions import Fraction
from itertools import product
from math import prod
from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from rules.engine.questions import Answer, Count, Number, counted
from rules.engine.responders import app_dice, likely_answer
from rules.klaisus.armies import WeaponType
from rules.klaisus.attacks import Reroll
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle import events as ev
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.state import Activity, AttackKind, MoveKind
from rules.klaisus.battle.wielding import OF_ITS_ATTACKS
from rules.klaisus.effects.conditions import Facts, Party, keywords_of
from rules.klaisus.effects.effect import Effect, Named, Step, Trigger
from rules.klaisus.effects.kinds import Kind, Topic
from rules.klaisus.effects.planning import plan_target, plan_volley
from rules.klaisus.odds import exact_odds
from rules.klaisus.phases import Phase
from rules.klaisus.risks import risk_to_bearer
from rules.klaisus.volleys import Salvo, Target
from tests.rules.klaisus.battle.armed import ONE_TO_HIT, SIX_TO_HIT, SIX_TO_WOUND, only, ruled
from tests.rules.klaisus.battle.gifted import gifted
from tests.rules.klaisus.battle.ruler import HERE, alter, battle, east, ruin, stand, west
from tests.rules.klaisus.battle.table import squad

K, MELEE = Kind, {"kind": WeaponType.MELEE, "range": 0}
SURE = Effect(K.AUTO_HIT)
DOUBLE = {"damage": "2"}
OF_A_MOVE = (K.SHOOTS_AFTER_ADVANCE, K.SHOOTS_AFTER_FALL_BACK, K.COUNTS_AS_STATIONARY)
ATTACK_KINDS = [k for k in Kind if k.topic in (*OF_ITS_ATTACKS, Topic.DEFENCE) or k in OF_A_MOVE]


class Case(NamedTuple):
    """One model attacks two that have 2 wounds and no save. ``effect`` must change the outcome."""

    effect: Effect
    beside: tuple[Effect, ...] = ()
    weapon: dict = {}
    target: dict = {}
    cover: bool = False
    move: MoveKind | None = None
    scene: str = ""

    def __str__(self):
        return f"{self.effect.kind}{'-triggered' if self.effect.on else ''}"


CASES = [
    Case(Effect(K.ATTACKS_MODIFIER, "1"), (SURE,), MELEE),
    Case(Effect(K.EXTRA_ATTACKS, "D3"), (SURE,), MELEE),
    Case(Effect(K.MOST_ATTACKS, "2"), (SURE, Effect(K.EXTRA_ATTACKS, "D3")), MELEE),
    Case(Effect(K.HIT_ROLLS, "2"), weapon=MELEE),
    Case(Effect(K.HIT_ROLLS, "D3"), (SURE,), MELEE),
    Case(
        Effect(K.HIT_ROLLS, "D3"), (Effect(K.BEARER_WOUNDED, "1", ONE_TO_HIT), Effect(K.NO_DAMAGE))
    ),
    Case(Effect(K.SHOTS, "D3"), (SURE,)),
    Case(Effect(K.LEAST_SHOTS, "2"), (SURE,), {"shots": "D3"}),
    Case(Effect(K.FULL_SHOTS), (SURE,), {"shots": "D3"}),
    Case(Effect(K.BETTER_SHOTS), (SURE,), {"shots": "D3"}),
    Case(Effect(K.RAPID_FIRE_AT_FULL_RANGE), (SURE,), {"kind": WeaponType.RAPID_FIRE}),
    Case(Effect(K.ONCE_A_BATTLE), scene="again"),
    Case(Effect(K.BOTH_PROFILES), weapon={"profile_of": "Combi"}, scene="combi"),
    Case(only(K.ONLY_WHEN, moved=False), move=MoveKind.NORMAL),
    Case(Effect(K.NEEDS_NO_SIGHT), scene="hidden"),
    Case(Effect(K.PICKS_CHARACTERS), scene="screened"),
    Case(Effect(K.FIRES_IN_COMBAT), scene="engaged"),
    Case(Effect(K.FIRES_INTO_COMBAT), scene="friend-engaged"),
    Case(Effect(K.HIT_MODIFIER, "-1")),
    Case(SURE),
    *(Case(Effect(K.HIT_REROLL, r), (Effect(K.HIT_MODIFIER, "-1"),)) for r in list(Reroll)[1:]),
    Case(Effect(K.HITS_ON, "5")),
    Case(Effect(K.IGNORES_HIT_MODIFIERS), (Effect(K.HIT_MODIFIER, "-1"),)),
    Case(Effect(K.IGNORES_HIT_PENALTIES), (Effect(K.HIT_MODIFIER, "1"), Effect(K.TO_BE_HIT, "-1"))),
    Case(Effect(K.SIXES_HIT), (Effect(K.HIT_MODIFIER, "-4"),)),
    Case(Effect(K.NO_MOVE_PENALTY), weapon={"kind": WeaponType.HEAVY}, move=MoveKind.NORMAL),
    Case(Effect(K.NO_ADVANCE_PENALTY), move=MoveKind.ADVANCE),
    Case(Effect(K.OVERWATCH_HITS_ON, "5"), scene="overwatch"),
    Case(Effect(K.EXTRA_HITS, "2", SIX_TO_HIT), (Effect(K.HIT_MODIFIER, "1"),)),
    Case(Effect(K.EXTRA_HITS, "D3", replace(SIX_TO_HIT, unmodified=True))),
    Case(Effect(K.FURTHER_ATTACKS, "1", SIX_TO_HIT)),
    Case(Effect(K.AUTO_WOUND, on=SIX_TO_HIT)),
    Case(Effect(K.BEARER_SLAIN, on=ONE_TO_HIT), (Effect(K.HIT_MODIFIER, "-1"),), {"shots": "2"}),
    Case(
        Effect(K.BEARER_SLAIN, on=ONE_TO_HIT),
        (Effect(K.HIT_MODIFIER, "-4"), Effect(K.HIT_REROLL, Reroll.ONES)),
    ),
    Case(
        Effect(K.BEARER_WOUNDED, "1", ONE_TO_HIT),
        (Effect(K.FURTHER_ATTACKS, "1", SIX_TO_HIT), Effect(K.HIT_REROLL, Reroll.ONES)),
    ),
    Case(Effect(K.BEARER_WOUNDED_ONCE, "D3", ONE_TO_HIT), weapon={"shots": "2"}),
    Case(Effect(K.WOUND_MODIFIER, "1")),
    Case(Effect(K.MODEL_STRENGTH_MODIFIER, "1"), weapon={**MELEE, "strength": "User"}),
    Case(Effect(K.STRENGTH_MODIFIER, "-1")),
    Case(Effect(K.STRENGTH, "D6")),
    Case(Effect(K.WOUNDS_ON, "2"), (Effect(K.WOUND_MODIFIER, "-1"),)),
    Case(Effect(K.ALWAYS_WOUNDS_ON, "3"), (Effect(K.WOUND_MODIFIER, "-1"),)),
    Case(Effect(K.WOUND_REROLL, Reroll.FAILED)),
    Case(Effect(K.NO_DAMAGE), (Effect(K.MORTAL_WOUNDS, "1", SIX_TO_HIT),)),
    Case(Effect(K.MORTAL_WOUNDS, "D3", SIX_TO_WOUND), (SURE,), {"shots": "2"}),
    Case(
        Effect(K.GREATER_MORTAL_WOUNDS, "D3", SIX_TO_WOUND),
        (Effect(K.MORTAL_WOUNDS, "1", replace(SIX_TO_WOUND, face=5)),),
    ),
    Case(Effect(K.MORTAL_WOUNDS, "1", SIX_TO_HIT), weapon=DOUBLE),
    Case(Effect(K.MORTAL_WOUNDS_INSTEAD, "1", SIX_TO_WOUND), (SURE,), {"shots": "2", **DOUBLE}),
    Case(Effect(K.MORTAL_WOUNDS_INSTEAD, "D3", Trigger(step=Step.HIT, face=1))),
    Case(Effect(K.AP, "D3"), (SURE,), target={"save": 3}),
    Case(Effect(K.AP, "3", SIX_TO_WOUND), (SURE,), {"shots": "2"}, {"save": 3}),
    Case(Effect(K.AP_MODIFIER, "-1"), target={"save": 3}),
    Case(Effect(K.IGNORES_COVER), target={"save": 4}, cover=True),
    Case(Effect(K.IGNORES_INVULNERABLE), target={"invulnerable": 4}),
    Case(Effect(K.DAMAGE, "D3")),
    Case(Effect(K.DAMAGE, "2", SIX_TO_WOUND), (SURE,), {"shots": "2"}),
    Case(Effect(K.DAMAGE_MODIFIER, "1")),
    Case(Effect(K.BETTER_DAMAGE), (SURE,), {"damage": "D3"}),
    Case(Effect(K.LEAST_DAMAGE, "2"), weapon={"damage": "D3"}),
    Case(Effect(K.DAMAGE_CARRIES_OVER), (SURE,), {"damage": "D3"}, {"ignore_wounds": 5}),
    Case(Effect(K.TO_BE_HIT, "-1")),
    Case(Effect(K.TO_BE_WOUNDED, "-1")),
    Case(Effect(K.TOUGHNESS_MODIFIER, "1")),
    Case(Effect(K.SAVE_MODIFIER, "1"), target={"invulnerable": 5}),
    Case(Effect(K.ARMOUR_MODIFIER, "1"), target={"save": 5}),
    Case(Effect(K.COVER_MODIFIER, "1"), target={"save": 5}, cover=True),
    Case(Effect(K.SAVE_REROLL, Reroll.ONES), (SURE,), target={"save": 4}),
    Case(Effect(K.INVULNERABLE, "5")),
    Case(Effect(K.IGNORES_WOUNDS, "5"), (SURE,), DOUBLE),
    Case(Effect(K.IGNORES_MORTAL_WOUNDS, "4"), (Effect(K.MORTAL_WOUNDS, "1", SIX_TO_WOUND),)),
    Case(Effect(K.DAMAGE_REDUCED, "1"), weapon={"damage": "D3"}),
    Case(Effect(K.DAMAGE_HALVED), weapon={"damage": "D3"}),
    Case(Effect(K.SHOOTS_AFTER_ADVANCE), weapon={"kind": WeaponType.PISTOL}, move=MoveKind.ADVANCE),
    Case(Effect(K.SHOOTS_AFTER_FALL_BACK), move=MoveKind.FALL_BACK),
    Case(Effect(K.COUNTS_AS_STATIONARY), weapon={"kind": WeaponType.HEAVY}, move=MoveKind.ADVANCE),
]


class Scene:
    """The case's battle, with or without its effect."""

    def __init__(self, case, *, plain=False):
        self.case, effects = case, (*case.beside, *(() if plain else [case.effect]))
        self.defences = [e for e in effects if e.kind.topic is Topic.DEFENCE]
        own = [e for e in effects if e not in self.defences]
        self.weapons = [ruled(*own, **case.weapon)]
        if case.scene == "combi":
            self.weapons.append(replace(self.weapons[0], name="Other gun", ap=-1))
        self.attacker = squad(1, wounds=3, weapons=tuple(self.weapons))
        keywords = ("CHARACTER",) * (case.scene == "screened")
        profile = {"wounds": 2, "save": None, "weapons": (), **case.target}
        self.target = gifted(squad(2, keywords=keywords, **profile), *self.defences)
        self.melee = self.weapons[0].type is WeaponType.MELEE
        self.state, self.command = self._set_up()

    def _set_up(self):
        case, phase = self.case, Phase.FIGHT if self.melee else Phase.SHOOTING
        table = battle(phase, [self.attacker, squad(1)], [self.target, squad(1)])
        volleys = tuple(cmd.Volley(_key(weapon), "d1") for weapon in self.weapons)
        command = cmd.Shoot("a1", volleys=volleys, cover=case.cover)
        if self.melee:
            command = cmd.Fight("a1", volleys=volleys)
        if self.melee or case.scene.endswith("engaged"):
            alter(table, engaged=(("a2" if case.scene == "friend-engaged" else "a1", "d1"),))
        if case.scene in ("hidden", "screened"):
            walls = [ruin(east(1).x, blocks_sight=True)] if case.scene == "hidden" else []
            stand(table, walls, a1=HERE, a2=west(9), d1=[east(12), east(14)], d2=west(3))
        if case.scene == "overwatch":
            alter(table, light=True)
            command = cmd.Attack("a1", "d1", AttackKind.OVERWATCH)
        if case.scene == "again":
            table.play(command, "1")
        unit = replace(table.state.units["a1"], activity=Activity(move=case.move))
        return replace(table.state, units=table.state.units | {"a1": unit}), command

    def outcome(self, state):
        """The target's models slain, its wounds lost, and the bearer's."""
        wounds = [model.wounds for model in state.units["d1"].models]
        return wounds.count(0), 4 - sum(wounds), 3 - state.units["a1"].models[0].wounds

    def outcomes(self, answers=(), chance=Fraction(1)):
        """Every way through the command. Dice that differ only in their order are tried once."""
        run = KLAISUS.run(self.state, self.command, answers, [likely_answer])
        if not run.question:
            return Counter({self.outcome(run.state if run.done else self.state): chance})
        dice, found = run.question.dice, Counter()
        throws = product(*(die.faces for die in dice))
        ways = Counter(tuple(sorted(t)) if isinstance(run.question, Count) else t for t in throws)
        for faces, count in ways.items():
            share = chance * Fraction(count, prod(len(die.faces) for die in dice))
            found += self.outcomes((*run.answers, Answer(run.question.key, faces)), share)
        return found

    def salvos(self):
        """Worked out from the case alone, with no help from the battle."""
        (bearer,), (model,), move = self.attacker.models, self.target.models, self.case.move
        defences, found = [Named("", effect) for effect in self.defences], []
        for weapon in self.weapons if self.case.scene != "again" else ():
            facts = Facts(
                own=Party(model=bearer, moved=bool(move), advanced=move is MoveKind.ADVANCE),
                enemy=Party(keywords=keywords_of(self.target), size=2, model=model),
                weapon=weapon,
                overwatch=self.case.scene == "overwatch",
                both_profiles=self.case.scene == "combi",
                cover=self.case.cover,
            )
            volley = plan_volley(facts, (), defences).volley
            target = plan_target(model, facts, defences, volley).target
            found.append(Salvo(volley, (replace(target, count=2),)))
        return found


def _key(weapon):
    return f"{weapon.profile_of}/{weapon.name}" if weapon.profile_of else weapon.name


def test_every_kind_that_bears_on_an_attack_has_a_case():
    assert {case.effect.kind for case in CASES} == set(ATTACK_KINDS)


@pytest.mark.slow
@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_engine_gives_the_exact_odds(case):
    scene = Scene(case)
    outcomes, salvos = scene.outcomes(), scene.salvos()
    slain = Counter()
    for (models, _wounds, _own), chance in outcomes.items():
        slain[models] += chance
    wounds, own = (sum(key[n] * chance for key, chance in outcomes.items()) for n in (1, 2))
    assert (slain, wounds) == (exact_odds(salvos) if salvos else ({0: 1}, 0))
    bearer = Target.of(scene.attacker.models[0])
    assert own == pytest.approx(sum(risk_to_bearer(v, bearer).wounds for v, _targets in salvos))
    assert outcomes != Scene(case, plain=True).outcomes()


@pytest.mark.parametrize("case", [case for case in CASES if case.effect.on], ids=str)
def test_counting_the_dice_comes_to_the_same_as_reading_their_faces(case):
    scene = Scene(case._replace(weapon={**case.weapon, "shots": "4"}))
    for seed in range(25):
        read = KLAISUS.run(scene.state, scene.command, (), [app_dice(Random(seed)), likely_answer])
        assert KLAISUS.run(scene.state, scene.command, (), [_counter(read)]).state == read.state


def _counter(read):
    """Someone who rolls the same dice at a table, and gives only the figures asked for."""
    pools = [event for event in read.events if isinstance(event, ev.PoolRolled)]
    counts = (e.rolled for e in pools if 1 < e.rolled.need < 7)
    others = (answer.value for answer in read.answers if not answer.pool or not answer.pool.need)
    hit_faces = [face for e in pools if e.step is ev.Step.HIT for face in e.rolled.faces]
    unsorted = []

    def respond(question):
        if isinstance(question, Count):
            rolled = next(counts)
            unsorted[:] = rolled.faces
            return counted(rolled.successes)
        if not isinstance(question, Number):
            return next(others)
        if question.key.startswith("backfire"):
            worst = int(question.prompt.partition("show ")[2].partition("?")[0][-1])
            return (min(question.highest, sum(face <= worst for face in hit_faces)),)
        before = len(unsorted)
        unsorted[:] = [face for face in unsorted if face < int(question.key[-1])]
        return (before - len(unsorted),)

    return respond
