"""Why a file is refused, and the limits past which it is."""

from django.utils.translation import gettext as _

MAX_ROSTER_MEGABYTES = 5
MAX_ROSTER_BYTES = MAX_ROSTER_MEGABYTES * 1024 * 1024
"""Of the file, and again of the roster inside a zip."""
MAX_DEPTH = 64
MAX_ELEMENTS = 50_000
MAX_ENTRIES_IN_UNIT = 1_000
MAX_ENTRIES_BY_MODELS = 100_000
"""Each unit's entries times its models, added up: reading takes time in proportion."""
MAX_STAT_LINES_IN_UNIT = 100
MAX_WEAPONS_ON_MODEL = 50
MAX_WARGEAR_TO_SHARE = 100
MAX_TEXT_KEPT = 1_000_000
"""Characters of rules, counted for each unit or kind of model that has them."""


class UnreadableRosterError(ValueError):
    """The file gives no army. Its text names the cause, in the active language."""


def too_large() -> UnreadableRosterError:
    return UnreadableRosterError(
        _("This file is too large: a roster may take up to %(size)d MB, zipped or unzipped.")
        % {"size": MAX_ROSTER_MEGABYTES}
    )


def too_deep() -> UnreadableRosterError:
    return UnreadableRosterError(
        _("This file is too deeply nested to be a roster: it has more than %(depth)d levels.")
        % {"depth": MAX_DEPTH}
    )


def too_many_entries() -> UnreadableRosterError:
    return UnreadableRosterError(_("This file is too large: it has too many entries for a roster."))


def too_much_text() -> UnreadableRosterError:
    return UnreadableRosterError(
        _("This roster has too many rules to read. Save it with fewer units, and send it again.")
    )


def damaged() -> UnreadableRosterError:
    return UnreadableRosterError(
        _("This file is cut short or damaged. Save the roster again, and send the new file.")
    )


def not_a_roster() -> UnreadableRosterError:
    return UnreadableRosterError(
        _(
            "This file is not a roster. Save one from BattleScribe or New Recruit as "
            ".rosz, .ros or JSON."
        )
    )
