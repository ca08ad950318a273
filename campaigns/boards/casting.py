"""The figures that a board mission brings to a battle."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from rosters.versions import RefusedError
from rules.crusade.battle.board.readiness import faults
from rules.crusade.board.mission import Mission, Tokens, kinds_in, with_blips
from rules.crusade.content import Content
from rules.crusade.content.parts import extended, own_parts, renewed, swapped


def cast(mission: Mission, content: Content, blips: Iterable[Tokens]) -> tuple[Mission, Content]:
    """The mission with these further blips, and the content with the mission's figures.

    Both then hold one version of each figure, race and weapon: the content's, if it has one.
    """
    fuller = with_blips(mission, blips)
    known = {(type(each), each.code): each for each in extended(content, fuller)}
    kinds = [kind for kind in kinds_in(fuller) if kind.own]
    swaps = {
        each: version
        for kind in kinds
        for each in (*own_parts(kind), kind)
        if (version := known[type(each), each.code]) is not each
    }
    try:
        played = renewed(fuller, Mission, Content.of(swapped(kind, swaps) for kind in kinds))
    except ValueError:
        text = _("A figure of “%(name)s” cannot carry its weapon as the group has changed it.")
        raise RefusedError(text % {"name": mission.name}) from None
    if played != mission and (found := faults(played)):
        text = _("“%(name)s” cannot be played with these figures. %(fault)s")
        raise RefusedError(text % {"name": mission.name, "fault": found[0].text})
    return played, extended(content, played)
