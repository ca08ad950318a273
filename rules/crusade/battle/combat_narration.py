"""The log's lines for shots and fights: the dice, the re-rolls, the armour, and why."""

from rules.crusade.arcs import Arc
from rules.crusade.battle import events as ev
from rules.crusade.battle.plans import rule_of
from rules.crusade.battle.rolls import shown, total
from rules.crusade.battle.state import BattleState
from rules.crusade.content import effects as fx
from rules.crusade.reasons import reminder
from rules.engine.game import Line
from rules.engine.words import gettext as _

_SHARE_RULES = {
    ev.Share.TOTAL: "firing",
    ev.Share.CANNON: "assault-cannon",
    ev.Share.ONE_DIE: "rapid-fire",
    ev.Share.BLAST: "missile-launcher",
    ev.Share.BEAM: "plasma-gun",
}


def narrate_combat(state: BattleState, event: ev.Event) -> Line | None:
    match event:
        case ev.Fired():
            return _fired(state, event)
        case ev.Rerolled() | ev.RerollForced():
            return _rerolled(state, event)
        case ev.Hit():
            return _hit(state, event)
        case ev.Fought():
            return _fought(state, event)
        case ev.FightSettled():
            return _settled(state, event)
        case ev.HazardRolled():
            text = _("An attack with no firer rolls %(total)d.") % {"total": total(event.faces)}
            return Line(text, shown(event.faces), "events")
        case ev.DodgeRolled():
            if event.dodged:
                words = _("%(figure)s dodges unhurt (%(source)s): move him one square.")
            else:
                words = _("%(figure)s fails to dodge (%(source)s).")
            text = words % {
                "figure": state.figures[event.figure].label,
                "source": event.source.label,
            }
            return Line(text, (event.face.shown,), event.source.rule, notable=event.dodged)
        case ev.Wounded():
            names = {"figure": state.figures[event.figure].label}
            words = _("%(figure)s loses %(lost)d LP, and is down to %(life)d.")
            return Line(words % {**names, "lost": event.lost, "life": event.life}, rule="figures")
        case ev.Cornered():
            words = _("%(figure)s has no free square to dodge to.")
            rule = rule_of(state, state.figures[event.figure], fx.Dodges)
        case ev.Halted():
            words, rule = _("%(figure)s is stopped short, and moves no further."), "snap-fire"
        case ev.ShotHeld(trigger=ev.Trigger.SNAP):
            words = _("%(figure)s keeps his snap shot for later.")
            rule = rule_of(state, state.figures[event.figure], fx.HoldsSnapShot)
        case ev.ShotHeld():
            words = _("%(figure)s does not fire back.")
            rule = rule_of(state, state.figures[event.figure], fx.ReturnsFire)
        case _:
            return None
    return Line(words % {"figure": state.figures[event.figure].label}, rule=rule)


def _fired(state: BattleState, event: ev.Fired) -> Line:
    rule = event.weapon.pattern.rule
    if event.trigger is ev.Trigger.SNAP:
        words, rule = _("%(firer)s takes a snap shot at %(target)s (%(weapon)s)."), "snap-fire"
    elif event.trigger is ev.Trigger.RETURN:
        words = _("%(firer)s fires back at %(target)s (%(weapon)s).")
        rule = rule_of(state, state.figures[event.firers[0]], fx.ReturnsFire)
    elif len(event.firers) > 1:
        words, rule = _("%(firer)s fire as one at %(target)s."), "grouped-fire"
    elif event.target is None:
        words = _("%(firer)s fires at an empty square (%(weapon)s).")
    else:
        words = _("%(firer)s fires at %(target)s (%(weapon)s).")
    text = words % {
        "firer": ", ".join(state.figures[firer].label for firer in event.firers),
        "target": state.figures[event.target].label if event.target else "",
        "weapon": event.weapon.label,
    }
    aimed = _("The shot is aimed.") if event.aimed else ""
    return Line(
        _sentences(text, aimed, *_reminders(state, *event.firers)), shown(event.faces), rule
    )


def _rerolled(state: BattleState, event: ev.Rerolled | ev.RerollForced) -> Line:
    if isinstance(event, ev.Rerolled):
        words = _("%(figure)s re-rolls a %(old)d and gets %(new)d (%(source)s).")
        source, rule = event.source.label, event.source.rule
    else:
        words = _("%(figure)s faces the shot and has a %(old)d re-rolled: it shows %(new)d.")
        source, rule = "", "forced-reroll"
    text = words % {
        "figure": state.figures[event.figure].label,
        "old": event.old.value,
        "new": event.new.value,
        "source": source,
    }
    return Line(text, shown(event.faces), rule)


def _hit(state: BattleState, event: ev.Hit) -> Line:
    words = {
        ev.Share.TOTAL: _("%(figure)s takes %(total)d against armour %(armour)d."),
        ev.Share.CANNON: _("%(figure)s takes a share of %(total)d against armour %(armour)d."),
        ev.Share.ONE_DIE: _("%(figure)s takes one die, %(total)d, against armour %(armour)d."),
        ev.Share.BLAST: _("%(figure)s takes %(total)d from the blast against armour %(armour)d."),
        ev.Share.BEAM: _("%(figure)s takes %(total)d from the beam against armour %(armour)d."),
    }[event.share]
    name = state.figures[event.figure].label
    text = _sentences(
        words % {"figure": name, "total": event.total, "armour": event.armour},
        _("Armour is 1 lower from the rear.") if event.armour_lowered else _arc(event.arc),
        _("No wound.") if event.total <= event.armour else "",
        *_reminders(state, event.figure),
    )
    dice = shown(event.faces) if event.share is ev.Share.ONE_DIE else ()
    return Line(text, dice, "facing" if event.armour_lowered else _SHARE_RULES[event.share])


def _fought(state: BattleState, event: ev.Fought) -> Line:
    words = _("%(attacker)s attacks %(defender)s hand to hand: %(attack)s against %(defence)s.")
    sources = ", ".join(each.label for each in event.changed_by)
    text = _sentences(
        words
        % {**_pair(state, event), "attack": _sum(event.attack), "defence": _sum(event.defence)},
        _arc(event.arc),
        _("In play (%(sources)s).") % {"sources": sources} if sources else "",
        *_reminders(state, event.attacker, event.defender),
    )
    return Line(text, shown(event.attack + event.defence), "hand-to-hand")


def _settled(state: BattleState, event: ev.FightSettled) -> Line:
    rule = event.sources[0].rule if event.counter_attack else "hand-to-hand"
    if event.attack > event.defence:
        words = _("%(attacker)s wins, %(attack)d to %(defence)d.")
    elif event.attack < event.defence and event.attacker_loss:
        words = _("%(defender)s wins, %(defence)d to %(attack)d.")
    elif event.attack < event.defence:
        words = _("%(defender)s has %(defence)d to %(attack)d, but hurts nobody behind him.")
        rule = "facing"
    elif event.attacker_loss and event.defender_loss:
        words = _("A tie at %(attack)d: with %(source)s, each wounds the other.")
    elif event.attacker_loss:
        words = _("A tie at %(attack)d: %(source)s wounds %(attacker)s.")
    elif event.counter_attack:
        words = _("A tie at %(attack)d: %(source)s wounds %(defender)s.")
    elif event.defender_loss:
        words = _("A tie at %(attack)d, which %(attacker)s wins from the side or the rear.")
        rule = "facing"
    else:
        words = _("A tie at %(attack)d: nobody is hurt.")
    source = ", ".join(each.label for each in event.sources)
    totals = {"attack": event.attack, "defence": event.defence}
    return Line(words % {**_pair(state, event), **totals, "source": source}, rule=rule)


def _reminders(state: BattleState, *figures: str) -> list[str]:
    """Their skills that are words alone: the app may have rolled without asking anything."""
    held = (state.figures[each].skill for each in figures)
    skills = dict.fromkeys(each.talent for each in held if each and not each.talent.effects)
    return [reminder(each) for each in skills]


def _pair(state: BattleState, event: ev.Fought | ev.FightSettled) -> dict[str, str]:
    return {
        "attacker": state.figures[event.attacker].label,
        "defender": state.figures[event.defender].label,
    }


def _arc(arc: Arc | None) -> str:
    if arc is None:
        return ""
    return {
        Arc.FRONT: _("It counts as from the front."),
        Arc.SIDE: _("It comes from the side."),
        Arc.REAR: _("It comes from the rear."),
    }[arc]


def _sum(faces: ev.Faces) -> str:
    return "+".join(str(face.value) for face in faces) or "0"


def _sentences(*sentences: str) -> str:
    return " ".join(sentence for sentence in sentences if sentence)
