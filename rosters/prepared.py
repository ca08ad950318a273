"""Queries whose SQL is worked out once, for the few that every tap and every poll make.

Building and compiling a queryset takes several times as long as running it. This leans on how a
Django 5.2 queryset asks for its compiler: tests/rosters/test_prepared.py holds that.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import Any, Generic, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import QuerySet

Arguments = ParamSpec("Arguments")
Row = TypeVar("Row")

_FIRST_MARK = 31_416
"""Numbers from here up stand in for the arguments while the SQL is worked out. Any column fits."""


class _Plan(Generic[Row]):
    """A queryset with its compiler, for one connection and therefore one thread."""

    def __init__(self, queryset: QuerySet[Any, Row], marks: range) -> None:
        self._queryset: Any = queryset
        compiler: Any = queryset.query.get_compiler(queryset.db)
        self._compiler = compiler
        self._sql, self._params = compiler.as_sql()
        if not all(mark in self._params for mark in marks):
            raise TypeError("A prepared query must pass each number untouched to a filter.")
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda columns: converters
        vars(queryset.query)["get_compiler"] = lambda using: compiler

    def rows(self, numbers: Iterable[object]) -> list[Row]:
        given = dict(enumerate(numbers, _FIRST_MARK))
        statement = self._sql, [given.get(param, param) for param in self._params]
        self._compiler.as_sql = lambda: statement
        return list(self._queryset._iterable_class(self._queryset))


def prepared(build: Callable[Arguments, QuerySet[Any, Row]]) -> Callable[Arguments, list[Row]]:
    """Turns a function that returns a queryset into one that returns its rows.

    Positional arguments are whole numbers, which it passes untouched to filters. Keyword arguments
    may shape the query, and each set of them is compiled apart.
    """
    untyped: Callable[..., QuerySet[Any, Row]] = build

    @lru_cache(maxsize=256)
    def plan(_connection: object, count: int, **shape: object) -> _Plan[Row]:
        marks = range(_FIRST_MARK, _FIRST_MARK + count)
        return _Plan(untyped(*marks, **shape), marks)

    @wraps(build)
    def rows(*numbers: Any, **shape: Any) -> list[Row]:
        return plan(connections[DEFAULT_DB_ALIAS], len(numbers), **shape).rows(numbers)

    return rows
