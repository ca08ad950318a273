"""An attack on request: its targets, then one card whose ticks state what changes the dice."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaigns.battles.klaisus.light import casualties, figures, rows
from campaigns.battles.klaisus.modifiers import ModifiedForm
from campaigns.battles.klaisus.volleys import number_field
from rules.engine.action import Action, RefusedError
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.abilities import offence
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.light.attacks import band, likely_volleys, plan
from rules.klaisus.battle.light.losses import companions, line_of
from rules.klaisus.battle.shooting import grounded
from rules.klaisus.battle.state import AttackKind, BattleState, BattleUnit, MoveKind
from rules.klaisus.battle.weapons import PLAIN_KEY, Arm, arms
from rules.klaisus.muster import Side


def attacker(state: BattleState, data: QueryDict) -> tuple[BattleUnit, AttackKind] | None:
    """The unit and the kind of attack that a link or a card names, if it can still be made."""
    unit = state.units.get(data.get("unit", ""))
    kind = next((kind for kind in AttackKind if kind == data.get("kind")), None)
    return (unit, kind) if unit and kind and rows.can_attack(state, unit, kind) else None


def is_aimed(state: BattleState, data: QueryDict) -> bool:
    found, target = attacker(state, data), state.units.get(data.get("target", ""))
    return bool(found and target and target.on_table and target.side is not found[0].side)


def targets(state: BattleState, unit: BattleUnit, kind: AttackKind) -> dict[str, Any]:
    return {
        "heading": f"{band(state, unit).name} · {rows.kind_label(kind)}",
        "advice": gettext("Tap its target."),
        "targets": [
            shown._replace(link=rows.card_link(unit, kind, foe))
            for foe, shown in rows.enemies(state, unit)
        ],
    }


def _tick(label: Any) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _ticks(choices: list[tuple[str, str]]) -> forms.MultipleChoiceField:
    widget = forms.CheckboxSelectMultiple
    return forms.MultipleChoiceField(choices=choices, required=False, widget=widget)


def _nobody_free(idle: list[Arm]) -> str:
    text = gettext("%(weapons)s: no model is free for it. Untick another weapon.")
    return text % {"weapons": ", ".join(arm.name for arm in idle)}


class CardForm(ModifiedForm):
    """Always bound: a card that has just been opened holds the likely ticks."""

    kind = forms.CharField(widget=forms.HiddenInput)
    target = forms.CharField(widget=forms.HiddenInput)
    lost = forms.IntegerField(min_value=0, required=False)

    def __init__(self, state: BattleState, data: QueryDict) -> None:
        super().__init__(state, data)
        self.attack_kind = AttackKind(self.data["kind"])
        self.victim = state.units[self.data["target"]]
        self.band = band(state, self.subject)
        self.likely = likely_volleys(state, self.subject, self.victim.id, self.attack_kind)
        self.arms = self._arms()
        self.fields["weapons"] = _ticks([(arm.key, arm.name) for arm in self.arms])
        sorts = casualties.distinct(state, line_of(state, self.victim))
        self.fields["first"] = _ticks([(model.id, name) for model, name in sorts[1:]])
        self.facts = self._add(self._facts())
        counts = ((arm, self._add(self._counts(n, arm))) for n, arm in enumerate(self.arms))
        self.counts = [(arm, fields) for arm, fields in counts if fields]
        self.plain = offence(self.subject.modifiers)
        melee = self.attack_kind is AttackKind.FIGHT
        self.own, self.saves = self.add_attack_modifiers(self.plain, melee=melee)
        if (posted := len(companions(state, self.victim))) > 1:
            self.fields["sentries"] = forms.TypedChoiceField(
                label=_("Sentries aimed at"),
                choices=[(count, count) for count in range(1, posted + 1)],
                coerce=int,
                required=False,
            )
        if "version" not in data:
            self._tick_the_likely()

    @classmethod
    def shown(cls, state: BattleState, chosen: QueryDict) -> "CardForm":
        """Without the choices that casualties on another device have since taken away."""
        faulty, kept = cls(state, chosen), chosen.copy()
        for name in faulty.errors.keys() & faulty.fields.keys():
            field = faulty.fields[name]
            offered = field.valid_value if isinstance(field, forms.ChoiceField) else None
            kept.setlist(name, [one for one in kept.getlist(name) if offered and offered(one)])
        return cls(state, kept) if faulty.errors else faulty

    def _arms(self) -> list[Arm]:
        """In the order in which models take them up: the usual ones first, bare hands last."""
        usual = [volley.weapon for volley in self.likely]
        return sorted(
            arms(self.band, melee=self.attack_kind is AttackKind.FIGHT),
            key=lambda arm: (arm.key == PLAIN_KEY, [*usual, arm.key].index(arm.key)),
        )

    def _add(self, fields: dict[str, forms.Field]) -> list[forms.BoundField]:
        self.fields.update(fields)
        return [self[name] for name in fields]

    def _facts(self) -> dict[str, forms.Field]:
        types = {arm.weapon.type for arm in self.arms}
        shoots = self.attack_kind is AttackKind.SHOOTING
        offered = {
            "half": (_("Half range"), WeaponType.RAPID_FIRE in types),
            "cover": (_("In cover"), self.attack_kind is not AttackKind.FIGHT),
            "moved": (_("Heavy weapon moved"), shoots and WeaponType.HEAVY in types),
            "advanced": (pgettext("unit", "Advanced"), shoots and WeaponType.ASSAULT in types),
        }
        return {name: _tick(label) for name, (label, matters) in offered.items() if matters}

    def _counts(self, place: int, arm: Arm) -> dict[str, forms.Field]:
        most, fields = len(arm.bearers), dict[str, forms.Field]()
        if most > 1 and arm.weapon.type is not WeaponType.GRENADE:
            fields[f"models-{place}"] = number_field(_("Models"), pgettext("models", "All"), most)
            if arm.weapon.type is WeaponType.RAPID_FIRE:
                blank = gettext("As ticked")
                fields[f"half-{place}"] = number_field(_("At half range"), blank, most, 0)
        return fields

    def _tick_the_likely(self) -> None:
        move, data = self.band.activity.move, QueryDict(mutable=True)
        data.update({name: self.data[name] for name in ("unit", "kind", "target")})
        data.setlist("weapons", [volley.weapon for volley in self.likely])
        facts = {
            "half": any(volley.half_range for volley in self.likely),
            "moved": move is not None,
            "advanced": move is MoveKind.ADVANCE,
        }
        data.update({name: "on" for name, true in facts.items() if true})
        places = {arm.key: place for place, arm in enumerate(self.arms)}
        data.update({f"models-{places[v.weapon]}": str(v.models) for v in self.likely if v.models})
        chosen = (one for one in (*self.own, *self.saves) if one.initial is not False)
        data.update({one.name: str(one.initial) for one in chosen})
        self.data = data

    @property
    def title_line(self) -> str:
        return f"{self.band.name} → {band(self.state, self.victim).name}"

    @property
    def kind_label(self) -> str:
        return rows.kind_label(self.attack_kind)

    @property
    def is_counted(self) -> bool:
        return any(field.value() for _arm, fields in self.counts for field in fields)

    @property
    def is_modified(self) -> bool:
        return self.is_valid() and self.modified(self.plain) != self.plain

    def clean(self) -> None:
        if self.cleaned_data.get("weapons") == []:
            raise ValidationError(gettext("Tick at least one weapon."))
        if self.errors:
            return
        with suppress(RefusedError):  # The sheet and the engine both give that reason.
            used = plan(Action(self.state, apply), self.command()).groups.keys()
            usual = {volley.weapon for volley in self.likely}
            if idle := [arm for arm in self._ticked() if arm.key not in used | usual]:
                raise ValidationError(_nobody_free(idle))

    def command(self) -> cmd.Attack:
        data = self.cleaned_data
        move = MoveKind.NORMAL if data.get("moved") else None
        return cmd.Attack(
            self.subject.id,
            self.victim.id,
            self.attack_kind,
            tuple(self._volley(n, a) for n, a in enumerate(self.arms) if a.key in data["weapons"]),
            cover=data.get("cover", False),
            move=MoveKind.ADVANCE if data.get("advanced") else move,
            lost=data["lost"],
            first=tuple(data["first"]),
            app_dice="roll" in self.data,
            modifiers=self.modified(self.plain) if self.is_modified else None,
            sentries=data.get("sentries") or 1,
        )

    def _volley(self, place: int, arm: Arm) -> cmd.Volley:
        data = self.cleaned_data
        half = data.get(f"half-{place}")
        if half is None and data.get("half") and arm.weapon.type is WeaponType.RAPID_FIRE:
            half = len(arm.bearers)
        return cmd.Volley(arm.key, self.victim.id, data.get(f"models-{place}"), half_range=half)

    def sheet(self) -> dict[str, Any]:
        """The dice that the ticks amount to and the keypad of casualties, or else the faults."""
        if not self.is_valid():
            return {"faults": [error for errors in self.errors.values() for error in errors]}
        command = self.command()
        try:
            planned = plan(Action(self.state, apply), command)
        except RefusedError as refused:
            return {"faults": [refused.refusal.reason]}
        expected = sum(one.expected(self.state, its).wounds for one, its in planned.shares())
        line = line_of(self.state, self.victim, self.cleaned_data["first"])
        idle = [arm for arm in self._ticked() if arm.key not in planned.groups]
        return {
            "figures": figures.figures(planned),
            "notes": [
                *([_nobody_free(idle)] if idle else ()),
                *self._cautions(command),
                *figures.ignoring(planned),
            ],
            "forecast": casualties.forecast(line, expected),
            "counts_models": casualties.counts_models(line),
            "keys": [casualties.Key(0, "0"), *casualties.keys(line)],
            "likely": round(expected),
        }

    def _ticked(self) -> list[Arm]:
        return [arm for arm in self.arms if arm.key in self.cleaned_data["weapons"]]

    def _cautions(self, command: cmd.Attack) -> list[str]:
        """What the record says against this attack. The table has the last word."""
        cautions = []
        if self.attack_kind is AttackKind.SHOOTING:
            advanced = MoveKind.ADVANCE in (command.move, self.band.activity.move)
            if grounded(self.band):
                cautions.append(gettext("%(unit)s Fell Back, so it cannot shoot."))
            elif advanced and any(a.weapon.type is not WeaponType.ASSAULT for a in self._ticked()):
                cautions.append(gettext("%(unit)s Advanced, so it fires only Assault weapons."))
        own_turn = self.subject.side is self.state.side
        if self.attack_kind is (AttackKind.OVERWATCH if own_turn else AttackKind.SHOOTING):
            cautions.append(gettext("%(unit)s is firing out of turn. Was End turn forgotten?"))
        cautions = [text % {"unit": self.band.name} for text in cautions]
        if self.state.quiet and self.victim.side is Side.DEFENDER:
            fight = self.attack_kind is AttackKind.FIGHT
            if not fight:
                cautions.append(gettext("Firing raises the alarm."))
            elif self.victim.sentry:
                cautions.append(gettext("A sentry that survives raises the alarm."))
        return cautions
