"""The attack card's figures are those of full refereeing."""

from itertools import product

import pytest
from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.battle import overview, plans
from rules.crusade.battle.commands import Fight, Fire
from rules.crusade.battle.light.forecast import forecast
from rules.crusade.content import BUILT_IN, equipment
from rules.crusade.content.equipment import MELTA_BOMB
from rules.crusade.content.weapons import BOLTER
from rules.crusade.lineup import ALIEN
from tests.rules.crusade.battle.light.table import LIGHT
from tests.rules.crusade.battle.table import BOR, MISSILE, PLASMA, REX, Table

SQUADS = [
    {"skill": "xenos-hunter:ork", "sergeant_skill": "cautious", "targeter": "bolter"},
    {"skill": "calm", "sergeant_skill": "counter-attack", "heavy": MISSILE},
    {"skill": "lightning-reflexes", "rex": "terminator", "heavy": PLASMA},
    {"sergeant": "terminator-sergeant", "cards": ["force-field", "bolt-pistols", "melta-bomb"]},
]


def attacks(state):
    """Each attack between a marine and an alien, with each tick."""
    marines = [each for each in state.on_board("red") if each.number in (0, 1, 4)]
    for pair, arc in product(product(marines, state.on_board(ALIEN)), Arc):
        for attacker, target in (pair, pair[::-1]):
            yield Fight(attacker.id, target.id, arc)
            if not attacker.alien and state.squads["red"].holds(MELTA_BOMB):
                yield Fight(attacker.id, target.id, arc, card=equipment.MELTA_BOMB)
            for weapon in plans.weapons_of(state, attacker):
                shot = Fire(attacker.id, target.id, arc, aimed=False, weapon=weapon)
                yield from (shot, replace(shot, aimed=True), replace(shot, snap=True))
                if attacker.id == REX and overview.partners(state, attacker, BOLTER):
                    yield replace(shot, partners=(BOR,))


@pytest.mark.slow
@pytest.mark.parametrize("squad", SQUADS)
def test_each_weapon_skill_arc_and_tick_has_the_odds_of_full_refereeing(squad):
    table = Table(*map(str, BUILT_IN.aliens), **squad)
    full, light = table.state, table.play(LIGHT).state
    kinds = {alien.id: alien.kind.code for alien in full.on_board(ALIEN)}
    declared = list(attacks(full))
    assert len(declared) > 400
    for attack in declared:
        figure, target = (kinds.get(each, each) for each in (attack.figure, attack.target))
        card = forecast(light, replace(attack, figure=figure, target=target))
        assert card.odds == overview.odds(full, attack), attack
        assert any(lost.defender for lost in card.outcomes) == bool(card.odds.target_wounded)
