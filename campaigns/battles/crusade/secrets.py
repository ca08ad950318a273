"""What Space Crusade hides, and whose each command is."""

from campaigns.battles.crusade.board.corrections import BOARD_CORRECTIONS
from campaigns.battles.crusade.corrections import CORRECTIONS
from campaigns.battles.games import Secrets
from rules.crusade.battle import commands as cmd
from rules.crusade.battle.awaiting import awaited
from rules.crusade.battle.board.commands import LookAtBlips, OpenDoor, StandDown, Turn
from rules.crusade.battle.deck.commands import DeckCommand
from rules.crusade.battle.secrets import seen_by
from rules.crusade.battle.state import BattleState
from rules.crusade.lineup import ALIEN


def kept(state: BattleState) -> bool:
    return state.muster.mission is not None or bool(state.deck.held)


def owner(state: BattleState, command: cmd.Command) -> str | None:
    """The side that a command belongs to: the alien's, unless it is plainly the marines'."""
    marked = cmd.LightCommand | cmd.Dock | cmd.ClaimObjective
    if isinstance(command, cmd.SetMode) or (state.light and isinstance(command, marked)):
        return None
    if awaited(state) == ALIEN:
        return ALIEN
    match command:
        case cmd.PlayOrder() | LookAtBlips():
            return state.turn
        case cmd.Move() | cmd.Fire() | cmd.Fight() | cmd.Dock() | Turn() | StandDown():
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
    keeper=ALIEN,
    kept=kept,
    seen_by=seen_by,
    sides=lambda state: state.sides,
    turn=lambda state: (state.round, awaited(state) or ""),
    owner=owner,
    keeper_only=lambda command: isinstance(command, DeckCommand),
    panels=frozenset({"rulings", "secrets", *CORRECTIONS, *BOARD_CORRECTIONS}),
    revealing_panels=frozenset({"reveal"}),
    open_turn=lambda state: state.light,
)
