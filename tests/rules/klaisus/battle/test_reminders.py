"""When the sentences that are left to the table come up."""

import pytest
from msgspec.structs import replace

from rules.klaisus.battle import reminders
from rules.klaisus.battle.attack_reminders import concerning
from rules.klaisus.battle.commands import EndPhase
from rules.klaisus.battle.game import KLAISUS
from rules.klaisus.battle.state import AttackKind
from rules.klaisus.phases import Phase
from tests.rules.klaisus.battle.table import A, D, skirmish, squad

RITE = (
    "In your Movement phase, roll a D6. On a 1, this unit suffers a mortal wound. "
    "In addition, it is slain if it stands in water."
)


def reminded(text):
    return [replace(squad(), abilities=(replace(reminders.from_notes(text), name="Rite"),))]


def test_a_reminder_goes_on_to_the_end_of_its_subject():
    state = skirmish(Phase.MOVEMENT, reminded(RITE)).state
    assert [one.text for one in reminders.due(state)] == [RITE.partition(" In addition")[0]]
    on_attack = concerning(state, state.units["a1"], AttackKind.SHOOTING, attacked=True)
    assert [one.text for one in on_attack] == ["In addition, it is slain if it stands in water."]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("In your Movement phase, it sings.", False),
        ("Pendant votre phase de Mouvement, elle chante.", False),
        ("In the Movement phase, it sings.", True),
        ("In your opponent's Movement phase, it sings.", True),
        ("Enemy units stumble in their Movement phase.", True),
    ],
)
def test_a_reminder_for_its_own_turn_is_not_shown_in_the_others(text, shown):
    state = skirmish(Phase.MOVEMENT, defenders=reminded(text)).state
    assert bool(reminders.due(state)) is shown


@pytest.mark.parametrize(
    ("side", "text", "stop"),
    [
        ("attackers", "In the Morale phase, it howls.", (A, Phase.MORALE)),
        ("defenders", "In the Morale phase, it howls.", (D, Phase.MOVEMENT)),
        ("defenders", "At the start of each Morale phase, it howls.", (A, Phase.MORALE)),
        ("attackers", "It bites in the Fight phase.", (D, Phase.MOVEMENT)),
        ("attackers", "À la fin de la phase de Combat, elle fume.", (A, Phase.FIGHT)),
    ],
)
def test_an_empty_phase_stays_open_for_a_reminder_that_may_apply(side, text, stop):
    table = skirmish(Phase.CHARGE, **{side: reminded(text)})
    assert table.play(EndPhase()).moment[1:] == stop


def test_a_reminder_costs_a_half_answered_command_none_of_its_dice():
    def last_turn(defenders):
        return skirmish(Phase.MOVEMENT, None, defenders, rounds=None).until(Phase.CHARGE, D, 5)

    stored = last_turn(None).run(EndPhase(), "6").answers
    state = last_turn(reminded("In the Morale phase, it howls.")).state
    assert KLAISUS.run(state, EndPhase(), stored).state.round == 6
