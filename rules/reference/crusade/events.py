"""The alien player's event deck."""

from django.utils.translation import gettext_lazy as _

from rules.reference.entries import Item


def events() -> list[Item]:
    return [
        Item(
            _("Genestealer"),
            _(
                "A genestealer appears next to a marine of the alien player's choice, and can act "
                "at once."
            ),
            note="× 3",
        ),
        Item(
            _("Auto-Defence"),
            _("Roll one red die as a shot against a marine who stands in a corridor."),
            note="× 2",
        ),
        Item(_("Booby Trap"), _("A missile explodes on the square of any marine but a commander.")),
        Item(
            _("Lure of Chaos"),
            _(
                "Pick any marine but a commander and roll a red die. A 3 turns him into a chaos "
                "marine, as long as the box has a figure for him."
            ),
        ),
        Item(
            _("Out of Ammo"),
            _("A marine swaps his heavy weapon for a bolter until the mission ends."),
        ),
        Item(
            _("Weapons Jammed"),
            _("The heavy weapons of one squad are silent during its next turn."),
        ),
        Item(
            _("Equipment Malfunction"),
            _("The alien player discards one equipment card from one squad."),
        ),
        Item(
            _("Communications Malfunction"),
            _("One squad must get through its next turn without an order."),
        ),
        Item(_("Report In"), _("One commander loses his next move and attack.")),
        Item(_("Alien Elite"), _("One alien gets a second activation.")),
        Item(_("Frenzy"), _("An ork or a gretchin gets two hand-to-hand attacks.")),
        Item(
            _("Mechanical Assault"),
            _("The Move of androids and of the dreadnought is doubled."),
            weak=True,
        ),
        Item(_("Gretchin Bomber"), _("One gretchin's shot is resolved as a missile.")),
        Item(
            _("Ork Mekaniak"),
            _("One ork's shot is resolved as a plasma beam, and costs him his life."),
        ),
        Item(
            _("Suicide Android"),
            _(
                "One android can blow itself up at the end of its move, hitting every neighbour "
                "with two red dice."
            ),
        ),
        Item(_("Alien Teleporter"), _("Swap the positions of two aliens.")),
        Item(
            _("Re-Deploy"),
            _("Up to 3 blips, new or taken from elsewhere, go on a board that is already scanned."),
        ),
        Item(
            _("Alien Task Force"),
            _(
                "The alien player gains 2 reinforcement tokens, drawn at random from those not in "
                "use."
            ),
        ),
        Item(
            _("Master Controls"),
            _("Any doors are opened or shut, as the alien player wishes."),
            weak=True,
        ),
        Item(
            _("Android Fault"), _("No moving or firing this turn for androids or the dreadnought.")
        ),
        Item(_("Psychic Attack"), _("No moving or firing this turn for orks or gretchins.")),
        Item(
            _("Mothership Scan"),
            _("The alien player picks a squad, whose player turns over every blip on one board."),
        ),
        Item(_("Mothership Communication"), _("The squads learn their secondary mission.")),
        Item(_("New Orders"), _("The alien player picks a squad, which gains an order card.")),
        Item(_("Battle Plan"), _("Each squad gains an order card.")),
    ]
