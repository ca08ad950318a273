"""Shows on a model's stat line the saves that its abilities always give it."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from rosters.armies.importing.notices import Code, Notice
from rules.klaisus.armies import Model
from rules.klaisus.effects.conditions import Facts, Party, holds
from rules.klaisus.effects.effect import Effect, When
from rules.klaisus.effects.kinds import Kind
from rules.klaisus.effects.rules import Rule

_FIELDS = {Kind.INVULNERABLE: "invulnerable", Kind.IGNORES_WOUNDS: "ignore_wounds"}
_MENTIONED = re.compile(r"(?i)([2-6])\+ invulnerable|invulnerable save (?:of|is) ([2-6])\+")


def protected(model: Model, rules: Sequence[Rule], keywords: frozenset[str]) -> Model:
    """The effects stay in their rules. A model uses only its best roll, so none counts twice."""
    facts = Facts(own=Party(keywords=keywords, model=model))
    for effect in (effect for rule in rules for effect in rule.effects):
        field = _FIELDS.get(effect.kind)
        if field and _is_permanent(effect) and holds(effect.when, facts):
            model = replace(model, **{field: min(int(effect.value), getattr(model, field) or 7)})
    return model


def _is_permanent(effect: Effect) -> bool:
    return not (effect.to or effect.until) and replace(effect.when, has=(), models=()) == When()


def doubtful_saves(models: Sequence[Model], rules: Sequence[Rule]) -> list[Notice]:
    """The unread sentences that mention a better invulnerable save than some model has."""
    worst = max(model.invulnerable or 7 for model in models)
    return [
        Notice(code=Code.CONDITIONAL_SAVE, field="invulnerable", found=rule.name, used=roll)
        for rule in rules
        for reminder in rule.reminders
        for found in _MENTIONED.finditer(reminder.text)
        if int(roll := found[1] or found[2]) < worst
    ]
