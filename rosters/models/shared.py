"""What the models of every app share: values kept as JSON, and the record of each write."""

from typing import Any, Generic, Self, TypeVar, overload

from django.db import models

from rules.engine.storing import convert, to_builtins

Value = TypeVar("Value")


class Stored(Generic[Value]):
    """A value of the rules, kept in a JSON field: by default, the one named ``NAME_data``."""

    def __init__(self, shape: Any, field: str = "") -> None:
        self.shape, self.field = shape, field

    def __set_name__(self, _model: type, name: str) -> None:
        self.field = self.field or f"{name}_data"

    @overload
    def __get__(self, row: None, _model: type) -> Self: ...
    @overload
    def __get__(self, row: models.Model, _model: type) -> Value: ...
    def __get__(self, row: models.Model | None, _model: type) -> Any:
        return self if row is None else convert(getattr(row, self.field), self.shape)

    def __set__(self, row: models.Model, value: Value) -> None:
        setattr(row, self.field, to_builtins(value))


class Change(models.Model):
    """One write to a subject, which names these its ``changes``. See ``rosters.versions``.

    Each kind is unique by subject and version, so two writes that saw one version cannot both stay.
    """

    version = models.PositiveIntegerField(help_text="The version that the write started from.")
    digest = models.CharField(max_length=64, blank=True, help_text="Tells a repeat from a rival.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"@{self.version}"
