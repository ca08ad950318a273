"""What an import gives: the army, and what a player should check before keeping it."""

from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from msgspec import Struct

from rules.klaisus.armies import Army


class Code(StrEnum):
    NINTH_EDITION = "ninth-edition"
    POWER_LEVEL_DIFFERS = "power-level-differs"
    NOT_A_UNIT = "not-a-unit"
    RULES_UNREAD = "rules-unread"
    NO_POWER_LEVEL = "no-power-level"
    NO_ROLE = "no-role"
    NO_KEYWORDS = "no-keywords"
    COUNTED_AS_MODEL = "counted-as-model"
    UNUSED_STAT_LINE = "unused-stat-line"
    STAT_LINE_GUESSED = "stat-line-guessed"
    DEGRADES = "degrades"
    UNREADABLE = "unreadable"
    GIVEN_TO_ALL = "given-to-all"
    GIVEN_TO_SOME = "given-to-some"
    UNARMED = "unarmed"
    NO_WEAPON_PROFILE = "no-weapon-profile"
    MAPPING_UNFIT = "mapping-unfit"
    CONDITIONAL_SAVE = "conditional-save"
    PSYKER_GUESSED = "psyker-guessed"


WORDING = {
    Code.NINTH_EDITION: gettext_lazy(
        "This is a 9th edition roster. Its profiles are kept as they are, but battles "
        "follow the 8th edition rules."
    ),
    Code.POWER_LEVEL_DIFFERS: gettext_lazy(
        "The roster gives a total of %(found)s PL, but its units add up to %(used)s."
    ),
    Code.NOT_A_UNIT: gettext_lazy("“%(found)s” has no stat line, so it is left out."),
    Code.RULES_UNREAD: gettext_lazy(
        "This roster has more rules than can be read at once. The last ones are only reminders: "
        "import fewer units to have them applied."
    ),
    Code.NO_POWER_LEVEL: gettext_lazy("The roster gives this unit no Power Level."),
    Code.NO_ROLE: gettext_lazy("The roster gives this unit no known battlefield role."),
    Code.NO_KEYWORDS: gettext_lazy(
        "The roster does not say whether this unit is INFANTRY, a VEHICLE or a MONSTER. "
        "Check its keywords."
    ),
    Code.COUNTED_AS_MODEL: gettext_lazy(
        "“%(model)s” looks like a model and is counted as one. Check the number of models."
    ),
    Code.UNUSED_STAT_LINE: gettext_lazy(
        "No model uses the stat line “%(found)s”. Check the number of models."
    ),
    Code.STAT_LINE_GUESSED: gettext_lazy(
        "%(model)s has no stat line of its own, and takes that of “%(used)s”."
    ),
    Code.DEGRADES: gettext_lazy(
        "%(model)s weakens as it loses wounds. Its undamaged profile is used."
    ),
    Code.UNREADABLE: gettext_lazy(
        "%(subject)s: the roster gives “%(found)s” for %(field)s, so %(used)s is used."
    ),
    Code.GIVEN_TO_ALL: gettext_lazy(
        "The roster does not say who carries “%(weapon)s”. Every model without such a "
        "weapon has it."
    ),
    Code.GIVEN_TO_SOME: gettext_lazy(
        "The roster does not say who carries “%(weapon)s”. It goes to %(used)s × %(model)s."
    ),
    Code.UNARMED: gettext_lazy("The roster gives %(model)s no weapon."),
    Code.NO_WEAPON_PROFILE: gettext_lazy(
        "The roster gives no profile for “%(found)s”. If it is a weapon, add it to %(model)s."
    ),
    Code.MAPPING_UNFIT: gettext_lazy(
        "The effects that the group remembers for “%(found)s” are not used: they name models "
        "or keywords that are missing here. Check that rule."
    ),
    Code.CONDITIONAL_SAVE: gettext_lazy(
        "“%(found)s” mentions a roll of %(used)s+ against wounds, which is not applied. "
        "Check that rule."
    ),
    Code.PSYKER_GUESSED: gettext_lazy(
        "The roster gives this PSYKER no casts or denials. It has one of each."
    ),
}

FIELDS = {
    "move": pgettext_lazy("imported value", "Move"),
    "weapon_skill": pgettext_lazy("imported value", "Weapon Skill"),
    "ballistic_skill": pgettext_lazy("imported value", "Ballistic Skill"),
    "strength": pgettext_lazy("imported value", "Strength"),
    "toughness": pgettext_lazy("imported value", "Toughness"),
    "wounds": pgettext_lazy("imported value", "Wounds"),
    "attacks": pgettext_lazy("imported value", "Attacks"),
    "leadership": pgettext_lazy("imported value", "Leadership"),
    "save": pgettext_lazy("imported value", "Saving throw"),
    "casts": pgettext_lazy("imported value", "Casts"),
    "denials": pgettext_lazy("imported value", "Denials"),
    "warp_charge": pgettext_lazy("imported value", "Warp charge"),
    "type": pgettext_lazy("imported value", "Type"),
    "range": pgettext_lazy("imported value", "Range"),
    "shots": pgettext_lazy("imported value", "Shots"),
    "ap": pgettext_lazy("imported value", "AP"),
    "damage": pgettext_lazy("imported value", "Damage"),
}


class Notice(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One thing that was guessed or unreadable. ``text`` words it in the active language."""

    code: Code
    model: str = ""
    """The name of the model concerned, if any."""
    weapon: str = ""
    field: str = ""
    """The attribute of the ``Unit``, ``Model`` or ``Weapon`` to check, if any."""
    found: str = ""
    """What the file says."""
    used: str = ""
    """What the army holds instead."""

    @property
    def text(self) -> str:
        names = {"model": self.model, "weapon": self.weapon}
        return str(WORDING[self.code]) % {
            **names,
            "subject": _("%(weapon)s of %(model)s") % names if self.weapon else self.model,
            "field": FIELDS.get(self.field, self.field),
            "found": self.found,
            "used": self.used,
        }


class Imported(Struct, frozen=True, kw_only=True, omit_defaults=True):
    army: Army
    warnings: tuple[Notice, ...] = ()
    """About the whole roster."""
    unit_notices: tuple[tuple[Notice, ...], ...] = ()
    """One tuple for each of ``army.units``, in the same order."""
