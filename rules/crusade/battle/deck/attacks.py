"""The cards that roll dice against figures. With no firer, every hit comes from the side."""

from collections.abc import Sequence

from rules.crusade.battle import allowance, rolls
from rules.crusade.battle.aliens import bring_on, spare
from rules.crusade.battle.board.effects import in_blast
from rules.crusade.battle.board.positions import has_board, in_claw, in_corridor, marines
from rules.crusade.battle.checks import Act, enforce, figure_on_board
from rules.crusade.battle.deck.events import LureRolled, SelfDestructed
from rules.crusade.battle.deck.targeting import NoTargetError, name_figure
from rules.crusade.battle.events import Arrival, Faces, HazardRolled, Left, Share
from rules.crusade.battle.plans import may_wound
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.battle.wounds import hit
from rules.crusade.dice import RED
from rules.crusade.event_cards import EventCard
from rules.crusade.facing import Arc
from rules.crusade.lineup import ALIEN
from rules.crusade.profiles import Kind, Weapon
from rules.engine.dice import Die
from rules.engine.words import gettext as _

LURING_FACE = 3


def exposed(state: BattleState) -> list[Figure]:
    """The marines whom a card can reach: a docking claw shelters the others."""
    return [marine for marine in marines(state) if not in_claw(state, marine)]


def auto_defence(act: Act, card: EventCard) -> None:
    state = act.state
    if not has_board(state):
        marine = name_figure(act, card, marines(state), _("No marine stands in a corridor"))
    else:
        in_corridors = [each for each in marines(state) if in_corridor(state, each)]
        marine = name_figure(act, card, in_corridors)
    hit(act, marine, rolls.total(roll_hazard(act, (RED,))), Arc.SIDE, None)


def booby_trap(act: Act, card: EventCard) -> None:
    marine = name_figure(act, card, _privates(act.state))
    faces = roll_hazard(act, Weapon.MISSILE_LAUNCHER.dice)
    blast(act, marine, _beside(act, marine, max(rolls.values(faces))), faces)


def lure_of_chaos(act: Act, card: EventCard) -> None:
    if not spare(act.state, Kind.CHAOS_MARINE):
        raise NoTargetError
    marine = name_figure(act, card, _privates(act.state))
    prompt = _("%(figure)s turns to Chaos on a 3.") % {"figure": marine.label}
    (face,) = rolls.roll(act, "lure", ALIEN, prompt, (RED,), "events")
    lured = face.value == LURING_FACE
    act.emit(LureRolled(marine.id, face.value, lured))
    if lured:
        lure(act, marine)


def lure(act: Act, marine: Figure) -> None:
    act.emit(Left(marine.id, Status.LURED))
    bring_on(act, Kind.CHAOS_MARINE, Arrival.PLACED, square=marine.square, lured_from=marine.id)


def explode(act: Act, named: str) -> None:
    android = figure_on_board(act, named)
    enforce(act, allowance.against_exploding(act.state, android))
    act.emit(SelfDestructed(android.id, EventCard.SUICIDE_ANDROID))
    points = rolls.total(roll_hazard(act, (RED, RED)))
    for figure in _beside(act, android, points):
        hit(act, figure, points, Arc.SIDE, None)
    act.emit(Left(android.id, Status.KILLED))


def roll_hazard(act: Act, dice: tuple[Die, ...]) -> Faces:
    faces = rolls.roll(act, "hazard", ALIEN, _("Roll for the attack."), dice, "events")
    act.emit(HazardRolled(faces))
    return faces


def blast(act: Act, target: Figure, beside: Sequence[Figure], faces: Faces) -> None:
    hit(act, target, rolls.total(faces), Arc.SIDE, None)
    for figure in beside:
        hit(act, figure, max(rolls.values(faces)), Arc.SIDE, None, Share.BLAST)


def _privates(state: BattleState) -> list[Figure]:
    return [marine for marine in exposed(state) if not marine.commander]


def _beside(act: Act, centre: Figure, points: int) -> Sequence[Figure]:
    """Its neighbours that so many points could wound, and the blips that they turn over."""
    state = act.state
    figures = [
        figure
        for figure in state.on_board()
        if figure.id != centre.id and may_wound(state, points, figure)
    ]
    return in_blast(act, centre, figures) if points or state.board.blips else ()
