"""An attack on request: its targets, then one card whose ticks state what changes the dice."""

from contextlib import suppress
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import QueryDict
from django.utils.translation import gettext, pgettext
from django.utils.translation import gettext_lazy as _

from campaigns.battles.klaisus.attack_effects import EffectsForm, acting, as_listed, names, ticks
from campaigns.battles.klaisus.forecasts import own_risk
from campaigns.battles.klaisus.light import casualties, figures, rows
from campaigns.battles.klaisus.light.facts import TableFacts
from campaigns.battles.klaisus.volleys import number_field
from rules.engine.action import Action, RefusedError
from rules.klaisus.armies import WeaponType
from rules.klaisus.battle import commands as cmd
from rules.klaisus.battle.apply import apply
from rules.klaisus.battle.fights import when_chosen
from rules.klaisus.battle.light.attacks import Plan, band, likely_volleys, plan
from rules.klaisus.battle.light.losses import companions, line_of
from rules.klaisus.battle.state import AttackKind, BattleState, BattleUnit
from rules.klaisus.battle.weapons import Arm, loaded
from rules.klaisus.battle.wielding import Wielder
from rules.klaisus.effects.wording import worded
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


def _nobody_free(idle: list[Arm]) -> str:
    text = gettext("%(weapons)s: no model is free for it. Untick another weapon.")
    return text % {"weapons": ", ".join(arm.name for arm in idle)}


class CardForm(EffectsForm):
    """Always bound: a card that has just been opened holds the likely ticks."""

    kind = forms.CharField(widget=forms.HiddenInput)
    target = forms.CharField(widget=forms.HiddenInput)
    lost = forms.IntegerField(min_value=0, required=False)

    def __init__(self, state: BattleState, data: QueryDict) -> None:
        super().__init__(state, data)
        self.attack_kind = AttackKind(self.data["kind"])
        self.victim = state.units[self.data["target"]]
        self.band = band(state, self.subject)
        self.likely = likely_volleys(state, self.subject, self.victim, self.attack_kind)
        self.wielder = Wielder(state, self.band, overwatch=self.attack_kind is AttackKind.OVERWATCH)
        self.arms = self._arms()
        self.fields["weapons"] = ticks(
            (arm.key, arm.name) for arm in as_listed(self.arms, self.likely)
        )
        sorts = casualties.distinct(state, line_of(state, self.victim))
        self.fields["first"] = ticks([(model.id, name) for model, name in sorts[1:]])
        self.table = TableFacts(self.wielder, self.victim, self.arms, self.attack_kind)
        self.facts = self._add(self.table.fields())
        counts = ((arm, self._add(self._counts(n, arm))) for n, arm in enumerate(self.arms))
        self.counts = [(arm, fields) for arm, fields in counts if fields]
        self.add_effects(self.wielder, self.victim, self.arms, self.attack_kind)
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
        if self.attack_kind is AttackKind.FIGHT:
            return when_chosen(self.wielder, self.victim)
        return sorted(loaded(self.wielder), key=lambda arm: [*usual, arm.key].index(arm.key))

    def _add(self, fields: dict[str, forms.Field]) -> list[forms.BoundField]:
        self.fields.update(fields)
        return [self[name] for name in fields]

    def _counts(self, place: int, arm: Arm) -> dict[str, forms.Field]:
        most, fields = len(arm.bearers), dict[str, forms.Field]()
        if most > 1 and arm.weapon.type is not WeaponType.GRENADE:
            fields[f"models-{place}"] = number_field(_("Models"), pgettext("models", "All"), most)
            if arm.weapon.type is WeaponType.RAPID_FIRE:
                blank = gettext("As ticked")
                fields[f"half-{place}"] = number_field(_("At half range"), blank, most, 0)
        return fields

    def _tick_the_likely(self) -> None:
        data = QueryDict(mutable=True)
        data.update({name: self.data[name] for name in ("unit", "kind", "target")})
        data.setlist("weapons", [volley.weapon for volley in self.likely])
        data.update(dict.fromkeys(self.table.likely(self.likely), "on"))
        data.setlist("auras", self.fields["auras"].initial)
        places = {arm.key: place for place, arm in enumerate(self.arms)}
        data.update({f"models-{places[v.weapon]}": str(v.models) for v in self.likely if v.models})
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

    def clean(self) -> None:
        if self.cleaned_data.get("weapons") == []:
            raise ValidationError(gettext("Tick at least one weapon."))
        self.check_other()
        if self.errors:
            return
        with suppress(RefusedError):  # The sheet and the engine both give that reason.
            used = plan(Action(self.state, apply), self.command()).groups.keys()
            usual = {volley.weapon for volley in self.likely}
            if idle := [arm for arm in self._ticked() if arm.key not in used | usual]:
                raise ValidationError(_nobody_free(idle))

    def command(self) -> cmd.Attack:
        data = self.cleaned_data
        return cmd.Attack(
            self.subject.id,
            self.victim.id,
            self.attack_kind,
            tuple(self._volley(n, a) for n, a in enumerate(self.arms) if a.key in data["weapons"]),
            lost=data["lost"],
            first=tuple(data["first"]),
            app_dice="roll" in self.data,
            sentries=data.get("sentries") or 1,
            **self.table.stated(data),
            **self.stated(),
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
        shares = planned.shares()
        averages = [strike.expected(groups) for strike, groups in shares]
        expected, estimated = sum(a.wounds for a in averages), any(a.estimated for a in averages)
        acted = acting(figures.pools(planned))
        line = line_of(self.state, self.victim, self.cleaned_data["first"])
        idle = [arm for arm in self._ticked() if arm.key not in planned.groups]
        return {
            "figures": figures.figures(planned),
            "acting": names(acted),
            "effects": list(map(worded, acted)),
            "left": self.left_to_the_table(self._ticked()),
            "notes": [
                *([_nobody_free(idle)] if idle else ()),
                *self._cautions(planned),
                *figures.ignoring(planned),
                *own_risk(shares),
            ],
            "forecast": casualties.forecast(line, expected, estimated=estimated),
            "counts_models": casualties.counts_models(line),
            "keys": [casualties.Key(0, "0"), *casualties.keys(line)],
            "likely": round(expected),
        }

    def _ticked(self) -> list[Arm]:
        return [arm for arm in self.arms if arm.key in self.cleaned_data["weapons"]]

    def _cautions(self, planned: Plan) -> list[str]:
        """What the record says against this attack. The table has the last word."""
        cautions = []
        if self.attack_kind is AttackKind.SHOOTING:
            stated = planned.strike.wielder
            recorded = Wielder(self.state, self.band, stated.stated)
            bars = {one.bar(g, self.victim) for one in (stated, recorded) for g in planned.everyone}
            if "fell-back" in bars:
                cautions.append(gettext("%(unit)s Fell Back, so it cannot shoot."))
            elif "advanced" in bars:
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
