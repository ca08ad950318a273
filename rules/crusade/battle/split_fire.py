"""Shots that the firer may share out: a shared total's points, and rapid fire's dice.

Giving up a wound on the declared target is legal but rare, so that question has the topic of a
re-roll: whoever lets the app play his re-rolls is not stopped by it.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.crusade.arcs import Arc
from rules.crusade.battle import rolls
from rules.crusade.battle.allowance import against_targeting
from rules.crusade.battle.checks import Act, allows
from rules.crusade.battle.events import Face, Faces, Share
from rules.crusade.battle.geometry import arc_that_matters, figure_options, geometry
from rules.crusade.battle.plans import armour, may_wound
from rules.crusade.battle.state import Figure
from rules.crusade.battle.volley import Rolled, Volley
from rules.crusade.battle.wounds import hit
from rules.crusade.shots import Shot
from rules.engine.questions import Choice, Number, Option, Topic
from rules.engine.words import gettext as _
from rules.engine.words import ngettext

NOBODY = "nobody"


def other_targets(act: Act, firer: Figure, points: int, but: Sequence[Figure]) -> Sequence[Figure]:
    """The enemies that the firer could turn so many points on, to some effect."""
    return geometry(act).targets(firer, _woundable(act, firer, points, but))


def may_spill(act: Act, firer: Figure, points: int, first: Figure) -> bool:
    """Whether so many points could reach another enemy, even one hidden by the first."""
    return bool(geometry(act).targets_past(firer, _woundable(act, firer, points, [first]), first))


def _woundable(act: Act, firer: Figure, points: int, but: Sequence[Figure]) -> Sequence[Figure]:
    state, taken = act.state, {figure.id for figure in but if not figure.several}
    return [
        figure
        for figure in state.on_board()
        if figure.id not in taken
        and figure.is_enemy_of(firer)
        and allows(against_targeting(state, firer, figure))
        and may_wound(state, points, figure)
    ]


def share_out(act: Act, firer: Figure, first: Figure, shot: Shot, faces: Faces) -> list[Figure]:
    """Share out the total, and return those who were shot at."""
    left = rolls.total(faces)
    others = other_targets(act, firer, left, [first])
    if not may_spill(act, firer, left, first):
        hit(act, first, left, shot.arc, firer, faces=faces)
        return [first]
    question = replace(
        _who_next(firer, left, faces, [first, *others]),
        likely=first.id,
        topic=Topic.REROLL if shot.loss(left) else Topic.DECISION,
    )
    served: list[Figure] = []
    while (answer := act.choose(question)) != NOBODY:
        target = act.state.figures[answer]
        declared = target.id == first.id and all(each.id != first.id for each in served)
        served.append(target)
        arc = shot.arc if declared else _arc_for_armour(act, target, firer)
        left -= _give_share(act, firer, target, arc, left, served)
        remaining = other_targets(act, firer, left, served)
        question = _who_next(firer, left, faces, remaining, may_stop=True)
    return served if any(each.id == first.id for each in served) else [first, *served]


def _who_next(
    firer: Figure, left: int, faces: Faces, figures: Sequence[Figure], *, may_stop: bool = False
) -> Choice:
    prompt = ngettext(
        "%(points)d point to share out. Who is hit?",
        "%(points)d points to share out. Who is hit?",
        left,
    )
    return Choice(
        key="cannon-target",
        player=firer.side,
        prompt=prompt % {"points": left},
        hint=_("Any figure that the firer sees, even one that a kill has just exposed."),
        rule="assault-cannon",
        table=rolls.shown(faces),
        options=figure_options(figures) + (Option(NOBODY, _("Nobody else")),) * may_stop,
        likely=NOBODY,
    )


def _arc_for_armour(act: Act, target: Figure, firer: Figure) -> Arc | None:
    return arc_that_matters(act, target, firer, lambda arc: armour(act.state, target, arc))


def _give_share(
    act: Act, firer: Figure, target: Figure, arc: Arc | None, left: int, served: Sequence[Figure]
) -> int:
    """Hit one target, and return the points spent: none, if they cannot beat its armour."""
    against = armour(act.state, target, arc)
    share = min(left, against + target.life)
    if share > against + 1 and other_targets(act, firer, left - against - 1, served):
        question = Number(
            key=f"cannon-share:{target.id}",
            player=firer.side,
            prompt=_("How many points does %(figure)s take?") % {"figure": target.label},
            hint=_("Its armour is %(armour)d.") % {"armour": against},
            rule="assault-cannon",
            lowest=against + 1,
            highest=share,
            likely=share,
        )
        share = act.number(question)
    hit(act, target, share, arc, firer, Share.CANNON)
    return share if share > against else 0


def rapid_fire(act: Act, volley: Volley, first: Figure, shot: Shot, rolled: Rolled) -> list[Figure]:
    """Keep the sum or move one die to another figure, and return those who were shot at."""
    firer, faces = volley.firer, rolled.faces
    second = _second_target(act, firer, first, shot, faces)
    if second is None:
        hit(act, first, rolls.total(faces), shot.arc, firer, faces=faces)
        return [first]
    index = _die_to_move(act, firer, second, shot, faces)
    moved, kept = faces[index], faces[:index] + faces[index + 1 :]

    def plan(arc: Arc | None) -> Shot:
        whole = replace(volley, target=second).plan(act.state, arc)
        forced = (
            whole.forced_reroll and not rolled.forced and rolls.lowest_forced_total((moved,)) == 0
        )
        return replace(whole, dice=(moved.die,), rerolls=0, forced_reroll=forced, arc=None)

    def outcome(arc: Arc | None) -> object:
        lost = min(plan(arc).loss(moved.value), second.life)
        return lost, lost > 0 and plan(arc).forced_reroll

    arc = arc_that_matters(act, second, firer, outcome)
    if plan(arc).forced_reroll and plan(arc).loss(moved.value):
        (moved,) = rolls.offer_forced_reroll(act, firer, second, plan(arc), (moved,)) or (moved,)
    share = Share.ONE_DIE if len(kept) == 1 else Share.TOTAL
    hit(act, first, rolls.total(kept), shot.arc, firer, share, kept)
    hit(act, second, moved.value, arc, firer, Share.ONE_DIE, (moved,))
    return [first, second]


def _second_target(
    act: Act, firer: Figure, first: Figure, shot: Shot, faces: Faces
) -> Figure | None:
    best = max(rolls.values(faces))
    others = other_targets(act, firer, best, [first])
    costs_nothing = any(
        _spared(shot, faces, face) and may_wound(act.state, face.value, other)
        for face in faces
        for other in others
    )
    question = Choice(
        key="rapid-fire",
        player=firer.side,
        prompt=_("Rapid fire: give one die to another figure in sight?"),
        hint=rolls.armour_hint(shot),
        rule="rapid-fire",
        table=rolls.shown(faces),
        options=(
            Option(NOBODY, _("No, all the dice on %(figure)s") % {"figure": first.label}),
            *(Option(each.id, each.label, _caveat(act, best, each)) for each in others),
        ),
        likely=NOBODY,
        topic=Topic.DECISION if costs_nothing else Topic.REROLL,
    )
    return act.state.figures.get(act.choose(question))


def _caveat(act: Act, points: int, figure: Figure) -> str:
    return "" if points > armour(act.state, figure) else _("Wounded only from the rear.")


def _spared(shot: Shot, faces: Faces, face: Face) -> bool:
    """Whether the first target is wounded, or not, just the same without this die."""
    points = rolls.total(faces)
    return bool(shot.loss(points)) == bool(shot.loss(points - face.value))


def _die_to_move(act: Act, firer: Figure, second: Figure, shot: Shot, faces: Faces) -> int:
    useful = [
        index
        for index, face in enumerate(faces)
        if faces.index(face) == index and may_wound(act.state, face.value, second)
    ]
    likely = max(useful, key=lambda index: (_spared(shot, faces, faces[index]), faces[index].value))
    question = Choice(
        key="rapid-fire-die",
        player=firer.side,
        prompt=_("Which die goes to %(figure)s?") % {"figure": second.label},
        rule="rapid-fire",
        options=tuple(
            Option(str(index), rolls.die_label(faces[index]), dice=(faces[index].shown,))
            for index in useful
        ),
        likely=str(likely),
    )
    return int(act.choose(question))
