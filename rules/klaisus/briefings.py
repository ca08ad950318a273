"""What the players need to know before a mission, in the reader's language."""

from msgspec import Struct

from rules.engine.words import gettext as _
from rules.engine.words import ngettext
from rules.klaisus.muster import OwnRules, Scenario, Side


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


def briefing(scenario: Scenario, own: OwnRules | None = None) -> Briefing:
    match scenario:
        case Scenario.THE_CACHE:
            return _the_cache()
        case Scenario.DEATH_RUN:
            return _death_run()
        case Scenario.HOLD_FAST:
            return _hold_fast()
        case Scenario.OWN:
            return _own(own or OwnRules())


def _the_cache() -> Briefing:
    late_alarm = _("Picking up the Cache raises the alarm at the end of that turn, in any case.")
    return Briefing(
        story=_(
            "The base is asleep, and its secrets lie behind a handful of guards. "
            "Creep in, take the Cache, and be gone the way you came."
        ),
        roles=_roles(Side.ATTACKER),
        set_up=(
            _(
                "The Defender posts the sentries in the Defender's zone, at least 6″ apart. "
                "Every other unit starts in Reserve."
            ),
        ),
        first_turn=_first_turn(Side.ATTACKER),
        reserves=(
            _(
                "Attacker: bring on any units at the end of your Movement phases, "
                "with every model within 12″ of the entry point."
            ),
            _(
                "Defender: once the alarm is raised, bring on units at the end of your Movement "
                "phases. On your first turn after it, each needs a 3+. They arrive wholly in your "
                "zone, within 9″ of a table edge and more than 9″ from every enemy."
            ),
        ),
        length=_length(None),
        victory=(
            _("Attacker: the carrier of the Cache ends any move within 3″ of the entry point."),
            _("Defender: the battle ends before that."),
        ),
        special_rules=(_sentries(late_alarm), _carrying(), _ruins()),
    )


def _death_run() -> Briefing:
    return Briefing(
        story=_(
            "The Cache is stolen and the hunt is on. "
            "One corridor is still open, and it is closing from both sides."
        ),
        roles=_roles(Side.DEFENDER),
        set_up=(
            _(
                "The Attacker deploys in the Attacker's zone and gives the Cache to one INFANTRY "
                "model. The Defender's whole army starts in Reserve."
            ),
        ),
        first_turn=_first_turn(Side.ATTACKER),
        reserves=(
            _(
                "Defender: roll a D6 as each of your turns starts, to find that turn's edge on the "
                "map. At the end of your Movement phase, bring on any units wholly within 9″ of "
                "it and more than 9″ from every enemy."
            ),
        ),
        length=_length(None),
        victory=(
            _("Attacker: the carrier of the Cache starts any move within 9″ of the exit point."),
            _("Defender: the battle ends before that."),
        ),
        special_rules=(_carrying(), _ruins()),
    )


def _hold_fast() -> Briefing:
    control = _(
        "At the end of each turn, the army with more models within 3″ of the Cache controls it. "
        "With equal numbers, nobody does."
    )
    attempts = (
        _(
            "A Defender who has not won may try again from an edge not yet used, up to three "
            "attempts in all. The last attempt played gives the mission's result."
        ),
        _(
            "Both sides deploy afresh: the Defender at full strength, the Attacker with only the "
            "survivors, at full wounds. Models that fled count as survivors."
        ),
    )
    return Briefing(
        story=_(
            "There is nowhere left to run. The raiders have the Cache, four broken walls, "
            "and three assaults to live through."
        ),
        roles=_roles(Side.DEFENDER),
        set_up=(
            _(
                "The Attacker deploys in the Attacker's zone. The Defender then picks one of the "
                "three marked edges, and deploys every unit wholly within 6″ of it."
            ),
        ),
        first_turn=_first_turn(Side.DEFENDER),
        reserves=(),
        length=_("Each attempt lasts 3 rounds."),
        victory=(
            _("Attacker: control the Cache at the end of the Defender's third turn."),
            _("Defender: take control of the Cache."),
            _("If neither happens by the end of round 3, the attempt is a draw."),
        ),
        special_rules=(
            Section(_("Controlling the Cache"), (control,)),
            Section(_("Three attempts"), attempts),
            _ruins(),
        ),
    )


def _own(own: OwnRules) -> Briefing:
    holders = {
        Side.ATTACKER: _("The Attacker may hold units in Reserve."),
        Side.DEFENDER: _("The Defender may hold units in Reserve."),
    }
    reserves = [holders[side] for side in Side if side in own.reserves]
    if reserves:
        reserves.append(
            _(
                "At the end of your second and later Movement phases, roll for each unit in "
                "Reserve: it arrives on a 3+. A transport and its passengers share one roll."
            )
        )
    objective = filter(None, map(str.strip, own.objective.splitlines()))
    return Briefing(
        story="",
        roles=_("The players agree on the armies, and on who attacks."),
        set_up=(_("Each side deploys as the map shows."),),
        first_turn=_first_turn(own.first_turn),
        reserves=tuple(reserves),
        length=_length(own.rounds),
        victory=(*objective, _("The referee names the winner.")),
        special_rules=(_sentries(), _ruins()) if own.sentries else (_ruins(),),
    )


def _roles(stronger: Side) -> str:
    limits = _("Each army is 50 to 100 PL, with no VEHICLE or MONSTER.")
    if stronger is Side.ATTACKER:
        return limits + " " + _("The higher PL attacks; on a tie, roll off.")
    return limits + " " + _("The higher PL defends; on a tie, roll off.")


def _first_turn(side: Side) -> str:
    if side is Side.ATTACKER:
        return _("The Attacker goes first.")
    return _("The Defender goes first.")


def _length(rounds: int | None) -> str:
    if rounds is None:
        return _(
            "After round 5, whoever went first rolls a D6: play goes on with a 3+. After round 6 "
            "the other player rolls, needing a 4+. Round 7 is the last."
        )
    return ngettext(
        "The battle lasts %(count)d round.", "The battle lasts %(count)d rounds.", rounds
    ) % {"count": rounds}


def _sentries(*more: str) -> Section:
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


def _carrying() -> Section:
    rule = _(
        "An Attacker INFANTRY model picks up the Cache by touching it, and drops it only if slain "
        "or fleeing. The carrier cannot embark, leave the table, or move more than 9″ in one phase."
    )
    return Section(_("Carrying the Cache"), (rule,))


def _ruins() -> Section:
    rule = _(
        "An INFANTRY unit with every model within 1″ of a ruin has cover against each firer that "
        "is closer to that ruin than to the unit."
    )
    return Section(_("Ryza ruins"), (rule,))
