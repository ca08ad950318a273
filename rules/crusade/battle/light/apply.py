"""What a loss leaves in the state, in the light mode."""

from msgspec.structs import replace

from rules.crusade.battle.changes import with_figures
from rules.crusade.battle.events import Left
from rules.crusade.battle.state import BattleState, Status, stand_in


def fall(state: BattleState, event: Left) -> BattleState:
    """A stand-in stays, and a dead figure of its kind keeps the kill: one set aside, if any is."""
    figure = state.figures[event.figure]
    dead = replace(figure, status=Status.KILLED, killer=event.killer, life=0, fell_with=figure.life)
    if not figure.stand_in:
        return with_figures(state, dead)
    kin = [each for each in state.figures.values() if each.kind is figure.kind]
    if aside := next((each for each in kin if each.status is Status.ASIDE), None):
        dead = replace(dead, id=aside.id, number=aside.number)
    else:
        dead = replace(dead, id=f"{figure.kind}/{len(kin)}")
    return with_figures(state, dead, stand_in(figure.kind, figure.place))
