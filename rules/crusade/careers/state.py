"""A squad as its history leaves it. Nothing here is stored."""

from enum import StrEnum

from msgspec import Struct

from rules.crusade.careers.records import START, Choice, MissionServed, Purchase
from rules.crusade.content.skills import HeldSkill
from rules.crusade.lineup import COMMANDER
from rules.crusade.ranks import marine_rank_label
from rules.crusade.report import Fate, Kills
from rules.engine.words import gettext as _
from rules.engine.words import gettext_noop


class Tour(Struct, frozen=True, kw_only=True):
    """One mission in a service record, and how the marine went into it."""

    reference: str
    title: str
    fate: Fate
    kills: tuple[Kills, ...]
    skill: HeldSkill | None
    skill_owed: bool
    terminator: bool

    @property
    def kill_count(self) -> int:
        return sum(kills.count for kills in self.kills)


class Marine(Struct, frozen=True, kw_only=True):
    """A member of the squad, the commander included, living or fallen."""

    id: str
    slot: int
    name: str
    skill: HeldSkill | None = None
    skill_owed: bool = False
    """He has earned a skill that is not chosen yet, and counts as a veteran meanwhile."""
    terminator: bool = False
    rewards_due: tuple[str, ...] = ()
    """The references of the missions survived whose reward is not chosen yet, earliest first."""
    paper_missions: int = 0
    tours: tuple[Tour, ...] = ()
    replaces: str | None = None
    """The name of the man whose place he took. None for a founder."""
    joined_after: str = START
    """The reference of the mission in which that man was lost."""
    unnamed: bool = False
    """A replacement who still goes by a suggested name."""

    @property
    def commander(self) -> bool:
        return self.slot == COMMANDER

    def knows(self, skill: HeldSkill) -> bool:
        """Whether it is his skill, under whatever name and with whatever effects."""
        return self.skill is not None and self.skill.code == skill.code

    @property
    def veteran(self) -> bool:
        return self.skill is not None or self.skill_owed

    @property
    def fought_as_veteran(self) -> bool:
        """Whether he went into his last mission as a veteran."""
        return self.skill is not None or bool(self.tours and self.tours[-1].skill_owed)

    @property
    def lost_in(self) -> Tour | None:
        """Where and how he was lost, if he was."""
        return self.tours[-1] if self.tours and self.tours[-1].fate is not Fate.SURVIVED else None

    @property
    def missions(self) -> int:
        return self.paper_missions + len(self.tours)

    @property
    def kill_count(self) -> int:
        return sum(tour.kill_count for tour in self.tours)

    @property
    def status(self) -> str:
        if self.commander:
            return _("Terminator commander") if self.terminator else _("Commander")
        if self.terminator:
            return _("Veteran Terminator") if self.veteran else _("Terminator")
        return _("Veteran") if self.veteran else _("Marine")


class Objection(StrEnum):
    """Why a choice is not earned."""

    NOT_SERVING = gettext_noop("He was not in the squad at that point.")
    NO_MISSION = gettext_noop("The squad no longer has that mission in its record.")
    NO_REWARD = gettext_noop("He has no reward to claim for surviving a mission.")
    NO_SKILL = gettext_noop("He is not a veteran.")
    ALREADY_TERMINATOR = gettext_noop("He already wears Terminator armour.")
    ALREADY_SKILLED = gettext_noop("He already has that skill.")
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
    """The name of the marine for whom it was made."""
    follows: str
    """The reference of the mission after which it takes effect."""
    after: str | None
    """That mission's title."""
    objection: Objection | None = None
    """Set when it has no effect. It stays in the history, and counts again once it is earned."""

    @property
    def flagged(self) -> bool:
        """Whether only badges are lacking: its player withdraws it, or a referee allows it."""
        return self.objection is Objection.TOO_FEW_BADGES

    @property
    def void(self) -> bool:
        """Whether it is unearned for a reason other than badges, and so is simply ignored."""
        return self.objection is not None and not self.flagged


class MissionOutcome(Struct, frozen=True, kw_only=True):
    """A mission, how the squad went into it, and where it left the squad."""

    result: MissionServed
    fielded: "Career"
    """The members, rank and badges alone."""
    rank: int
    badges: int
    reached_top_rank: bool
    """Checked after the promotion and before any reset."""
    was_reset: bool

    @property
    def lost_rank(self) -> bool:
        """Whether a reset cost a rank, which it cannot if the mission began at the lowest."""
        return self.was_reset and self.fielded.rank > 0


class Career(Struct, frozen=True, kw_only=True):
    members: tuple[Marine, ...]
    """In slot order."""
    rank: int = 0
    badges: int = 0
    fallen: tuple[Marine, ...] = ()
    """The roll of honour, earliest first."""
    missions: tuple[MissionOutcome, ...] = ()
    choices: tuple[ChoiceMade, ...] = ()
    """In the order in which they take effect."""

    @property
    def commander(self) -> Marine:
        return self.members[COMMANDER]

    @property
    def everyone(self) -> dict[str, Marine]:
        """The fallen and the living, by id."""
        return {marine.id: marine for marine in (*self.fallen, *self.members)}

    def member(self, marine: str) -> Marine | None:
        return next((one for one in self.members if one.id == marine), None)

    def purchases_after(self, reference: str) -> list[int]:
        """The places in the history of those that followed this mission, earliest first."""
        following = (made for made in self.choices if made.follows == reference)
        return [made.place for made in following if isinstance(made.choice, Purchase)]

    def on_the_eve_of(self, reference: str) -> "Career":
        """The squad as it went into that mission, or as it is now if it has not played it."""
        return next((m.fielded for m in self.missions if m.result.reference == reference), self)

    @property
    def latest(self) -> str:
        """The reference of the last mission."""
        return self.missions[-1].result.reference if self.missions else START

    @property
    def titles(self) -> dict[str, str]:
        """The titles of its missions, by reference."""
        return {one.result.reference: one.result.title for one in self.missions}

    @property
    def rank_label(self) -> str:
        return marine_rank_label(self.rank)

    @property
    def flagged(self) -> tuple[ChoiceMade, ...]:
        """The purchases that a corrected result leaves unpaid."""
        return tuple(made for made in self.choices if made.flagged)

    @property
    def undecided(self) -> tuple[Marine, ...]:
        """The survivors whose rewards must be chosen before the app referees a mission."""
        return tuple(marine for marine in self.members if marine.rewards_due)

    @property
    def ready(self) -> bool:
        return not self.undecided and not self.flagged

    @property
    def top_rank_missions(self) -> tuple[str, ...]:
        """The references of the victories that took the squad to the top rank, or kept it there."""
        return tuple(m.result.reference for m in self.missions if m.reached_top_rank)
