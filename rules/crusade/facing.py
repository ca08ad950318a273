"""Facing: the arc that an attack counts as."""

from rules.crusade.arcs import Arc
from rules.crusade.content import effects as fx
from rules.crusade.fighters import Fighter
from rules.crusade.options import Options
from rules.crusade.reasons import Note
from rules.engine.words import gettext_noop as _

_COUNTS_AS = {
    (Arc.SIDE, Arc.FRONT): _("%(source)s: the target's side counts as his front."),
    (Arc.REAR, Arc.FRONT): _("%(source)s: the target's rear counts as his front."),
    (Arc.REAR, Arc.SIDE): _("%(source)s: the target's rear counts as his side."),
}


def has_facing(figure: Fighter, options: Options) -> bool:
    return options.facing and figure.kind.has_facing


def effective_arc(
    target: Fighter, arc: Arc | None, options: Options, *, snap: bool = False
) -> Arc | None:
    """The arc that an attack counts as, or ``None`` when arcs play no part in it."""
    return weigh_arc(target, arc, options, [], snap=snap)


def weigh_arc(
    target: Fighter, arc: Arc | None, options: Options, notes: list[Note], *, snap: bool = False
) -> Arc | None:
    """``effective_arc``, which adds its reasons to ``notes``."""
    if not has_facing(target, options):
        if options.facing:
            words = _("%(figure)s: this figure has no front, side or rear.")
            notes.append(Note(words, "facing", {"figure": target.kind}))
        return None
    if snap:
        words = _("A snap shot counts as from the front, and is never aimed.")
        notes.append(Note(words, "snap-fire"))
        return Arc.FRONT
    # Each of these leads to a safer arc, so the loop ends.
    while turned := [each for each in target.grants(fx.ArcCountsAs) if each.effect.arc is arc]:
        counts_as = min((each.effect.counts_as for each in turned), key=list(Arc).index)
        source = next(each.source for each in turned if each.effect.counts_as is counts_as)
        notes.append(Note.of(source, _COUNTS_AS[turned[0].effect.arc, counts_as]))
        arc = counts_as
    return arc
