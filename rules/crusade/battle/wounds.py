"""Turns a hit into lost LP: armour, the dodge, and the mounted weapons that go with them."""

from collections import Counter

from rules.crusade.arcs import Arc
from rules.crusade.battle import events as ev
from rules.crusade.battle.aliens import unknown_weapons
from rules.crusade.battle.checks import Act
from rules.crusade.battle.geometry import geometry
from rules.crusade.battle.instructions import to_roll_face
from rules.crusade.battle.plans import armour, fighter
from rules.crusade.battle.rolls import roll
from rules.crusade.battle.state import Figure, Status
from rules.crusade.content.weapons import Weapon
from rules.crusade.dice import RED
from rules.crusade.facing import effective_arc
from rules.engine.questions import REFEREE, Choice, Option, Pick
from rules.engine.words import gettext as _

_OTHER = "other"


def hit(
    act: Act,
    target: Figure,
    points: int,
    arc: Arc | None,
    by: Figure | None,
    share: ev.Share = ev.Share.TOTAL,
    faces: ev.Faces = (),
) -> None:
    state = act.state
    against = armour(state, target, arc)
    counted = effective_arc(fighter(state, target), arc, state.muster.options)
    lowered = against < armour(state, target)
    act.emit(ev.Hit(target.id, points, against, counted, share, lowered, faces))
    wound(act, target, points - against, by)


def wound(act: Act, figure: Figure, lost: int, by: Figure | None) -> None:
    if lost > 0 and not _dodges(act, figure):
        lose_life(act, figure, lost, by)


def lose_life(act: Act, figure: Figure, lost: int, by: Figure | None) -> None:
    life = act.state.figures[figure.id].life - lost
    if life <= 0:
        take_off(act, figure, Status.KILLED, by.id if by else None)
    else:
        act.emit(ev.Wounded(figure.id, lost, life))
        shed_weapons(act, figure, lost)


def take_off(act: Act, figure: Figure, status: Status, killer: str | None = None) -> None:
    """Take a figure off the board, noting its watch in case a correction brings it back."""
    act.emit(ev.Left(figure.id, status, killer, act.state.figures[figure.id].on_watch))


def shed_weapons(act: Act, figure: Figure, lost: int) -> None:
    """Take a mounted weapon for each LP lost, if it loses them so. ``figure`` is as it was."""
    if not figure.kind.loses_weapons:
        return
    known, unknown = act.state.figures[figure.id].mounted, unknown_weapons(figure)
    if lost >= len(known) + unknown:
        for weapon in known:
            act.emit(ev.WeaponLost(figure.id, weapon))
        return
    for _life in range(lost):
        known = act.state.figures[figure.id].mounted
        if not known:
            return
        gone = (_known_weapon_to_lose if unknown else weapon_to_lose)(act, figure, known)
        if gone:
            act.emit(ev.WeaponLost(figure.id, gone))
        else:
            unknown -= 1


def regain_weapons(act: Act, figure: Figure, gained: int) -> None:
    """Give back the mounted weapons that it lost with the LP that it has regained."""
    if not figure.kind.loses_weapons:
        return
    now = act.state.figures[figure.id]
    possible = figure.built_with or act.state.muster.available.mountable(figure.kind)
    lost = tuple((Counter(possible) - Counter(now.mounted)).elements())
    count = max(0, min(gained, figure.kind.mounts_at(now.life) - len(now.mounted)))
    for weapon in _weapons_to_regain(act, figure, lost, count):
        act.emit(ev.WeaponRegained(figure.id, weapon))


def _weapons_to_regain(
    act: Act, figure: Figure, lost: tuple[Weapon, ...], count: int
) -> tuple[Weapon, ...]:
    if not count or count == len(lost) or len(set(lost)) == 1:
        return lost[:count]
    question = Pick(
        key=f"regain-weapon:{figure.id}",
        player=REFEREE,
        prompt=_("What does %(figure)s get back?") % {"figure": figure.label},
        hint=_("One heavy weapon for each LP regained."),
        rule="dreadnought",
        options=tuple(Option(weapon.code, weapon.label) for weapon in lost),
        likely=tuple(weapon.code for weapon in lost[:count]),
        at_least=count,
        at_most=count,
    )
    return tuple(act.state.muster.available.weapon(value) for value in act.pick(question))


def heavy_weapons(figure: Figure) -> tuple[Weapon, ...]:
    return tuple(weapon for weapon in figure.weapons if weapon.heavy)


def weapon_to_lose(act: Act, figure: Figure, heavy: tuple[Weapon, ...]) -> Weapon:
    question = Choice(
        key=f"lose-weapon:{figure.id}",
        player=figure.side,
        prompt=_("Which heavy weapon does %(figure)s lose?") % {"figure": figure.label},
        rule="dreadnought",
        options=tuple(Option(weapon.code, weapon.label) for weapon in heavy),
        likely=heavy[-1].code,
    )
    return act.state.muster.available.weapon(act.choose(question))


def _known_weapon_to_lose(act: Act, figure: Figure, known: tuple[Weapon, ...]) -> Weapon | None:
    """None if a stand-in loses one that it has not fired."""
    options = (Option(weapon.code, weapon.label) for weapon in known)
    question = Choice(
        key=f"lose-known-weapon:{figure.id}",
        player=figure.side,
        prompt=_("Which heavy weapon does %(figure)s lose?") % {"figure": figure.label},
        rule="dreadnought",
        options=(*options, Option(_OTHER, _("One that it has not fired"))),
        likely=_OTHER,
    )
    chosen = act.choose(question)
    return next((weapon for weapon in known if weapon.code == chosen), None)


def _dodges(act: Act, figure: Figure) -> bool:
    dodge = fighter(act.state, figure).dodge
    if dodge is None:
        return False
    source, needed = dodge.source, dodge.effect.face
    prompt = _("%(figure)s is hit, and may dodge: %(source)s.")
    prompt %= {"figure": figure.label, "source": source.label}
    key, goal = f"dodge:{figure.id}", to_roll_face(needed)
    hint = _("He then loses no LP, if he can step to a free square next to him.")
    (face,) = roll(act, key, figure.side, prompt, (RED,), source.rule, goal=goal, hint=hint)
    quick = face.value >= needed
    # The board is looked at last, since most rolls make the answer pointless.
    dodged = quick and geometry(act).steps_aside(figure)
    act.emit(ev.DodgeRolled(figure.id, face, dodged, source))
    if quick and not dodged:
        act.emit(ev.Cornered(figure.id))
    return dodged
