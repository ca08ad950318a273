"""Blips creep up out of sight, and show themselves only to attack.

A blip's kind decides one thing: whether it comes out now. While it stays hidden, every kind
takes the same path.
"""

from collections.abc import Collection, Iterator

from rules.crusade.battle import aliens, allowance
from rules.crusade.battle.board import positions as at
from rules.crusade.battle.board import strides
from rules.crusade.battle.board.commands import MoveBlip
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.checks import allows
from rules.crusade.battle.state import Activity, Figure
from rules.crusade.board.plan import Square
from rules.crusade.content import BUILT_IN
from rules.crusade.content.profiles import Profile
from rules.crusade.lineup import ALIEN
from rules.crusade.opponent import defence
from rules.crusade.opponent.attacks import attacks, is_clear
from rules.crusade.opponent.chart import FAR
from rules.crusade.opponent.errands import Errand
from rules.crusade.opponent.routes import Route, barred_to, routes
from rules.crusade.opponent.survey import Survey

_WORTH_SHOWING = 1.5
"""The least attack for which a blip gives itself away."""
_LURKING = 3
"""No nearer than this while hidden: marines look all round as they move."""
_BEHIND_THEIR_BACKS = 0.5
"""The cost of a square that a marine would see by turning."""
_STIRRING = 0.1


def blip_moves(survey: Survey, blip: Blip) -> Iterator[MoveBlip]:
    """The blip's candidate moves, best first. None once it has moved this turn."""
    steps = strides.steps_left(survey.state, blip)
    if blip.steps or not steps:
        return
    errand = defence.errand_at(survey, blip.square)
    seen = survey.enemy_sight(survey.open_doors)
    found = routes(survey, blip.square, steps, blocked=barred_to(survey), dead_ends=seen)
    free = [
        route
        for place, route in found.items()
        if not route.steps or (place not in survey.standing and place not in survey.blips)
    ]
    hidden = free[:1]
    ways_out: list[Route] = []
    for route in free[1:]:
        (ways_out if _shows(survey, route, seen) else hidden).append(route)
    if sally := _best_way_out(survey, blip, ways_out, errand):
        yield MoveBlip(blip.id, sally.path)
    glimpsed = survey.enemy_sight(survey.open_doors, all_round=True)
    near_enough = _LURKING if errand.near_enough else 0

    def appeal(route: Route) -> float:
        return (
            errand.posts.get(route.place, 0.0)
            - errand.pull * max(near_enough, errand.steps.get(route.place, FAR))
            - _BEHIND_THEIR_BACKS * (route.place in glimpsed)
            - _STIRRING * bool(route.steps)
        )

    if (best := max(hidden, key=appeal)).steps:
        yield MoveBlip(blip.id, best.path)


def _shows(survey: Survey, route: Route, seen: Collection[Square]) -> bool:
    """Whether a marine would see it, be it through a door that it opens on the way."""
    if route.open_doors != survey.open_doors:
        seen = survey.enemy_sight(route.open_doors)
        return any(square in seen for square in route.path)
    return route.place in seen


def _best_way_out(
    survey: Survey, blip: Blip, ways_out: list[Route], errand: Errand
) -> Route | None:
    """The way into view after which its figure has the best attack, if that is good enough."""
    if blip.kind is None or not ways_out or not aliens.spare(survey.state, blip.kind):
        return None
    figure = _figure_under(blip, blip.kind)
    if not allows(allowance.against_moving(survey.state, figure)):
        return None
    move, blocked = allowance.squares(survey.state, figure), barred_to(survey)
    best, most = None, _WORTH_SHOWING
    for way in _quickest_routes(survey, ways_out):
        onward = routes(survey, way.place, max(0, move - way.steps), blocked=blocked)
        places = {
            place: route
            for place, route in onward.items()
            if place not in survey.standing and place not in survey.blips
        }
        post = max(errand.posts.get(place, 0.0) for place in places) / 2
        if post > most:
            best, most = way, post
        for attack in attacks(survey, figure, places):
            if attack.value > most and is_clear(survey, figure, attack):
                best, most = way, attack.value
    return best


def _quickest_routes(survey: Survey, ways: list[Route]) -> list[Route]:
    """The quickest way to a marine, and the quickest way into view."""
    nearest = min(ways, key=lambda way: way.steps + survey.range_of(way.place))
    return [nearest] if nearest is ways[0] else [nearest, ways[0]]


def _figure_under(blip: Blip, kind: Profile) -> Figure:
    """As it would come out: on the move, and on its blip's square.

    Mounted weapons are not chosen yet, so their bearer is weighed as the built-in aliens' leader.
    """
    if kind.mounts:
        kind = next(each for each in BUILT_IN.aliens if each.leader)
    elif at.is_big(kind):
        kind = kind.replace(size=1)
    return Figure(
        id=blip.id,
        side=ALIEN,
        kind=kind,
        number=0,
        weapons=(kind.gun,) if kind.gun else (),
        life=kind.life,
        square=blip.square,
        activity=Activity(hurried=True),
    )
