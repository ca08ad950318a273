"""Forms that give a command, and whose choices are things of one battle."""

from collections.abc import Mapping
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from django import forms
from django.http import QueryDict

State = TypeVar("State")

Things: TypeAlias = Mapping[str, tuple[Any, str]]
"""Each thing on offer and its label, by key."""


class OneOf(forms.ChoiceField):
    """A choice among things that are not text, cleaned to the thing itself."""

    def offer(self, things: Things) -> None:
        self.things = {key: thing for key, (thing, _label) in things.items()}
        self.choices = [(key, label) for key, (_thing, label) in things.items()]

    def clean(self, value: Any) -> Any:
        return self.things[super().clean(value)]


class CommandForm(forms.Form, Generic[State]):
    """Its fields are named as those of its command. A ``reason`` is asked last."""

    title: ClassVar[Any]
    command_type: ClassVar[Any]

    def __init__(self, state: State, data: QueryDict | None = None, **kwargs: Any) -> None:
        super().__init__(data, **kwargs)
        self.state = state
        self.order_fields([name for name in self.fields if name != "reason"])
        for name, choices in self.choices().items():
            field = self.fields[name]
            if isinstance(field, OneOf):
                field.offer(choices)
            elif isinstance(field, forms.ChoiceField):
                field.choices = [(key, label) for key, (_thing, label) in choices.items()]

    @classmethod
    def shown(cls, state: State, chosen: QueryDict) -> "CommandForm[State]":
        """The form to show: bound if it has just been refused, or else preset from the link."""
        return cls(state, chosen if "version" in chosen else None, initial=chosen.dict())

    def choices(self) -> Mapping[str, Things]:
        """What each field that lists things of this battle has on offer."""
        return {}

    @property
    def possible(self) -> bool:
        return all(self.choices().values())

    def command(self) -> Any:
        return self.command_type(**self.cleaned_data)
