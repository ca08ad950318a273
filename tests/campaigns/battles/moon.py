"""A Klaisus battle between the sample armies, and ways to bring it to a given moment."""

from msgspec.structs import replace

from campaigns.battles import history, log
from rules.engine.questions import Roll
from rules.engine.responders import likely_answer
from rules.klaisus.battle.commands import Deploy, EndPhase
from rules.klaisus.battle.opening import begin
from rules.klaisus.missions import title
from rules.klaisus.muster import Force, Muster, Scenario
from rules.klaisus.samples import sample_armies
from tests.rules.klaisus.layouts import example_layout

CASTELLAN, SEER, DAWN, DUSK, BREACHERS, LANCES = (f"a{place}" for place in range(1, 7))
QUEEN, WITCH, FURNACE, CINDER, SCAVENGERS, LEAPERS, BRUTES = (f"d{place}" for place in range(1, 8))


def start(group, holder=None, scenario=Scenario.HOLD_FAST, reroll=False, light=False, **settings):
    wardens, reavers = sample_armies()
    muster = Muster(
        scenario=scenario,
        layout=example_layout(scenario),
        attacker=Force(player="Ana <b>", army=wardens, reroll=reroll),
        defender=Force(player="Bruno", army=reavers),
    )
    seats = {"attacker": holder}
    state = begin(muster, light=light)
    return log.start_battle(group, "klaisus", title(muster), state, seats, **settings)


def every_die(face):
    def roll(question):
        if isinstance(question, Roll):
            return tuple(die.faces[face - 1] for die in question.dice)
        return None

    return roll


def play(battle, *commands, face=4):
    for command in commands:
        outcome = log.submit(battle, command, responders=[every_die(face), likely_answer])
        assert outcome.done, outcome
    return history.state_of(battle)


def reach(battle, side, phase):
    state = history.state_of(battle)
    if not state.round:
        state = play(battle, Deploy())
    while (state.side, state.phase) != (side, phase):
        state = play(battle, EndPhase())
    return state


def on_map(group, holder, scenario, attackers=None, defenders=None, sentries=10, **layout):
    """On the on-screen table, with only the units named, and any changes to the default map."""
    wardens, reavers = sample_armies()
    (guard,) = reavers.sentries.models[-1:]
    watch = replace(reavers.sentries, models=(replace(guard, count=sentries),))
    muster = Muster(
        scenario=scenario,
        layout=replace(example_layout(scenario), **layout),
        attacker=Force(player="Ana <b>", army=_only(wardens, attackers)),
        defender=Force(player="Bruno", army=replace(_only(reavers, defenders), sentries=watch)),
        on_map=True,
    )
    return log.start_battle(group, "klaisus", title(muster), begin(muster), {"attacker": holder})


def _only(army, keys):
    units = tuple(army.units[int(key[1:]) - 1] for key in keys) if keys else army.units
    return replace(army, units=units)
