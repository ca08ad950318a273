"""What the parts of the result form share."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError


class Part(forms.Form):
    """Its fields depend on one another, so a request may lack some that it now has.

    ``data`` must be mutable.
    """

    def add(self, name: str, field: forms.Field) -> None:
        """A field that was not sent stands at its initial value."""
        self.fields[name] = field
        if self.is_bound and self.add_prefix(name) not in self.data:
            data: Any = self.data
            data[self.add_prefix(name)] = data[self.add_initial_prefix(name)] = str(field.initial)

    def current(self, name: str) -> Any:
        """A field's value before the form is validated. One in error gives its initial value."""
        field = self.fields[name]
        try:
            return field.clean(self[name].value())
        except ValidationError:
            return field.to_python(field.initial)
