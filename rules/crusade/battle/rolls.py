"""Rolling dice, and offering the re-rolls that go with them."""

from collections.abc import Callable, Sequence

from rules.crusade.battle import instructions
from rules.crusade.battle.checks import Act
from rules.crusade.battle.events import Colour, Face, Faces, Rerolled, RerollForced
from rules.crusade.battle.state import Figure
from rules.crusade.content.sources import Source
from rules.crusade.rerolls import best_to_force
from rules.crusade.shots import Shot
from rules.engine.dice import Die
from rules.engine.questions import Choice, Option, Roll, Shown, Topic
from rules.engine.words import gettext as _

KEEP = "keep"


def values(faces: Faces) -> tuple[int, ...]:
    return tuple(face.value for face in faces)


def total(faces: Faces) -> int:
    return sum(values(faces))


def shown(faces: Faces) -> tuple[Shown, ...]:
    return tuple(face.shown for face in faces)


def highest_total(faces: Faces, rerolls: int) -> int:
    """The most that so many re-rolls could make of a roll."""
    gains = sorted((max(face.die.faces) - face.value for face in faces), reverse=True)
    return total(faces) + sum(gains[:rerolls])


def lowest_forced_total(faces: Faces) -> int:
    """The least that a forced re-roll could make of a roll."""
    whites = (face.value for face in faces if face.colour is Colour.WHITE)
    return total(faces) - max(whites, default=0)


def roll(
    act: Act,
    key: str,
    player: str,
    prompt: str,
    dice: tuple[Die, ...],
    rule: str,
    *,
    goal: str,
    hint: str,
) -> Faces:
    question = Roll(
        key=key,
        player=player,
        prompt=prompt,
        hint=hint,
        rule=rule,
        dice=dice,
        to_roll=instructions.roll(dice),
        goal=goal,
    )
    rolled = act.roll(question)
    return tuple(Face.of(die, value) for die, value in zip(dice, rolled, strict=True))


def offer_rerolls(
    act: Act,
    figure: Figure,
    faces: Faces,
    sources: Sequence[Source],
    *,
    hint: str,
    best: Callable[[Faces, int], int | None],
    matters: Callable[[Faces, int], bool],
) -> Faces:
    """One re-roll from each source, each after seeing the last, until the player keeps his roll.

    ``hint`` says what the roll needs. ``best`` and ``matters`` are given the roll and the number
    of re-rolls left.
    """
    for used, source in enumerate(sources):
        left = len(sources) - used
        low = [index for index, face in enumerate(faces) if face.value < max(face.die.faces)]
        if not low or not matters(faces, left):
            break
        prompt = _("%(figure)s may re-roll one die: %(source)s.")
        question = Choice(
            key=f"reroll:{figure.id}:{source}",
            player=figure.side,
            prompt=prompt % {"figure": figure.label, "source": source.label},
            hint=hint,
            rule=source.rule,
            table=shown(faces),
            options=_options(faces, low),
            likely=_value(best(faces, left)),
            topic=Topic.REROLL,
        )
        answer = act.choose(question)
        if answer == KEEP:
            break
        why = _("%(figure)s re-rolls: %(source)s.")
        why %= {"figure": figure.label, "source": source.label}
        old, new, faces = _reroll(act, figure.side, why, question, faces, int(answer))
        act.emit(Rerolled(figure.id, source, old, new, faces))
    return faces


def offer_forced_reroll(
    act: Act, firer: Figure, target: Figure, shot: Shot, faces: Faces
) -> Faces | None:
    """The roll after the target's player has had a white die re-rolled, if he does."""
    scoring = [
        index for index, face in enumerate(faces) if face.colour is Colour.WHITE and face.value
    ]
    prompt = _("%(figure)s faces the shot, and may have one white die re-rolled.")
    question = Choice(
        key=f"force:{target.id}",
        player=target.side,
        prompt=prompt % {"figure": target.label},
        hint=armour_hint(shot),
        rule="forced-reroll",
        table=shown(faces),
        options=_options(faces, scoring),
        likely=_value(best_to_force(shot, values(faces))),
        topic=Topic.REROLL,
    )
    answer = act.choose(question)
    if answer == KEEP:
        return None
    why = _("%(target)s faces the shot, and forces %(firer)s to re-roll.")
    why %= {"target": target.label, "firer": firer.label}
    old, new, faces = _reroll(act, firer.side, why, question, faces, int(answer))
    act.emit(RerollForced(target.id, old, new, faces))
    return faces


def armour_hint(shot: Shot) -> str:
    return instructions.to_wound(shot.armour)


def die_label(face: Face) -> str:
    words = _("Red %(value)d") if face.colour is Colour.RED else _("White %(value)d")
    return words % {"value": face.value}


def _options(faces: Faces, indexes: Sequence[int]) -> tuple[Option, ...]:
    """One option for each distinct die and face."""
    dice = (
        Option(
            str(index),
            _("Re-roll: %(die)s") % {"die": die_label(faces[index])},
            dice=(faces[index].shown,),
        )
        for index in indexes
        if faces.index(faces[index]) == index
    )
    return (*dice, Option(KEEP, _("Keep the roll")))


def _value(index: int | None) -> str:
    return KEEP if index is None else str(index)


def _reroll(
    act: Act, player: str, why: str, offer: Choice, faces: Faces, index: int
) -> tuple[Face, Face, Faces]:
    """Roll the die chosen in ``offer``. Returns its old face, its new one, and the whole roll."""
    old = faces[index]
    kept = _("The rest of the roll stays, and is worth %(total)d.")
    question = Roll(
        key="reroll",
        player=player,
        prompt=why,
        hint=kept % {"total": total(faces) - old.value} if len(faces) > 1 else "",
        rule=offer.rule,
        dice=(old.die,),
        to_roll=instructions.roll_again(old),
        goal=offer.hint,
    )
    new = Face.of(old.die, *act.roll(question))
    return old, new, (*faces[:index], new, *faces[index + 1 :])
