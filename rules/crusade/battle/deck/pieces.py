"""The cards that move figures, blips, tokens and doors."""

from rules.crusade.battle.aliens import spare
from rules.crusade.battle.board import blips, effects, positions, reinforcements
from rules.crusade.battle.board.commands import Token
from rules.crusade.battle.board.events import DoorSet, Placed
from rules.crusade.battle.board.squares import choose_square
from rules.crusade.battle.checks import Act
from rules.crusade.battle.deck.attacks import exposed
from rules.crusade.battle.deck.events import LeftToTable, Targeted
from rules.crusade.battle.deck.targeting import (
    NoTargetError,
    choose,
    name_figure,
    name_squad,
    pick,
    squads,
)
from rules.crusade.battle.state import BattleState, Figure
from rules.crusade.board.layout import board_of
from rules.crusade.board.paths import can_stand
from rules.crusade.board.plan import Edge
from rules.crusade.content.profiles import Profile
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
from rules.engine.questions import Option
from rules.engine.words import gettext as _

REDEPLOYED_BLIPS = 3
TASK_FORCE_TOKENS = 2
_DONE = "done"


def genestealer(act: Act, card: EventCard) -> None:
    state = act.state
    if state.light:
        act.emit(LeftToTable(card))
        return
    kinds = [kind for kind in ambushers(state) if _ambushed_by(state, kind)]
    options = [Option(kind.code, kind.label) for kind in kinds]
    named = choose(act, card, "kind", _("Which alien appears?"), options)
    kind = state.muster.available.profile(named)
    effects.place_beside(act, kind, name_figure(act, card, _ambushed_by(state, kind)))


def ambushers(state: BattleState) -> list[Profile]:
    """What the Genestealer card can bring on: the aliens with no token, and a figure to spare."""
    aliens = state.muster.available.aliens
    return [kind for kind in aliens if not kind.may_be_blip and spare(state, kind)]


def _ambushed_by(state: BattleState, kind: Profile) -> list[Figure]:
    """The marines beside whom there is room for it."""
    return [
        marine
        for marine in exposed(state)
        if marine.square is None or effects.places_beside(state, kind, marine)
    ]


def alien_teleporter(act: Act, card: EventCard) -> None:
    state = act.state
    if state.light:
        act.emit(LeftToTable(card))
        return
    aliens = state.on_board(ALIEN)

    def partners(alien: Figure) -> list[Figure]:
        return [each for each in aliens if each is not alien and _swappable(state, alien, each)]

    one = name_figure(act, card, [alien for alien in aliens if partners(alien)])
    prompt = _("With whom does %(figure)s change places?") % {"figure": one.label}
    options = [Option(each.id, each.label) for each in partners(one)]
    other = state.figures[choose(act, card, "partner", prompt, options)]
    act.emit(Targeted(card, ALIEN, other.id))
    effects.swap(act, one, other)


def _swappable(state: BattleState, one: Figure, other: Figure) -> bool:
    """Whether a large one among them fits where the other stands."""
    big, small = (one, other) if one.kind.size > 1 else (other, one)
    if big.kind.size == 1 or big.square is None or small.square is None:
        return True
    layout = positions.layout(state)
    taken = positions.taken(state, (big.id, small.id)) | layout.claw_squares | {big.square}
    return can_stand(layout, small.square, taken, big=True)


def re_deploy(act: Act, card: EventCard) -> None:
    state = act.state
    if state.muster.mission is None:
        act.emit(LeftToTable(card))
        return
    if not state.board.unlaid and not state.board.blips:
        raise NoTargetError
    boards = [index for index in state.board.scanned if positions.hidden_squares(state, index)]
    board = _name_board(act, card, boards, ALIEN)
    staying = list(state.board.blips)
    for _blip in range(REDEPLOYED_BLIPS):
        squares = positions.hidden_squares(act.state, board)
        named = _name_blip(act, card, staying) if squares else _DONE
        if named == _DONE:
            return
        prompt = _("Where does the blip go?")
        square = choose_square(act, f"{card}:square", ALIEN, prompt, squares, "events")
        if named in staying:
            staying.remove(named)
            act.emit(Placed(named, square))
        else:
            blips.lay(act, (Token(state.muster.available.profile(named), square),))


def _name_blip(act: Act, card: EventCard, staying: list[str]) -> str:
    board = act.state.board
    options = [
        Option(kind.code, kind.label, _("A new blip"))
        for kind in act.state.muster.available.profiles
        if kind in board.unlaid
    ]
    for blip in (board.blips[each] for each in staying):
        label = _("Blip %(number)d") % {"number": blip.number}
        options.append(Option(blip.id, label, blip.kind.label if blip.kind else ""))
    options.append(Option(_DONE, _("No more blips")))
    return choose(act, card, "blip", _("Which blip goes there next?"), options, secret=True)


def alien_task_force(act: Act, card: EventCard) -> None:
    if act.state.muster.mission is None:
        act.emit(LeftToTable(card))
    elif act.state.board.unused:
        reinforcements.draw_tokens(act, TASK_FORCE_TOKENS)
    else:
        raise NoTargetError


def master_controls(act: Act, card: EventCard) -> None:
    mission, open_doors = act.state.muster.mission, act.state.board.open_doors
    if mission is None:
        act.emit(LeftToTable(card))
        return
    doors = {_door_name(door): door for door in mission.plan.doors}
    options = [
        Option(
            name,
            _("Door at column %(column)d, row %(row)d") % {"column": door.x + 1, "row": door.y + 1},
            _("Shut it") if door in open_doors else _("Open it"),
        )
        for name, door in doors.items()
    ]
    for name in pick(act, card, "doors", _("Which doors open or shut?"), options):
        act.emit(DoorSet(doors[name], open=doors[name] not in open_doors))


def _door_name(door: Edge) -> str:
    return f"door:{door.x},{door.y},{int(door.upright)}"


def mothership_scan(act: Act, card: EventCard) -> None:
    state, mission = act.state, act.state.muster.mission
    if mission is None:
        if not state.light:
            name_squad(act, card, squads(state))
        act.emit(LeftToTable(card))
        return
    occupied = {board_of(mission.plan, blip.square) for blip in state.board.blips.values()}
    boards = [index for index in range(len(mission.plan.boards)) if index in occupied]
    if not boards:
        raise NoTargetError
    side = name_squad(act, card, squads(state))
    blips.reveal_board(act, _name_board(act, card, boards, side))


def _name_board(act: Act, card: EventCard, boards: list[int], player: str) -> int:
    options = [Option(str(each), _("Board %(number)d") % {"number": each + 1}) for each in boards]
    prompt = _("%(card)s: on which board?") % {"card": card.label}
    return int(choose(act, card, "board", prompt, options, player=player))
