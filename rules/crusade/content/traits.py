"""What is unusual about a figure or a weapon, in sentences for the sheets and the reference."""

from collections.abc import Iterator

from rules.crusade.content.profiles import Profile
from rules.crusade.content.weapons import Pattern, Weapon
from rules.engine.words import gettext as _
from rules.engine.words import ngettext


def profile_traits(kind: Profile) -> Iterator[str]:
    if kind.own and kind.race:
        yield _("Race: %(race)s.") % {"race": kind.race.label}
    if kind.size > 1:
        yield _("Covers 2×2 squares, and takes no diagonal step.")
    if not kind.has_facing:
        yield _("Has no facing.")
    if not kind.may_aim:
        yield _("Never aims.")
    if kind.race and not kind.may_be_blip:
        yield _("Is never a blip.")
    if kind.mounts:
        words = ngettext(
            "Also has %(count)d heavy weapon.", "Also has %(count)d heavy weapons.", kind.mounts
        )
        yield words % {"count": kind.mounts}
    if kind.loses_weapons:
        yield _("Loses a heavy weapon with each LP.")
    if kind.fires_all_weapons:
        yield _("May fire all its weapons in one attack.")


def weapon_traits(weapon: Weapon) -> list[str]:
    patterns = {
        Pattern.SINGLE: _("One target."),
        Pattern.SHARED: _("The total is shared out between targets in sight."),
        Pattern.BLAST: _("The total on one square, the highest die on the 8 around it."),
        Pattern.BEAM: _("The total on everyone in a row, column or diagonal."),
    }
    traits = [patterns[weapon.pattern]]
    if weapon.shots > 1:
        traits.append(_("%(count)d shots in one attack.") % {"count": weapon.shots})
    if weapon.heavy:
        traits.append(_("Heavy weapon."))
    if weapon.counts_as_bolter:
        traits.append(_("Counts as a bolter for cards."))
    if weapon.grouped_fire:
        traits.append(_("May join grouped fire."))
    if weapon.rapid_fire:
        traits.append(_("May use rapid fire."))
    if weapon.targeted_as:
        traits.append(_("Uses the Targeter of: %(weapon)s.") % {"weapon": weapon.targeted_as.label})
    return traits
