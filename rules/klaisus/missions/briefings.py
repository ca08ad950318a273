"""The shape of a briefing, and the words that several missions share."""

from msgspec import Struct

from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.muster import Side


class Section(Struct, frozen=True):
    title: str
    paragraphs: tuple[str, ...]


class Briefing(Struct, frozen=True, kw_only=True):
    story: str
    """Empty for a group's own mission, whose objective is under ``victory``."""
    roles: str
    set_up: tuple[str, ...]
    first_turn: str
    reserves: tuple[str, ...]
    length: str
    victory: tuple[str, ...]
    special_rules: tuple[Section, ...]

    @property
    def sections(self) -> tuple[Section, ...]:
        """Everything after the story, headed and in reading order."""
        headed = (
            Section(_("Victory"), self.victory),
            Section(_("Armies and roles"), (self.roles,)),
            Section(_("Deployment"), self.set_up),
            Section(_("First turn and length"), (self.first_turn, self.length)),
            Section(_("Reserves"), self.reserves),
            *self.special_rules,
        )
        return tuple(section for section in headed if section.paragraphs)


def roles(stronger: Side) -> str:
    limits = _("Each army is 50 to 100 PL, with no VEHICLE or MONSTER.")
    if stronger is Side.ATTACKER:
        return limits + " " + _("The higher PL attacks; on a tie, roll off.")
    return limits + " " + _("The higher PL defends; on a tie, roll off.")


def first_turn(side: Side) -> str:
    if side is Side.ATTACKER:
        return _("The Attacker goes first.")
    return _("The Defender goes first.")


def length(rounds: int | None) -> str:
    if rounds is None:
        return _(
            "After round 5, whoever went first rolls a D6: play goes on with a 3+. After round 6 "
            "the other player rolls, needing a 4+. Round 7 is the last."
        )
    return ngettext(
        "The battle lasts %(count)d round.", "The battle lasts %(count)d rounds.", rounds
    ) % {"count": rounds}


def sentries(*more: str) -> Section:
    paragraphs = (
        _(
            "The Defender has an extra Troops unit of at most 10 models and 10 PL, each acting "
            "alone. Until the alarm they fire no Overwatch and only wander: as each Defender "
            "Movement phase starts, roll off for each one. The winner may move it as far as "
            "their own roll; on a tie it stays."
        ),
        _(
            "Alarm: an Attacker model shoots, manifests a psychic power, attacks a sentry in the "
            "Fight phase without killing it, or is spotted at the end of any Movement phase."
        ),
        _(
            "Spotting: seen or not, a unit of up to 5 PL is spotted within 3″ of a sentry; "
            "6 to 10 PL, within 6″; 11 to 19 PL, within 9″; 20 PL or more, within 12″."
        ),
        _(
            "An alarm ends the Attacker's turn once the action is over. In the Defender's turn, "
            "it lets the Defender start a new turn at once."
        ),
    )
    return Section(_("Sentries"), (*paragraphs, *more))


def carrying() -> Section:
    rule = _(
        "An Attacker INFANTRY model picks up the Cache by touching it, and drops it only if slain "
        "or fleeing. The carrier cannot embark, leave the table, or move more than 9″ in one phase."
    )
    return Section(_("Carrying the Cache"), (rule,))


def ruins() -> Section:
    rule = _(
        "An INFANTRY unit with every model within 1″ of a ruin has cover against each firer that "
        "is closer to that ruin than to the unit."
    )
    return Section(_("Ryza ruins"), (rule,))
