"""Finds what is wrong with a mission as it is drawn, with the squares concerned."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from rules.crusade.board.layout import Layout, door_edges, door_squares, layout_of
from rules.crusade.board.limits import Fault, goals_of, malformed
from rules.crusade.board.mission import Activate, Destroy, Goal, Hold, Mission, Retrieve, Tokens
from rules.crusade.board.paths import can_stand, rings
from rules.crusade.board.plan import Square
from rules.crusade.content.profiles import Profile
from rules.crusade.event_cards import EventCard
from rules.engine.words import gettext as _
from rules.engine.words import ngettext

SQUAD_SIZE = 5

Squares = frozenset[Square]


def faults(mission: Mission) -> list[Fault]:
    """Everything wrong with the map, the objectives and the tokens. Safe on any mission."""
    if found := malformed(mission):
        return found
    layout = layout_of(mission.plan, mission.plan.doors)
    deck = layout.floor - layout.claw_squares
    if not mission.name.strip():
        found.append(Fault(_("The mission has no name.")))
    if not deck:
        return [*found, Fault(_("The map has no floor. Draw a room or a corridor."))]
    squads = range(len(mission.blips))
    reaches = [_reach(layout, squad) for squad in squads]
    cut_off = frozenset().union(*(deck - reach for reach in reaches if reach & deck))
    for squad in squads:
        found += _claw(layout, squad, reaches[squad] & deck)
    found += _at(cut_off, _("Some of the floor cannot be reached from every docking claw."))
    found += _doors(layout)
    found += _boards(layout, deck)
    found += _entries(mission, deck, cut_off)
    for goal in goals_of(mission):
        found += _goal(mission, goal, deck, cut_off)
    found += _tokens(mission, layout, deck)
    return list(dict.fromkeys(found))


def _at(squares: Iterable[Square], text: str) -> list[Fault]:
    """The fault, if any square has it."""
    ordered = tuple(sorted(set(squares), key=lambda square: square[::-1]))
    return [Fault(text, ordered)] if ordered else []


def _flood(layout: Layout, starts: Collection[Square], blocked: Squares) -> Squares:
    return frozenset().union(*rings(layout, starts, blocked))


def _reach(layout: Layout, squad: int) -> Squares:
    claw = layout.claws[squad]
    return _flood(layout, claw, layout.claw_squares - claw)


def _claw(layout: Layout, squad: int, reach: Squares) -> Iterator[Fault]:
    claw, names = layout.claws[squad], {"number": squad + 1, "size": SQUAD_SIZE}
    if not claw:
        yield Fault(_("Squad %(number)d has no docking claw.") % names)
        return
    if len(claw) < SQUAD_SIZE:
        yield from _at(claw, _("Docking claw %(number)d needs at least %(size)d squares.") % names)
    if _flood(layout, [min(claw)], layout.floor - claw) != claw:
        yield from _at(claw, _("Docking claw %(number)d must be in one piece.") % names)
    if not reach:
        yield from _at(claw, _("Docking claw %(number)d does not lead into the ship.") % names)


def _doors(layout: Layout) -> Iterator[Fault]:
    walls = set(layout.plan.walls)
    used = Counter(edge for door in layout.plan.doors for edge in door_edges(door))
    stray: list[Square] = []
    walled: list[Square] = []
    doubled: list[Square] = []
    for door in layout.plan.doors:
        squares = door_squares(door)
        if not layout.floor.issuperset(squares):
            stray += (each for each in squares if min(each) >= 0)
        if not walls.isdisjoint(door_edges(door)):
            walled += layout.floor.intersection(squares)
        if any(used[edge] > 1 for edge in door_edges(door)):
            doubled += layout.floor.intersection(squares)
    yield from _at(stray, _("A door needs two squares of floor on each side."))
    yield from _at(walled, _("A wall runs across a door."))
    yield from _at(doubled, _("Two doors overlap."))


def _boards(layout: Layout, deck: Squares) -> Iterator[Fault]:
    covered: Counter[Square] = Counter()
    for number, area in enumerate(layout.plan.boards, 1):
        squares = [square for square in deck if square in area]
        covered.update(squares)
        if not squares:
            text = _("Board %(number)d has no floor, so it could never be scanned.")
            yield Fault(text % {"number": number}, ((area.x, area.y),))
    yield from _at(deck.difference(covered), _("Some of the floor lies outside every board."))
    yield from _at((each for each in covered if covered[each] > 1), _("Two boards overlap."))


def _entries(mission: Mission, deck: Squares, cut_off: Squares) -> Iterator[Fault]:
    entries = Counter(mission.plan.entries)
    if not entries and any(map(_tally, mission.reinforcements)):
        yield Fault(_("The reinforcements have no entry square to come on by."))
    yield from _at(set(entries) - deck, _("An entry square must be in a room or a corridor."))
    yield from _at(cut_off.intersection(entries), _("An entry square is cut off from the marines."))
    yield from _at(
        (each for each in entries if entries[each] > 1), _("An entry square is marked twice.")
    )


def _goal(mission: Mission, goal: Goal, deck: Squares, cut_off: Squares) -> Iterator[Fault]:
    squares: set[Square] = set()
    match goal:
        case Destroy():
            yield from _quarry(mission, goal)
        case Activate():
            squares = set(goal.squares)
            if not squares:
                yield Fault(_("An objective has no console to activate. Place one on the map."))
            elif not 1 <= goal.count <= len(squares):
                text = _("The number of consoles to activate must be from 1 to %(most)d.")
                yield from _at(squares, text % {"most": len(squares)})
            twice = (each for each in squares if goal.squares.count(each) > 1)
            yield from _at(twice, _("Two consoles share a square."))
        case Retrieve():
            squares = {goal.square}
        case Hold():
            squares = {square for square in deck if square in goal.area}
            if not squares:
                yield Fault(_("The area to hold has no floor."), ((goal.area.x, goal.area.y),))
            if not goal.turns:
                yield Fault(_("An area must be held for at least one turn."))
    yield from _at(squares - deck, _("An objective must be in a room or a corridor."))
    yield from _at(squares & cut_off, _("An objective is out of the marines' reach."))


def _quarry(mission: Mission, goal: Destroy) -> Iterator[Fault]:
    kinds = set(goal.kinds)
    if not goal.count or not kinds or not all(kind.race for kind in kinds):
        yield Fault(_("An objective to destroy must name at least one alien, and no marine."))
        return
    # Each Genestealer card brings one of the aliens that have no tokens.
    dealt = 0 if all(kind.may_be_blip for kind in kinds) else EventCard.GENESTEALER.copies
    for squads, blips in enumerate(mission.blips, 1):
        tally = _tally(blips + mission.reinforcements[squads - 1])
        if dealt + sum(tally[kind] for kind in kinds) < goal.count:
            text = ngettext(
                "Against %(squads)d squad, an objective asks for more kills than tokens allow.",
                "Against %(squads)d squads, an objective asks for more kills than tokens allow.",
                squads,
            )
            yield Fault(text % {"squads": squads})


def _tokens(mission: Mission, layout: Layout, deck: Squares) -> Iterator[Fault]:
    for lists, text in (
        (mission.blips, _("Too many blips (%(kind)s): the box has %(most)d.")),
        (mission.reinforcements, _("Too many reinforcements (%(kind)s): the box has %(most)d.")),
    ):
        for tokens in lists:
            for kind, count in _tally(tokens).items():
                if not (kind.race and kind.may_be_blip):
                    no_token = _("The box has no blip or reinforcement token for this: %(kind)s.")
                    yield Fault(no_token % {"kind": kind.label})
                elif count > kind.in_box:
                    yield Fault(text % {"kind": kind.label, "most": kind.in_box})
    if any(_tally(blips).total() > len(deck) for blips in mission.blips):
        yield Fault(_("There are more blips than squares to lay them on."))
    pools = mission.blips + mission.reinforcements
    large = [kind for tokens in pools for kind in _tally(tokens) if kind.size > 1]
    if large and not any(can_stand(layout, at, layout.claw_squares, big=True) for at in deck):
        no_room = _("%(kind)s has no room: it needs a clear space of 2 by 2 squares.")
        yield from (Fault(no_room % {"kind": kind.label}) for kind in large)


def _tally(tokens: Iterable[Tokens]) -> Counter[Profile]:
    return Counter(each.kind for each in tokens for _token in range(each.count))
