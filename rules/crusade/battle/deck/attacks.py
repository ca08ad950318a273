"""The cards that roll dice against figures. With no firer, every hit comes from the side."""

from collections.abc import Sequence

from rules.crusade.arcs import Arc
from rules.crusade.battle import allowance, instructions, rolls
from rules.crusade.battle.aliens import bring_on, spare
from rules.crusade.battle.board.effects import in_blast
from rules.crusade.battle.board.positions import has_board, in_claw, in_corridor, marines
from rules.crusade.battle.checks import Act, enforce, figure_on_board
from rules.crusade.battle.deck.events import LureRolled, SelfDestructed
from rules.crusade.battle.deck.targeting import NoTargetError, name_figure
from rules.crusade.battle.events import Arrival, Faces, HazardRolled, Left, Share
from rules.crusade.battle.plans import armour, may_wound
from rules.crusade.battle.state import BattleState, Figure, Status
from rules.crusade.battle.wounds import hit, take_off
from rules.crusade.content.event_figures import LURED_AS
from rules.crusade.content.event_weapons import TRAP
from rules.crusade.dice import RED
from rules.crusade.event_cards import EventCard
from rules.crusade.lineup import ALIEN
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
    hit(act, marine, rolls.total(roll_hazard(act, card.label, (RED,), [marine])), Arc.SIDE, None)


def booby_trap(act: Act, card: EventCard) -> None:
    marine = name_figure(act, card, _privates(act.state))
    faces = roll_hazard(act, card.label, TRAP.dice, [marine], blasts=True)
    blast(act, marine, _beside(act, marine, max(rolls.values(faces))), faces)


def lure_of_chaos(act: Act, card: EventCard) -> None:
    if not spare(act.state, LURED_AS):
        raise NoTargetError
    marine = name_figure(act, card, _privates(act.state))
    goal = instructions.to_roll_face(LURING_FACE)
    hint = _("%(figure)s then turns to Chaos.") % {"figure": marine.label}
    (face,) = rolls.roll(act, "lure", ALIEN, card.label, (RED,), "events", goal=goal, hint=hint)
    lured = face.value == LURING_FACE
    act.emit(LureRolled(marine.id, face.value, lured))
    if lured:
        lure(act, marine)


def lure(act: Act, marine: Figure) -> None:
    take_off(act, marine, Status.LURED)
    bring_on(act, LURED_AS, Arrival.PLACED, square=marine.square, lured_from=marine.id)


def explode(act: Act, named: str) -> None:
    android = figure_on_board(act, named)
    enforce(act, allowance.against_exploding(act.state, android))
    act.emit(SelfDestructed(android.id, EventCard.SUICIDE_ANDROID))
    points = rolls.total(roll_hazard(act, EventCard.SUICIDE_ANDROID.label, (RED, RED), ()))
    for figure in _beside(act, android, points):
        hit(act, figure, points, Arc.SIDE, None)
    act.emit(Left(android.id, Status.KILLED))


def roll_hazard(
    act: Act, cause: str, dice: tuple[Die, ...], targets: Sequence[Figure], *, blasts: bool = False
) -> Faces:
    """Roll an attack that has no firer. The ``targets`` suffer its total, if they are known yet."""
    armours = [armour(act.state, target, Arc.SIDE) for target in targets]
    goal = _("Each figure hit is wounded if the total beats its armour.")
    if len(set(armours)) == 1:
        goal = instructions.to_wound(armours[0])
    notes = [*map(instructions.armour_of, targets, armours), *[instructions.highest_die()] * blasts]
    faces = rolls.roll(act, "hazard", ALIEN, cause, dice, "events", goal=goal, hint=" ".join(notes))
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
        if figure.id != centre.id and not figure.expendable and may_wound(state, points, figure)
    ]
    return in_blast(act, centre, figures) if points or state.board.blips else ()
