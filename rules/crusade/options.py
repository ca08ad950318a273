"""What a campaign can switch on or off. The defaults are the house rules as written."""

from msgspec import Struct

from rules.engine.words import gettext_noop


class Options(Struct, frozen=True, kw_only=True):
    facing: bool = True
    aimed_fire: bool = True
    snap_fire: bool = True
    grouped_fire: bool = True
    rapid_fire: bool = True
    veterans: bool = True
    aiming_cancels_forced_reroll: bool = False
    snap_on_any_step: bool = False
    tokens_ignore_facing: bool = False
    commander_death_resets: bool = True
    low_score_resets: bool = True
    terminator_points: int = 5
    terminator_commander_points: int = 10


OPTION_TEXTS = {
    "facing": (
        gettext_noop("Facing"),
        gettext_noop(
            "Figures face one way. The front, the side and the rear each change an attack."
        ),
    ),
    "aimed_fire": (
        gettext_noop("Aimed fire"),
        gettext_noop("A figure that stands still re-rolls one die when it fires."),
    ),
    "snap_fire": (
        gettext_noop("Snap fire"),
        gettext_noop("A figure that has not attacked takes a free shot during the enemy's turn."),
    ),
    "grouped_fire": (
        gettext_noop("Grouped fire"),
        gettext_noop("Neighbours with bolters pool their fire into one stronger roll."),
    ),
    "rapid_fire": (
        gettext_noop("Rapid fire"),
        gettext_noop("The two dice of a bolter or storm bolter can go to two targets."),
    ),
    "veterans": (
        gettext_noop("Veterans"),
        gettext_noop("Survivors learn skills and can earn Terminator armour."),
    ),
    "aiming_cancels_forced_reroll": (
        gettext_noop("Aiming cancels the forced re-roll"),
        gettext_noop(
            "An aimed shot at a figure's front is spared the forced re-roll, as with a Targeter."
        ),
    ),
    "snap_on_any_step": (
        gettext_noop("Any step in view draws snap fire"),
        gettext_noop("Otherwise only a step from out of sight into sight draws it."),
    ),
    "tokens_ignore_facing": (
        gettext_noop("Marines see all round when aliens are placed"),
        gettext_noop("Otherwise blips and reinforcements can be placed behind a marine's back."),
    ),
    "commander_death_resets": (
        gettext_noop("A commander's death resets the squad's rank"),
        gettext_noop("His successor is a Sergeant with no badges, even after a victory."),
    ),
    "low_score_resets": (
        gettext_noop("A low score resets rank and awards"),
        gettext_noop(
            "A squad on 10 points or less, or the alien player on 29 or less, "
            "starts again from the lowest rank."
        ),
    ),
    "terminator_points": (
        gettext_noop("Value of a Terminator"),
        gettext_noop("The points at stake when one is lost."),
    ),
    "terminator_commander_points": (
        gettext_noop("Value of a Terminator commander"),
        gettext_noop("The points at stake when he is lost."),
    ),
}
"""The label and the help of each option, to be passed through ``gettext``."""
