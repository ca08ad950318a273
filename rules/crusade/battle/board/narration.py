"""The board's lines in the log. Steps and turns are seen on the board, and have none."""

from collections.abc import Iterable

from rules.crusade.battle.board import events as ev
from rules.crusade.battle.board.state import Blip
from rules.crusade.battle.state import BattleState
from rules.engine.game import Line
from rules.engine.words import gettext as _
from rules.engine.words import ngettext


def blip_label(blip: str) -> str:
    return _("Blip %(number)s") % {"number": blip.removeprefix("blip-")}


def narrate_board(state: BattleState, event: ev.BoardEvent) -> Line | None:
    def label(piece: str) -> dict[str, str]:
        return {
            "figure": state.figures[piece].label if piece in state.figures else blip_label(piece)
        }

    match event:
        case ev.Placed():
            return Line(_("%(figure)s is put on another square.") % label(event.piece))
        case ev.Turned():
            return Line(_("%(figure)s turns.") % label(event.figure), rule="facing")
        case ev.DoorSet(by=str(piece)):
            return Line(_("%(figure)s opens a door.") % label(piece), rule="moving")
        case ev.DoorSet():
            return Line(_("A door opens.") if event.open else _("A door closes."), rule="moving")
        case ev.BoardEntered():
            text = _("%(figure)s is the first to enter a new board.") % label(event.figure)
        case ev.LineBlocked():
            words = _("What %(figure)s has revealed blocks his line of fire. He keeps his shot.")
            return Line(words % label(event.figure), rule="sight")
        case ev.StoodDown():
            text = _("%(figure)s does no more this turn.") % label(event.figure)
        case ev.BoardScanned():
            text = _("Board %(number)d is scanned.") % {"number": event.board + 1}
        case ev.BlipsLaid():
            count = len(event.blips)
            words = ngettext("%(count)d blip is laid.", "%(count)d blips are laid.", count)
            text = words % {"count": count}
        case ev.BlipStepped(first=True):
            text = _("%(figure)s moves.") % label(event.blip)
        case ev.BlipLifted():
            text = _("%(figure)s is taken off the board.") % label(event.blip)
        case ev.BlipRevealed(placed=False):
            words = _("%(figure)s is revealed (%(kind)s), but no figure can be placed.")
            text = words % {**label(event.blip), "kind": event.kind.label}
        case ev.BlipsLookedAt():
            text = _("The scan shows: %(blips)s.") % {"blips": _listed(event.blips)}
            return Line(text, rule="equipment", secret_to=(event.side,))
        case ev.TokensDrawn() if event.kinds:
            words = ngettext(
                "The alien player draws %(count)d more reinforcement token.",
                "The alien player draws %(count)d more reinforcement tokens.",
                len(event.kinds),
            )
            text = words % {"count": len(event.kinds)}
        case _:
            return None
    return Line(text, rule="blips")


def _listed(blips: Iterable[Blip]) -> str:
    return ", ".join(f"{blip_label(blip.id)} ({blip.kind.label})" for blip in blips if blip.kind)
