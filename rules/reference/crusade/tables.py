"""The reference's tables. Their figures are the ones that the app plays by."""

from itertools import pairwise

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.crusade import ranks
from rules.crusade.arcs import Arc
from rules.crusade.awards import ALIEN_THRESHOLDS, MARINE_THRESHOLDS
from rules.crusade.careers.choices import ARMOUR_PRICE, RANK_PRICE, SKILL_PRICE
from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import Profile
from rules.crusade.content.skills import VETERAN_BOUNTY
from rules.crusade.content.traits import profile_traits, weapon_traits
from rules.crusade.dice import RED, WHITE
from rules.crusade.fighters import Fighter
from rules.crusade.lineup import USUAL_POINTS
from rules.crusade.matchup import weapons_of
from rules.crusade.options import Options
from rules.crusade.shots import can_rapid_fire
from rules.drawing import badges
from rules.drawing.liveries import Livery
from rules.engine.questions import Shown
from rules.reference.entries import Item, Stat, Table

_RANKS = range(ranks.TOP_RANK + 1)


def dice() -> list[Item]:
    names = {WHITE: _("White die (light weapons)"), RED: _("Red die (heavy weapons)")}
    return [
        Item(name, stats=[Stat(_("Faces"), dice=[Shown(die, face) for face in die.faces])])
        for die, name in names.items()
    ]


def figures(content: Content) -> list[Item]:
    return [_figure(kind, content) for kind in content.profiles]


def terminators(content: Content) -> list[Item]:
    return [_figure(kind, content) for kind in content.profiles if kind.terminator]


def _figure(kind: Profile, content: Content) -> Item:
    # The plasma gun of a commander with a heavy bolter comes from a card.
    carried = (kind.gun,) if kind.commander else weapons_of(kind, BUILT_IN | content)
    arms = ", ".join(weapon.label for weapon in carried if weapon)
    if can_rapid_fire(Fighter(kind), Options()):
        arms = _("%(weapon)s, rapid fire") % {"weapon": arms}
    return Item(
        kind.label,
        " · ".join(filter(None, (arms, " ".join(profile_traits(kind))))),
        picture=badges.glyph(kind.glyph),
        note=_("%(count)d in the box") % {"count": kind.in_box} if kind.in_box else "",
        stats=[
            Stat(pgettext("profile", "Move"), str(kind.move)),
            Stat(_("Armour"), str(kind.armour)),
            Stat(_("LP"), str(kind.life)),
            Stat(_("Points"), str(kind.points)),
            Stat(pgettext("profile", "Fire"), "–", kind.gun.dice if kind.gun else ()),
            Stat(_("Hand to hand"), dice=kind.melee),
        ],
    )


def weapons(content: Content) -> list[Item]:
    handfuls = dict.fromkeys(weapon.dice for weapon in content.weapons)
    return [
        Item(
            ", ".join(weapon.label for weapon in content.weapons if weapon.dice == handful),
            stats=[Stat(_("Dice"), dice=handful)],
        )
        for handful in handfuls
    ]


def weapons_in_full(content: Content) -> list[Item]:
    return [
        Item(each.label, " ".join(weapon_traits(each)), stats=[Stat(_("Dice"), dice=each.dice)])
        for each in content.weapons
    ]


def equipment(content: Content) -> list[Item]:
    return [_card(card, content) for card in content.equipment]


def orders(content: Content) -> list[Item]:
    return [_card(card, content) for card in content.orders]


def _card(card: Equipment | Order, content: Content) -> Item:
    holders = [each.label for each in content.chapters if card in (*each.equipment, *each.orders)]
    note = _("Every chapter") if len(holders) == len(content.chapters) > 1 else ", ".join(holders)
    return Item(card.label, card.description, note)


def skills(content: Content) -> list[Item]:
    return [Item(skill.label, skill.description) for skill in content.skills]


def chapters(content: Content) -> list[Item]:
    return [
        Item(
            chapter.label,
            ", ".join(card.label for card in (*chapter.equipment, *chapter.orders)),
            picture=badges.badge(Livery.of(chapter)),
        )
        for chapter in content.chapters
    ]


def arcs() -> Table:
    return Table(
        [_("Attack"), _("Firing"), _("Hand to hand")],
        [
            [Arc.FRONT.label, _("Forced re-roll of a white die"), _("No change")],
            [Arc.SIDE.label, _("No change"), _("Ties go to the attacker")],
            [Arc.REAR.label, _("1 less armour"), _("Ties go to the attacker, who cannot lose")],
        ],
    )


def objectives() -> Table:
    return Table(
        [_("Achievement"), _("Points")],
        [
            [_("Primary mission"), USUAL_POINTS.primary],
            [_("Secondary mission"), USUAL_POINTS.secondary],
            [_("Veteran killed, on top of his value"), VETERAN_BOUNTY],
        ],
    )


def awards() -> Table:
    bands = zip(_bands(MARINE_THRESHOLDS), _bands(ALIEN_THRESHOLDS), strict=True)
    return Table(
        [_("Badges or marks"), _("Squad's score"), _("Alien player's score")],
        [[honours, *scores] for honours, scores in enumerate(bands)],
    )


def _bands(thresholds: tuple[int, ...]) -> list[str]:
    return [
        f"≤ {thresholds[0] - 1}",
        *(f"{low}–{following - 1}" for low, following in pairwise(thresholds)),
        f"≥ {thresholds[-1]}",
    ]


def marine_ranks() -> Table:
    return Table(
        [_("Marine rank"), _("Order cards")],
        [[ranks.marine_rank_label(rank), ranks.order_cards(rank)] for rank in _RANKS],
    )


def alien_ranks() -> Table:
    return Table(
        [_("Alien rank"), _("Cards held")],
        [[ranks.alien_rank_label(rank), ranks.held_event_cards(rank)] for rank in _RANKS],
    )


def prices() -> Table:
    return Table(
        [_("Purchase"), _("Badges")],
        [
            [_("A skill for the commander"), SKILL_PRICE],
            [_("One rank (the alien player pays in marks)"), RANK_PRICE],
            [_("Terminator armour for the commander"), ARMOUR_PRICE],
        ],
    )
