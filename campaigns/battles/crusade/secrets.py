"""What Space Crusade hides, and whose each command is."""

from msgspec.structs import replace

from campaigns.battles.games import Secrets
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.board.commands import LookAtBlips, OpenDoor, Turn
from rules.crusade.battle.board.overview import scan_due
from rules.crusade.battle.secrets import seen_by
from rules.crusade.battle.state import BattleState
from rules.crusade.lineup import ALIEN


def kept(state: BattleState) -> bool:
    return state.muster.mission is not None or bool(state.deck.held)


def view(state: BattleState, sides: frozenset[str]) -> BattleState:
    """Equipment stays in view, because it changes the odds and the questions."""
    state = seen_by(state, sides)
    if sides.issuperset(state.squads):
        return state
    squads = {
        key: squad if key in sides else replace(squad, orders=())
        for key, squad in state.squads.items()
    }
    return replace(state, squads=squads)


def turn(state: BattleState) -> tuple[int, str]:
    if state.over:
        return state.round, ""
    scan = scan_due(state)
    return state.round, ALIEN if scan and scan.ready else state.turn


def owner(state: BattleState, command: cmd.Command) -> str | None:
    """Whatever is not plainly the marines' is the alien player's, corrections included."""
    if turn(state)[1] == ALIEN:
        return ALIEN
    match command:
        case cmd.PlayOrder() | LookAtBlips():
            return state.turn
        case cmd.Move() | cmd.Fire() | cmd.Fight() | cmd.Dock() | Turn():
            return _owner_of(state, command.figure)
        case OpenDoor():
            return _owner_of(state, command.piece)
        case cmd.Reveal():
            return ALIEN if state.muster.mission else None
        case cmd.UseEquipment() | cmd.EndTurn() | cmd.ClaimObjective() | cmd.EndMission():
            return None
        case _:
            return ALIEN


def _owner_of(state: BattleState, piece: str) -> str | None:
    figure = state.figures.get(piece)
    return None if figure and not figure.alien else ALIEN


SECRETS: Secrets[BattleState, cmd.Command] = Secrets(
    keeper=ALIEN, kept=kept, seen_by=view, sides=lambda state: state.sides, turn=turn, owner=owner
)
