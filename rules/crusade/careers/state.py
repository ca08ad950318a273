"""A squad as its history leaves it. Nothing here is stored."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.careers.records import Choice, MissionServed
from rules.crusade.lineup import COMMANDER
from rules.crusade.ranks import marine_rank_label
from rules.crusade.report import Fate, Kills
from rules.crusade.skills import Skill
from rules.engine.words import gettext as _
from rules.engine.words import gettext_noop


class Tour(Struct, frozen=True, kw_only=True):
    """One mission in a service record, and how the marine went into it."""

    reference: str
    title: str
    fate: Fate
    kills: tuple[Kills, ...]
    skill: Skill | None
    terminator: bool

    @property
    def kill_count(self) -> int:
        return sum(kills.count for kills in self.kills)


class Marine(Struct, frozen=True, kw_only=True):
    """A member of the squad, the commander included, living or fallen."""

    slot: int
    name: str
    skill: Skill | None = None
    terminator: bool = False
    choices_due: int = 0
    """One for each mission survived whose reward is not chosen yet."""
    paper_missions: int = 0
    tours: tuple[Tour, ...] = ()
    replaces: str | None = None
    """The name of the man whose place he took. None for a founder."""
    named_at: int | None = None
    """Where in the history his player named him."""

    @property
    def commander(self) -> bool:
        return self.slot == COMMANDER

    @property
    def unnamed(self) -> bool:
        """A replacement who still goes by a suggested name."""
        return self.replaces is not None and self.named_at is None

    @property
    def missions(self) -> int:
        return self.paper_missions + len(self.tours)

    @property
    def kill_count(self) -> int:
        return sum(tour.kill_count for tour in self.tours)

    @property
    def last_tour(self) -> Tour | None:
        """For the fallen, where and how he was lost."""
        return self.tours[-1] if self.tours else None

    @property
    def status(self) -> str:
        if self.commander:
            return _("Terminator commander") if self.terminator else _("Commander")
        if self.terminator:
            return _("Veteran Terminator") if self.skill else _("Terminator")
        return _("Veteran") if self.skill else _("Marine")


class Objection(StrEnum):
    """Why a choice is not earned."""

    NO_REWARD = gettext_noop("He has no reward to claim for surviving a mission.")
    NO_SKILL = gettext_noop("He is not a veteran.")
    ALREADY_TERMINATOR = gettext_noop("He already wears Terminator armour.")
    ALREADY_SKILLED = gettext_noop("He already has that skill.")
    NO_REPLACEMENT = gettext_noop("No replacement is waiting for a name.")
    TOO_FEW_BADGES = gettext_noop("The squad does not have enough honour badges.")
    TOO_FEW_MARKS = gettext_noop("The alien player does not have enough marks of Chaos.")
    TOP_RANK = gettext_noop("The top rank cannot be bought: it takes a victory.")

    @property
    def label(self) -> str:
        return _(self.value)


class ChoiceMade(Struct, frozen=True, kw_only=True):
    place: int
    """Its index in the history."""
    choice: Choice
    who: str
    """The name of the marine whom it concerned at the time."""
    after: str | None
    """The title of the mission that it followed."""
    objection: Objection | None = None
    """Set when it is not earned. It then has no effect, and stays until somebody settles it."""


class MissionOutcome(Struct, frozen=True, kw_only=True):
    """A mission, and where it left the squad."""

    place: int
    result: MissionServed
    rank: int
    badges: int
    reached_top_rank: bool
    """Checked after the promotion and before any reset."""
    was_reset: bool
    lost_rank: bool
    """A reset takes no rank from a Commander who began the mission at the lowest."""


class Career(Struct, frozen=True, kw_only=True):
    members: tuple[Marine, ...]
    """In slot order."""
    rank: int = 0
    badges: int = 0
    fallen: tuple[Marine, ...] = ()
    """The roll of honour, earliest first."""
    missions: tuple[MissionOutcome, ...] = ()
    choices: tuple[ChoiceMade, ...] = ()

    @property
    def commander(self) -> Marine:
        return self.members[COMMANDER]

    @property
    def rank_label(self) -> str:
        return marine_rank_label(self.rank)

    @property
    def flagged(self) -> tuple[ChoiceMade, ...]:
        """The choices that a corrected result no longer earns."""
        return tuple(made for made in self.choices if made.objection)

    @property
    def undecided(self) -> tuple[Marine, ...]:
        """The survivors whose reward must be chosen before the next mission."""
        return tuple(marine for marine in self.members if marine.choices_due)

    @property
    def ready(self) -> bool:
        return not self.undecided and not self.flagged

    @property
    def top_rank_missions(self) -> tuple[str, ...]:
        """The references of the victories that took the squad to the top rank, or kept it there."""
        return tuple(m.result.reference for m in self.missions if m.reached_top_rank)
