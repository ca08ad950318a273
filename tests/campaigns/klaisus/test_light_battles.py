"""Seeded battles that mix marks, attacks, undo and switches, from their start to the records."""

from random import Random

import pytest
from django.urls import reverse

from campaigns.battles import history, log
from campaigns.chronicle.stats.klaisus import klaisus_tables
from campaigns.klaisus import missions
from rules.engine.responders import app_dice, likely_answer
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.game import KLAISUS, result
from rules.klaisus.battle.light.losses import line_of
from rules.klaisus.battle.light.marks import roll_off_is_due
from rules.klaisus.battle.state import AttackKind, MoveKind, Status
from rules.klaisus.missions import mission as rules_of
from rules.klaisus.muster import Scenario, Side
from rules.klaisus.phases import TURN, Phase
from tests.campaigns.battles import moon
from tests.campaigns.klaisus.table import set_up
from tests.rules.klaisus.battle.test_properties import anyone, legal

pytestmark = pytest.mark.slow


def true_mark(state, random):
    """Something that may have happened at the table. The app must take every one."""
    if state.phase not in TURN:
        return cmd.Deploy() if state.phase is Phase.DEPLOYMENT else cmd.TryAgain()
    marks = [cmd.EndPhase(), cmd.EndTurn()]
    units = [unit for unit in state.units.values() if unit.on_table]
    awake = [unit for unit in units if not (unit.sentry and state.quiet)]
    if units:
        victim = random.choice(units)
        marks += [cmd.MarkLosses(victim.id, losses(state, victim, random, least=1))] * 2
    if awake and (foes := state.on_table((unit := random.choice(awake)).side.other)):
        foe = random.choice(foes)
        for kind in AttackKind:
            said = losses(state, foe, random)
            lost, cover = random.choice([None, said.wounds]), random.random() < 0.5
            move = random.choice([None, MoveKind.NORMAL, MoveKind.ADVANCE])
            marks.append(cmd.Attack(unit.id, foe.id, kind, (), cover, move, lost, said.first))
    for unit in [u for u in awake if u.side is state.side and not u.activity.move][:1]:
        kind = random.choice([MoveKind.ADVANCE, MoveKind.FALL_BACK])
        marks.append(cmd.Move(unit.id, kind, rolled_at_table=True))
    if rules_of(state).cache_is_carried and not state.carrier and state.possible_carriers():
        marks.append(cmd.TakeCache(random.choice(state.possible_carriers()).living[0].id))
    marks += [cmd.RollOff()] * roll_off_is_due(state) + [cmd.RaiseAlarm()] * state.quiet
    return random.choice(marks)


def losses(state, unit, random, least=0):
    line = line_of(state, unit)
    most = min(4, sum(model.wounds for model in line))
    return cmd.Losses(random.randint(least, most), (random.choice(line).id,))


def assert_sound(state):
    models = [model for unit in state.units.values() for model in unit.models]
    assert all((model.wounds > 0) == (model.status is Status.ALIVE) for model in models)
    assert all(state.units[key].on_table for pair in state.engaged for key in pair)
    assert len({frozenset(pair) for pair in state.engaged}) == len(state.engaged)
    assert state.carrier is None or state.model(state.carrier).wounds


def play_out(battle, random, client):
    states = [history.state_of(battle)]
    while not (state := states[-1]).over:
        luck = random.random()
        if luck < 0.08 and len(states) > 1:
            log.undo(battle)
            states.pop()
        else:
            if luck > (0.93 if state.light else 0.8):
                command = cmd.SetMode(not state.light)
            elif state.light:
                command = true_mark(state, random)
            else:
                command = legal(state, random)
                refusal = KLAISUS.run(state, command, ()).refusal
                if refusal and not refusal.may_allow:
                    continue
            outcome = log.submit(battle, command, responders=anyone(random))
            if outcome.refusal and not state.light and not isinstance(command, cmd.SetMode):
                log.cancel(battle)  # The random player tries more than the rules allow.
                continue
            assert outcome.done, (command, outcome.refusal)
            assert KLAISUS.replay(state, outcome.events) == outcome.state
            states.append(outcome.state)
        assert history.state_of(battle) == states[-1]
        assert_sound(states[-1])
        if random.random() < 0.15:
            unit, target = (random.choice(list(state.units)) for _one in range(2))
            card = {"panel": "card", "kind": random.choice(list(AttackKind)), "target": target}
            chosen = random.choice([{}, {"unit": unit}, {"unit": unit, **card}])
            assert client.get(battle.get_absolute_url(), chosen).status_code == 200


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("scenario", Scenario)
def test_any_mix_of_marks_undo_and_switches_reaches_the_end(
    signed_in, group, player, scenario, seed
):
    battle = moon.start(group, player, scenario, reroll=True, light=True)
    play_out(battle, Random(seed), signed_in(player))
    assert result(history.state_of(battle)).attempts


def test_a_light_battle_is_replayed_counted_and_exported(signed_in, organiser, pair):
    client, mission = signed_in(organiser), set_up(pair)
    missions.start_battle(mission)
    battle, dice = mission.battle, app_dice(Random(1))
    moon.play(battle, cmd.Deploy(), cmd.EndPhase(), cmd.RaiseAlarm())
    log.submit(
        battle, cmd.Attack("s1", "a3", AttackKind.SHOOTING), responders=[dice, likely_answer]
    )
    moon.play(battle, cmd.MarkLosses("s1", cmd.Losses(3)), cmd.TakeCache("a3.1"), cmd.Escape())
    missions.record_result(mission, result(history.state_of(battle)))
    assert mission.result.winner is Side.ATTACKER

    assert "Sentries: shooting at" in client.get(reverse("battles:log", args=[battle.pk])).text
    assert client.get(reverse("replay:battle", args=[battle.pk])).status_code == 200
    assert b"attack-made" in client.get(reverse("archive:battle", args=[battle.pk])).getvalue()
    luck = klaisus_tables(pair.campaign)[-1]
    assert mission.player_name(Side.DEFENDER) in [row[0] for row in luck.rows]
