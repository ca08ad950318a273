"""The rule editor: one rule's words, which of them are carried out, and one open effect."""

from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from msgspec.structs import asdict, replace

from rosters.armies.forms.effects import ANY_END, EffectForm
from rosters.armies.forms.fields import LineField, NumberField, ProseField
from rosters.armies.rules.bindings import unbound
from rosters.armies.rules.places import Entry, Sort
from rosters.armies.rules.rewording import context_of, reminded, reminding, reworded, sentences_of
from rosters.armies.rules.sharing import peers_of
from rosters.editing import EditingForm
from rosters.models import RuleMapping
from rosters.versions import fingerprint
from rules.klaisus.armies import Army
from rules.klaisus.effects import limits
from rules.klaisus.effects.effect import Effect, Until
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.reading.context import Context
from rules.klaisus.effects.rules import Rule
from rules.klaisus.effects.wording import describe
from rules.klaisus.phases import TURN, Phase

_USUAL_ENDS = {Sort.POWER: Until.NEXT_PHASE, Sort.STRATAGEM: Until.END_OF_PHASE}
_NAMED = ("name", "warp_charge", "range", "cost")


class RuleForm(EditingForm):
    """Once it is valid, ``rule`` is the changed rule. With no effect ``opened``, it may add one."""

    strict = True

    def __init__(
        self,
        data: Any,
        army: Army,
        entry: Entry,
        opened: Effect | None,
        mapping: RuleMapping | None,
    ) -> None:
        self.army, self.entry, self.opened, self.rule = army, entry, opened, entry.rule
        rule, sort = entry.rule, entry.place.sort
        self.sentences = {fingerprint(text): text for text in sentences_of(rule)}
        left = reminded(rule)
        done = [mark for mark, text in self.sentences.items() if text not in left]
        super().__init__(data, initial=asdict(rule) | {"carried_out": done})
        self.fields |= _own_fields(sort)
        self.fields["removed"] = forms.MultipleChoiceField(
            label=_("Effects to remove"),
            choices=[(mark_of(effect), describe(effect)) for effect in rule.effects],
            required=False,
        )
        self.fields["carried_out"] = forms.MultipleChoiceField(
            label=_("Sentences that the effects carry out"),
            help_text=_("The others are left to the table: the battle shows them as reminders."),
            choices=list(self.sentences.items()),
            widget=forms.CheckboxSelectMultiple,
            required=False,
        )
        if not self.sentences:
            self.fields["whole"] = _tick(_("The effects carry out all of this text"), False)
        self.mapping = mapping
        self._offer_to_share(mapping)
        self.effect = _effect_form(data, sort, opened)

    @property
    def parts(self) -> list[forms.BaseForm]:
        return [self.effect]

    def figures(self) -> list[forms.BoundField]:
        return [self[name] for name in (*_NAMED[1:], "phase") if name in self.fields]

    def other_effects(self) -> list[tuple[str, str, bool]]:
        """Each that is not open: its mark, its words, and whether it is ticked for removal."""
        ticked = self["removed"].value() or ()
        marked = ((mark_of(one), one) for one in self.entry.rule.effects if one != self.opened)
        return [(mark, describe(effect), mark in ticked) for mark, effect in marked]

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.effect.is_valid() or self.errors:
            raise forms.ValidationError(_("Nothing is saved yet: mend what is marked below."))
        rule = replace(self.entry.rule, effects=self._effects())
        if "phase" in data:
            rule = replace(rule, phase=data["phase"])
        rule = reworded(rule, data["text"], self._context())
        rule = replace(rule, **{name: data[name] for name in _NAMED if name in data})
        self.rule = reminding(rule, self._left(rule))
        for fault in limits.rule_faults(self.rule):
            self.add_error(None, fault.text)
        return data

    def is_worth_remembering(self) -> bool:
        """Whether the saved rule is not simply what the grammar makes of its text."""
        rule = self.rule
        read = reworded(Rule(), rule.text, self._context())
        changed = rule.text == self.entry.rule.text and rule.effects != self.entry.rule.effects
        return bool(rule.text and (self.mapping or changed or _reading(rule) != _reading(read)))

    def _context(self) -> Context:
        return context_of(self.army, self.entry.place.sort, self.entry.unit, self.entry.weapon)

    def _effects(self) -> tuple[Effect, ...]:
        removed, given = self.cleaned_data["removed"], self.effect.effect
        effects = [
            given if effect == self.opened else effect
            for effect in self.entry.rule.effects
            if mark_of(effect) not in removed
        ]
        return tuple(dict.fromkeys(filter(None, [*effects, given])))

    def _left(self, rule: Rule) -> set[str]:
        """The sentences that are to be reminders: all of them, if the last effect is removed."""
        ticked = {self.sentences[mark] for mark in self.cleaned_data["carried_out"]}
        was, every = reminded(self.entry.rule), set(sentences_of(rule))
        claimed = every if self.cleaned_data.get("whole") else ticked & was
        if not rule.effects and claimed & reminded(rule):
            raise forms.ValidationError(
                _("Give an effect first: without one, nothing carries out that text.")
            )
        if self.entry.rule.effects and not rule.effects:
            return every
        return (reminded(rule) - claimed) | (set(self.sentences.values()) - was - ticked)

    def _offer_to_share(self, mapping: RuleMapping | None) -> None:
        """Each box starts ticked unless it would undo another change."""
        rule = self.entry.rule
        self.peers = peers_of(self.army, self.entry)
        if count := len(self.peers):
            label = ngettext(
                "Also change the other one like it in this army",
                "Also change the %(count)d others like it in this army",
                count,
            )
            alike = all(_reading(peer.rule) == _reading(rule) for peer in self.peers)
            holders = dict.fromkeys(peer.unit.name for peer in self.peers if peer.unit)
            self.fields["everywhere"] = _tick(label % {"count": count}, alike, ", ".join(holders))
        if self.entry.place.sort is not Sort.STRATAGEM:
            differs = mapping is not None and _reading(mapping.rule) != _reading(rule)
            self.fields["remember"] = _tick(
                _("Remember these effects for the group’s next imports of this text"),
                not differs,
                _("This replaces the other effects that the group remembers.") if differs else "",
            )


def mark_of(effect: Effect) -> str:
    """What a page calls it. It is the same for equal effects, wherever they are in their list."""
    return fingerprint(asdict(effect))


def _reading(rule: Rule) -> object:
    """What was made of its text, whoever has it."""
    return set(map(unbound, rule.effects)), reminded(rule)


def _tick(label: str, initial: bool, help_text: str = "") -> forms.Field:
    return forms.BooleanField(label=label, initial=initial, help_text=help_text, required=False)


def _own_fields(sort: Sort) -> dict[str, forms.Field]:
    text = ProseField(_("Text"), rows=4)
    text.help_text = _("An English text is read into effects when you save.")
    fields: dict[str, forms.Field] = {"text": text}
    if sort is not Sort.WEAPON:
        fields["name"] = LineField(_("Name of the rule"))
    if sort is Sort.POWER:
        fields["warp_charge"] = _ranged(_("Warp charge"), limits.WARP_CHARGES)
        fields["range"] = _ranged(_("Range, in inches"), limits.POWER_RANGES)
    if sort is Sort.STRATAGEM:
        fields["cost"] = _ranged(_("Cost, in command points"), limits.COSTS)
    if sort in (Sort.ABILITY, Sort.STRATAGEM):
        phases = [(phase, phase.label) for phase in (Phase.DEPLOYMENT, *TURN)]
        fields["phase"] = forms.TypedChoiceField(
            label=_("When it is used"),
            choices=[("", _("At any time")), *phases],
            coerce=Phase,
            empty_value=None,
            required=False,
        )
    return fields


def _ranged(label: str, allowed: range) -> forms.Field:
    return NumberField(label, allowed[0], allowed[-1])


def _effect_form(data: Any, sort: Sort, opened: Effect | None) -> EffectForm:
    """It offers what a battle carries out for that sort of rule, and what the effect has."""
    kinds, ends = set(Kind), list(ANY_END)
    if sort is Sort.WEAPON:
        kinds, ends = set(limits.WEAPON_KINDS), [None]
    elif usual := _USUAL_ENDS.get(sort):
        ends = [usual, *Until]
    if opened:
        kinds, ends = {opened.kind, *kinds}, [*ends, opened.until]
    reach = sort is not Sort.WEAPON or bool(opened and opened.to)
    ends = list(dict.fromkeys(ends))
    return EffectForm(data, opened, kinds=kinds, reach=reach, ends=ends, required=bool(opened))
