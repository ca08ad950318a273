"""Why an attack has the odds that it has, a sentence for each rule in play."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.crusade.arcs import Arc
from rules.crusade.content.profiles import DREADNOUGHT
from rules.crusade.dice import WHITE
from rules.crusade.fighters import Fighter, Reroll
from rules.crusade.fights import Fight
from rules.crusade.matchup import Matchup, Mode
from rules.crusade.shots import Shot
from rules.engine.words import gettext as _


class Reason(NamedTuple):
    text: str
    rule: str
    """The id of an entry of the rules reference."""


class Encounter(NamedTuple):
    """Who attacks whom, and how it was declared."""

    attacker: Fighter
    target: Fighter
    arc: Arc | None
    snap: bool = False
    firers: int = 1


def reasons_for(matchup: Matchup) -> list[Reason]:
    snap = matchup.snap and matchup.mode is Mode.FIRE
    encounter = Encounter(matchup.attacking, matchup.defending, matchup.arc, snap, matchup.group)
    return explain(encounter, matchup.plan())


def explain(encounter: Encounter, combat: Shot | Fight) -> list[Reason]:
    own = _of_shot(encounter, combat) if isinstance(combat, Shot) else _of_fight(encounter, combat)
    return [*_of_arc(encounter, combat.arc), *own]


def _of_arc(encounter: Encounter, counts_as: Arc | None) -> Iterator[Reason]:
    if encounter.target.kind is DREADNOUGHT:
        yield Reason(_("The dreadnought has no front, side or rear."), "facing")
    elif encounter.snap:
        yield Reason(_("A snap shot counts as from the front, and is never aimed."), "snap-fire")
    elif counts_as is not encounter.arc:
        yield Reason(_("The target is Cautious: his side counts as his front."), "cautious")


def _of_shot(encounter: Encounter, shot: Shot) -> Iterator[Reason]:
    if encounter.firers > 1:
        yield Reason(
            _("%(firers)d bolters firing as one roll %(dice)d white dice.")
            % {"firers": encounter.firers, "dice": len(shot.dice)},
            "grouped-fire",
        )
    usual = encounter.target.kind.armour
    if encounter.target.armour > usual:
        yield Reason(_("The Force Field raises the commander's armour."), "equipment")
    if shot.armour < encounter.target.armour:
        yield Reason(_("From the rear, armour is 1 lower."), "facing")
    elif shot.arc is Arc.REAR and shot.target_dodges:
        yield Reason(_("Lightning Reflexes: full armour from the rear."), "lightning-reflexes")
    yield Reason(
        _("Armour %(armour)d: a total of %(needed)d or more wounds.")
        % {"armour": shot.armour, "needed": shot.armour + 1},
        "firing",
    )
    yield from _of_rerolls(_("The attacker may re-roll a die: %(source)s."), shot.rerolls)
    if shot.forced_reroll:
        yield Reason(
            _("From the front, the target's player may have one white die re-rolled."),
            "forced-reroll",
        )
    elif shot.arc is Arc.FRONT and WHITE in shot.dice and encounter.attacker.has_targeter:
        yield Reason(_("The Targeter cancels the forced re-roll."), "forced-reroll")
    elif shot.arc is Arc.FRONT and WHITE in shot.dice:
        yield Reason(_("Aiming cancels the forced re-roll."), "forced-reroll")
    elif shot.arc is Arc.FRONT:
        yield Reason(_("Red dice suffer no forced re-roll."), "forced-reroll")
    if shot.target_dodges:
        yield _dodge()


def _of_fight(encounter: Encounter, fight: Fight) -> Iterator[Reason]:
    attacker, defender = fight.attacker, fight.defender
    yield Reason(
        _("The lower total loses the difference in LP. Armour does not count."), "hand-to-hand"
    )
    usual = (encounter.attacker.kind.melee, encounter.target.kind.melee)
    if (attacker.dice, defender.dice) != usual:
        yield Reason(_("The cards in play change the dice rolled."), "equipment")
    if attacker.wounds_on_tie:
        outflanks = fight.arc in (Arc.SIDE, Arc.REAR)
        yield Reason(_("A tie costs the target 1 LP."), "facing" if outflanks else "counter-attack")
    if defender.wounds_on_tie:
        yield Reason(_("A tie costs the attacker 1 LP."), "counter-attack")
    if fight.arc is Arc.REAR:
        yield Reason(_("From the rear, the attacker cannot be hurt."), "facing")
    yield from _of_rerolls(_("The attacker may re-roll a die: %(source)s."), attacker.rerolls)
    yield from _of_rerolls(_("The target may re-roll a die: %(source)s."), defender.rerolls)
    if attacker.dodges or defender.dodges:
        yield _dodge()


def _of_rerolls(sentence: str, sources: tuple[Reroll, ...]) -> Iterator[Reason]:
    return (Reason(sentence % {"source": source.label}, source.rule) for source in sources)


def _dodge() -> Reason:
    return Reason(
        _("Lightning Reflexes: a wound is dodged on a 3 on one red die, given a free square."),
        "lightning-reflexes",
    )
