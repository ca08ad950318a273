"""The ticks of an attack card that state what is so at the table."""

from collections.abc import Mapping, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from rules.klaisus import layout
from rules.klaisus.armies import Weapon, WeaponType
from rules.klaisus.battle.commands import Volley
from rules.klaisus.battle.geometry import Group
from rules.klaisus.battle.state import AttackKind, BattleUnit, MoveKind
from rules.klaisus.battle.strikes import Strike
from rules.klaisus.battle.table.reach import DECLARED_WITHIN
from rules.klaisus.battle.weapons import Arm
from rules.klaisus.battle.wielding import OF_ITS_ATTACKS, Wielder, is_defence
from rules.klaisus.effects.effect import Contact
from rules.klaisus.effects.selection import weapon_effects


class TableFacts:
    """A fact has a tick only if one of these weapons, or an effect, turns on it."""

    def __init__(
        self, wielder: Wielder, target: BattleUnit, arms: Sequence[Arm], kind: AttackKind
    ) -> None:
        self.wielder, self.target, self.kind = wielder, target, kind
        self.types = {arm.weapon.type for arm in arms}
        kinds = ((arm, {model.kind: model for model in arm.bearers}) for arm in arms)
        groups = [Group(arm.weapon, (m,)) for arm, models in kinds for m in models.values()]
        self.conditions = {when for group in groups for when in wielder.conditions(group)}
        strike = Strike(wielder, target)
        limits = {
            inches
            for group in groups
            for inches in strike.limits(group)
            if not (group.rapid and inches == group.weapon.range / 2)
        }
        self.distances = {f"within-{inches:g}": inches for inches in sorted(limits)}
        self.contacts = (
            self._contacts([arm.weapon for arm in arms]) if kind is AttackKind.FIGHT else {}
        )

    def fields(self) -> dict[str, forms.Field]:
        shoots, heavy = self.kind is AttackKind.SHOOTING, WeaponType.HEAVY in self.types
        moves = any((when.moved, when.unit_moved) != (None, None) for when in self.conditions)
        advances = any(when.advanced is not None for when in self.conditions)
        offered = {
            "half": (_("Half range"), WeaponType.RAPID_FIRE in self.types),
            "cover": (_("In cover"), self.kind is not AttackKind.FIGHT),
            "moved": (
                pgettext("unit", "Moved") if moves else _("Heavy weapon moved"),
                moves or (shoots and heavy),
            ),
            "advanced": (
                pgettext("unit", "Advanced"),
                advances or (shoots and WeaponType.ASSAULT in self.types),
            ),
        }
        labels = {name: label for name, (label, matters) in offered.items() if matters}
        for name, inches in self.distances.items():
            figure = layout.inches(round(inches * layout.INCH))
            labels[name] = _("Within %(inches)s") % {"inches": figure}
        for name, (unit, contact) in self.contacts.items():
            labels[name] = {
                Contact.CHARGED: _("%(unit)s charged"),
                Contact.WAS_CHARGED: _("%(unit)s was charged"),
                Contact.INTERVENED: _("%(unit)s intervened"),
            }[contact] % {"unit": unit.name}
        return {name: forms.BooleanField(label=t, required=False) for name, t in labels.items()}

    def likely(self, volleys: Sequence[Volley]) -> list[str]:
        """The ticks that a card opens with. A fight that was not on record began with a charge."""
        state, done = self.wielder.state, self.wielder.unit.activity
        move = done.move if self.kind is AttackKind.SHOOTING else done.move or done.earlier_move
        facts = {
            "half": any(volley.half_range for volley in volleys),
            "moved": move is not None,
            "advanced": move is MoveKind.ADVANCE,
        }
        for name, inches in self.distances.items():
            facts[name] = self.kind is AttackKind.OVERWATCH and inches >= DECLARED_WITHIN
        for name, (unit, contact) in self.contacts.items():
            usual = Contact.CHARGED if unit.side is state.side else Contact.WAS_CHARGED
            facts[name] = contact is usual and not state.foes_of(unit)
        return [name for name, so in facts.items() if so]

    def stated(self, ticked: Mapping[str, Any]) -> dict[str, Any]:
        """The fields of the command that these ticks give."""
        contact: dict[str, tuple[Contact, ...]] = {}
        for name, (unit, how) in self.contacts.items():
            if ticked[name]:
                contact[unit.id] = (*contact.get(unit.id, ()), how)
        move = MoveKind.NORMAL if ticked.get("moved") else None
        return {
            "cover": ticked.get("cover", False),
            "move": MoveKind.ADVANCE if ticked.get("advanced") else move,
            "within": min((d for name, d in self.distances.items() if ticked[name]), default=None),
            "contact": contact,
        }

    def _contacts(self, weapons: Sequence[Weapon]) -> dict[str, tuple[BattleUnit, Contact]]:
        """Only the side whose turn it is charges, and only the other is charged or intervenes."""
        wielder, target = self.wielder, self.target
        held = (named.effect for m in wielder.unit.living for named in wielder.effects(m))
        armed = (named.effect for weapon in weapons for named in weapon_effects(weapon))
        own = [effect for effect in (*held, *armed) if effect.kind.topic in OF_ITS_ATTACKS]
        theirs = (named.effect for m in target.living for named in wielder.effects(m, target))
        return {
            f"{contact}-{unit.id}": (unit, contact)
            for unit, effects in ((wielder.unit, own), (target, list(filter(is_defence, theirs))))
            for contact in Contact
            if any(contact in effect.when.contact for effect in effects)
            and (contact is Contact.CHARGED) == (unit.side is wielder.state.side)
        }
