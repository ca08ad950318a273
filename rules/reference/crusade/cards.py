"""The three decks: equipment, orders and alien events."""

from django.utils.translation import gettext_lazy as _

from rules.reference.crusade import tables
from rules.reference.crusade.events import events
from rules.reference.entries import Entry, Part, Point, ruling

_EQUIPMENT = Entry(
    "equipment",
    _("Equipment cards"),
    (
        Point(
            _(
                "A chapter has eight equipment cards, two of them Targeters. A Targeter is "
                "set to bolters or to one of the heavy weapons."
            )
        ),
        ruling(
            _(
                "Two Targeters cannot be set to the same type. One set to bolters also helps "
                "storm bolters; for every other card, a Terminator does not count as a bolter "
                "marine."
            )
        ),
        ruling(_("The commander gets nothing from a Targeter, but he can use the Melta Bomb.")),
        ruling(_("A figure that has to give up a die gives up a red one before a white one.")),
        ruling(
            _(
                "Close Assault Blades take a die from the opponent whoever starts the "
                "fight. With Photon Grenades too, he loses two dice."
            )
        ),
        ruling(_("Event cards and snap fire get through Blind Grenades.")),
    ),
    items=tables.equipment,
)

_ORDERS = Entry(
    "orders",
    _("Order cards"),
    (
        Point(
            _(
                "A chapter has four order cards, and a squad takes as many as its commander's "
                "rank allows. Each is played once, and lasts for that turn."
            )
        ),
        ruling(_("An order applies to the marines, not to the commander who gives it.")),
        ruling(
            _(
                "An order never takes the ordinary turn away. Under By Sections!, a marine "
                "can still move once and attack once instead."
            )
        ),
        Point(_("A squad that has lost its commander can play no more orders."), weak=True),
    ),
    items=tables.orders,
)

_EVENTS = Entry(
    "events",
    _("Alien event cards"),
    (Point(_("The deck has 28 cards, one of each unless shown. It is also the mission's clock.")),),
    items=events,
)

PART = Part(_("Cards"), (_EQUIPMENT, _ORDERS, _EVENTS))
