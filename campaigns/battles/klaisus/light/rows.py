"""Units as the light mode lists them. The sentries share one row."""

from collections.abc import Sequence

from django.utils.http import urlencode
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaigns.battles.klaisus.forces import Button, Row, opens, row
from rules.klaisus.battle.checks import is_unalerted_sentry
from rules.klaisus.battle.light.attacks import band
from rules.klaisus.battle.state import AttackKind, BattleState, BattleUnit
from rules.klaisus.battle.weapons import arms
from rules.klaisus.muster import Side


def listed(state: BattleState, side: Side) -> list[BattleUnit]:
    """Its units on the table, with one sentry standing for them all."""
    return [*(unit for unit in state.on_table(side) if not unit.sentry), *sentries(state, side)[:1]]


def sentries(state: BattleState, side: Side) -> list[BattleUnit]:
    """One of each kind and condition, the likeliest to be attacked first."""
    posted = [unit for unit in state.on_table(side) if unit.sentry]
    alike: dict[object, list[BattleUnit]] = {}
    for unit in posted:
        condition = (unit.sheet, unit.models[0].wounds, bool(state.foes_of(unit)))
        alike.setdefault(condition, []).append(unit)
    runs = sorted(alike.values(), key=lambda run: (not state.foes_of(run[0]), -len(run)))
    return [run[-1] for run in runs]


def joint_row(state: BattleState, unit: BattleUnit, buttons: Sequence[Button] = ()) -> Row:
    return row(state, band(state, unit), *buttons)


def enemies(state: BattleState, unit: BattleUnit) -> list[tuple[BattleUnit, Row]]:
    """What it may aim at, with those that it is fighting first."""
    side, foes = unit.side.other, state.foes_of(unit)
    posted = sentries(state, side)

    def shown(foe: BattleUnit) -> Row:
        joint = joint_row(state, foe)
        if foe.sentry and len(posted) > 1:
            return row(state, foe)._replace(name=f"{joint.name} · {foe.sheet.models[0].name}")
        return joint

    found = [*(foe for foe in state.on_table(side) if not foe.sentry), *posted]
    return [(foe, shown(foe)) for foe in sorted(found, key=lambda foe: foe not in foes)]


def card_link(unit: BattleUnit, kind: AttackKind, target: BattleUnit) -> str:
    return "?" + urlencode({"panel": "card", "unit": unit.id, "kind": kind, "target": target.id})


def usual_kinds(state: BattleState, unit: BattleUnit) -> tuple[AttackKind, AttackKind]:
    fire = AttackKind.SHOOTING if unit.side is state.side else AttackKind.OVERWATCH
    return fire, AttackKind.FIGHT


def attack_rows(state: BattleState, unit: BattleUnit) -> list[Row]:
    """Each enemy, with a button for each attack that this turn allows."""
    links = {kind: attack_links(state, unit, kind) for kind in usual_kinds(state, unit)}

    def buttons(foe: BattleUnit) -> tuple[Button, ...]:
        aimed = ((one, card_link(unit, kind, foe)) for kind in links for one in links[kind])
        return tuple(button._replace(link=link) for button, link in aimed)

    offered = enemies(state, unit) if any(links.values()) else []
    return [shown._replace(link="", buttons=buttons(foe)) for foe, shown in offered]


def kind_label(kind: AttackKind) -> str:
    return {
        AttackKind.SHOOTING: pgettext("unit button", "Shoot"),
        AttackKind.OVERWATCH: _("Overwatch"),
        AttackKind.FIGHT: pgettext("unit button", "Fight"),
    }[kind]


def can_attack(state: BattleState, unit: BattleUnit, kind: AttackKind) -> bool:
    return unit.on_table and bool(arms(band(state, unit), melee=kind is AttackKind.FIGHT))


def attack_links(state: BattleState, unit: BattleUnit, *kinds: AttackKind) -> list[Button]:
    """An attack that the unit has already made is dashed, and still offered."""
    if is_unalerted_sentry(state, unit) or not state.on_table(unit.side.other):
        return []
    done = {AttackKind.SHOOTING: unit.activity.shot, AttackKind.FIGHT: unit.activity.fought}
    return [
        opens(kind_label(kind), "aim", "irregular" * done.get(kind, False), unit=unit.id, kind=kind)
        for kind in kinds
        if can_attack(state, unit, kind)
    ]
