"""The alien player's 28 event cards."""

from enum import StrEnum

from rules.engine.words import gettext, gettext_noop


class EventCard(StrEnum):
    GENESTEALER = "genestealer"
    AUTO_DEFENCE = "auto-defence"
    BOOBY_TRAP = "booby-trap"
    LURE_OF_CHAOS = "lure-of-chaos"
    OUT_OF_AMMO = "out-of-ammo"
    WEAPONS_JAMMED = "weapons-jammed"
    EQUIPMENT_MALFUNCTION = "equipment-malfunction"
    COMMUNICATIONS_MALFUNCTION = "communications-malfunction"
    REPORT_IN = "report-in"
    ALIEN_ELITE = "alien-elite"
    FRENZY = "frenzy"
    MECHANICAL_ASSAULT = "mechanical-assault"
    GRETCHIN_BOMBER = "gretchin-bomber"
    ORK_MEKANIAK = "ork-mekaniak"
    SUICIDE_ANDROID = "suicide-android"
    ALIEN_TELEPORTER = "alien-teleporter"
    RE_DEPLOY = "re-deploy"
    ALIEN_TASK_FORCE = "alien-task-force"
    MASTER_CONTROLS = "master-controls"
    ANDROID_FAULT = "android-fault"
    PSYCHIC_ATTACK = "psychic-attack"
    MOTHERSHIP_SCAN = "mothership-scan"
    MOTHERSHIP_COMMUNICATION = "mothership-communication"
    NEW_ORDERS = "new-orders"
    BATTLE_PLAN = "battle-plan"

    @property
    def label(self) -> str:
        return gettext(_WORDS[self][0])

    @property
    def description(self) -> str:
        return gettext(_WORDS[self][1])

    @property
    def copies(self) -> int:
        return {EventCard.GENESTEALER: 3, EventCard.AUTO_DEFENCE: 2}.get(self, 1)


DECK = tuple(card for card in EventCard for _ in range(card.copies))

_WORDS = {
    EventCard.GENESTEALER: (
        gettext_noop("Genestealer"),
        gettext_noop(
            "A genestealer appears next to a marine of the alien player's choice, and can act at "
            "once."
        ),
    ),
    EventCard.AUTO_DEFENCE: (
        gettext_noop("Auto-Defence"),
        gettext_noop("Roll one red die as a shot against a marine who stands in a corridor."),
    ),
    EventCard.BOOBY_TRAP: (
        gettext_noop("Booby Trap"),
        gettext_noop("A missile explodes on the square of any marine but a commander."),
    ),
    EventCard.LURE_OF_CHAOS: (
        gettext_noop("Lure of Chaos"),
        gettext_noop(
            "Pick any marine but a commander and roll a red die. A 3 turns him into a chaos "
            "marine, as long as the box has a figure for him."
        ),
    ),
    EventCard.OUT_OF_AMMO: (
        gettext_noop("Out of Ammo"),
        gettext_noop("A marine swaps his heavy weapon for a bolter until the mission ends."),
    ),
    EventCard.WEAPONS_JAMMED: (
        gettext_noop("Weapons Jammed"),
        gettext_noop("The heavy weapons of one squad are silent during its next turn."),
    ),
    EventCard.EQUIPMENT_MALFUNCTION: (
        gettext_noop("Equipment Malfunction"),
        gettext_noop("The alien player discards one equipment card from one squad."),
    ),
    EventCard.COMMUNICATIONS_MALFUNCTION: (
        gettext_noop("Communications Malfunction"),
        gettext_noop("One squad must get through its next turn without an order."),
    ),
    EventCard.REPORT_IN: (
        gettext_noop("Report In"),
        gettext_noop("One commander loses his next move and attack."),
    ),
    EventCard.ALIEN_ELITE: (
        gettext_noop("Alien Elite"),
        gettext_noop("One alien gets a second activation."),
    ),
    EventCard.FRENZY: (
        gettext_noop("Frenzy"),
        gettext_noop("An ork or a gretchin gets two hand-to-hand attacks."),
    ),
    EventCard.MECHANICAL_ASSAULT: (
        gettext_noop("Mechanical Assault"),
        gettext_noop("The Move of androids and of the dreadnought is doubled."),
    ),
    EventCard.GRETCHIN_BOMBER: (
        gettext_noop("Gretchin Bomber"),
        gettext_noop("One gretchin's shot is resolved as a missile."),
    ),
    EventCard.ORK_MEKANIAK: (
        gettext_noop("Ork Mekaniak"),
        gettext_noop("One ork's shot is resolved as a plasma beam, and costs him his life."),
    ),
    EventCard.SUICIDE_ANDROID: (
        gettext_noop("Suicide Android"),
        gettext_noop(
            "One android can blow itself up at the end of its move, hitting every neighbour with "
            "two red dice."
        ),
    ),
    EventCard.ALIEN_TELEPORTER: (
        gettext_noop("Alien Teleporter"),
        gettext_noop("Swap the positions of two aliens."),
    ),
    EventCard.RE_DEPLOY: (
        gettext_noop("Re-Deploy"),
        gettext_noop(
            "Up to 3 blips, new or taken from elsewhere, go on a board that is already scanned."
        ),
    ),
    EventCard.ALIEN_TASK_FORCE: (
        gettext_noop("Alien Task Force"),
        gettext_noop(
            "The alien player gains 2 reinforcement tokens, drawn at random from those not in use."
        ),
    ),
    EventCard.MASTER_CONTROLS: (
        gettext_noop("Master Controls"),
        gettext_noop("Any doors are opened or shut, as the alien player wishes."),
    ),
    EventCard.ANDROID_FAULT: (
        gettext_noop("Android Fault"),
        gettext_noop("No moving or firing this turn for androids or the dreadnought."),
    ),
    EventCard.PSYCHIC_ATTACK: (
        gettext_noop("Psychic Attack"),
        gettext_noop("No moving or firing this turn for orks or gretchins."),
    ),
    EventCard.MOTHERSHIP_SCAN: (
        gettext_noop("Mothership Scan"),
        gettext_noop(
            "The alien player picks a squad, whose player turns over every blip on one board."
        ),
    ),
    EventCard.MOTHERSHIP_COMMUNICATION: (
        gettext_noop("Mothership Communication"),
        gettext_noop("The squads learn their secondary mission."),
    ),
    EventCard.NEW_ORDERS: (
        gettext_noop("New Orders"),
        gettext_noop("The alien player picks a squad, which gains an order card."),
    ),
    EventCard.BATTLE_PLAN: (
        gettext_noop("Battle Plan"),
        gettext_noop("Each squad gains an order card."),
    ),
}
