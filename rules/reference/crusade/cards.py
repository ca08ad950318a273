"""The three decks: equipment, orders and alien events."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from rules.crusade.content import BUILT_IN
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
        ruling(_("Blind Grenades also stop a blast or a beam that was aimed at something else.")),
    ),
    items=partial(tables.equipment, BUILT_IN),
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
        ruling(
            _("On the board, a squad's orders are secret until played. Its equipment is public.")
        ),
        Point(_("A squad that has lost its commander can play no more orders."), weak=True),
    ),
    items=partial(tables.orders, BUILT_IN),
)

_EVENTS = Entry(
    "events",
    _("Alien event cards"),
    (
        Point(
            _("The deck has 28 cards, one of each unless shown. It is also the mission's clock.")
        ),
        Point(
            _(
                "The app draws a card from those that remain, or you tell it which one came off "
                "the real deck. The last card starts the last round."
            )
        ),
        ruling(
            _(
                "Held cards come out of the 28, so they shorten the mission. They can be played "
                "in any turn, except the Genestealer and those that act on alien figures for "
                "the turn."
            )
        ),
        ruling(_("A card with no possible target is discarded without effect.")),
    ),
    items=events,
)

_EVENT_EFFECTS = Entry(
    "event-effects",
    _("How event cards apply"),
    (
        ruling(
            _(
                "A card for one alien names, when played, a figure that can still act. A card "
                "for a whole race also covers figures revealed later in the turn, but not "
                "blips."
            )
        ),
        ruling(
            _(
                "A card binds only in the turn that it names, so it never stops snap fire or a "
                "return shot in another. Android Fault and Psychic Attack still allow hand to "
                "hand."
            )
        ),
        ruling(
            _(
                "An Alien Elite has two activations in a row, each with one move and one attack. "
                "What it leaves unused in the first is lost, and a snap shot that stops it does "
                "so for both."
            )
        ),
        ruling(_("An Alien Elite that aims in one activation can still move in the other.")),
        ruling(_("Weapons Jammed also silences the Combi-Weapon's plasma.")),
        ruling(
            _(
                "The Gretchin Bomber and the Ork Mekaniak may use their usual gun instead, and "
                "the Mekaniak dies only if he fires the beam. The Suicide Android explodes as "
                "its attack: every neighbour, friend or foe, takes the total of one roll. "
                "Nobody scores for an alien that destroys itself."
            )
        ),
        ruling(
            _(
                "A marine lured by Chaos keeps his square and his facing, and can act for the "
                "alien player at once."
            )
        ),
        ruling(
            _(
                "A squad that gains an order card chooses any of its chapter's that it does not "
                "hold, even one already played."
            )
        ),
        ruling(
            _(
                "No card touches a marine in a docking claw, except Out of Ammo and those that "
                "bind his whole squad or its next turn."
            )
        ),
        ruling(
            _(
                "The Alien Teleporter moves no blip, and swaps the dreadnought only where both "
                "figures fit. Re-Deploy lays its blips out of the marines' sight."
            )
        ),
    ),
)

PART = Part(_("Cards"), (_EQUIPMENT, _ORDERS, _EVENTS, _EVENT_EFFECTS))
