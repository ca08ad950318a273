"""Content as values: the base of a figure's profile, a weapon, a card and their like.

A declaration is not a ``Struct``, because msgspec would then always store it whole. See
``storing.py`` for its two stored forms.
"""

import re
from collections.abc import Callable, Iterable
from functools import cache
from threading import Lock
from types import ModuleType
from typing import Annotated, Any, Self, TypeAlias, dataclass_transform, get_type_hints
from weakref import WeakValueDictionary

import msgspec
from msgspec import NODEFAULT, Meta, Struct
from msgspec.structs import asdict

from rules.engine.words import gettext

OWN = "own-"
"""Begins every code of a group's own, and no built-in one: a later release cannot take it."""

MAX_NAME_LENGTH = 40
MAX_TEXT_LENGTH = 400

Name: TypeAlias = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_LENGTH)]
Text: TypeAlias = Annotated[str, Meta(max_length=MAX_TEXT_LENGTH)]

_OWN_CODE = re.compile(OWN + "[a-z0-9]{1,16}")
"""No further hyphen, so that a code is never the id of a numbered figure."""

_built_in: dict[tuple[type, str], Any] = {}
_alive: WeakValueDictionary[Struct, Any] = WeakValueDictionary()
_interning = Lock()


@dataclass_transform(kw_only_default=True, frozen_default=True)
class _Frozen:
    """Tells type checkers that the annotations of its subclasses are their keyword arguments."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"{self!r} is frozen.")


class Declared(_Frozen):
    """A frozen value with a code. A subclass annotates its fields, as a dataclass does.

    Declarations with equal fields are one object. So ``==``, ``is`` and ``hash`` cost no more than
    an enum's, and tell apart two declarations that share a code.

    Making one of a group's own raises ``ValueError`` if it could not be stored and read back.
    """

    code: str
    name: Name

    def __new__(cls, **fields: Any) -> Self:
        given = _shape(cls)(**fields)
        if fields["code"].startswith(OWN):
            return cls.from_stored(msgspec.to_builtins(given, enc_hook=to_stored))
        return cls._interned(given)

    def check(self) -> None:
        """Raise ``ValueError`` if the fields contradict each other."""

    @property
    def own(self) -> bool:
        """Whether a group wrote it."""
        return self.code.startswith(OWN)

    @property
    def label(self) -> str:
        return self.worded(self.name)

    def worded(self, words: str) -> str:
        """Built-in words in the reader's language, and a group's as it typed them."""
        return gettext(words) if words and not self.own else words

    def fields(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _shape(type(self)).__struct_fields__}

    def replace(self, **changes: Any) -> Self:
        """A changed copy. That of a built-in declaration needs a code of its own."""
        return type(self)(**self.fields() | changes)

    @classmethod
    def register(cls, module: ModuleType) -> tuple[Self, ...]:
        """Make the module's declarations of this class the built-in ones, and list them."""
        return cls.build_in(each for each in vars(module).values() if isinstance(each, cls))

    @classmethod
    def build_in(cls, declarations: Iterable[Self]) -> tuple[Self, ...]:
        """Have these stored as their codes, and list them."""
        found = tuple(declarations)
        for each in found:
            if _built_in.setdefault((cls, each.code), each) is not each:
                raise ValueError(f"Two declarations have the code {each.code!r}.")
        return found

    @classmethod
    def from_stored(cls, stored: object) -> Self:
        """The built-in declaration with this code, or the group's own with these fields."""
        if isinstance(stored, str):
            if (cls, stored) not in _built_in:
                raise UnknownCodeError(cls, stored)
            known: Self = _built_in[cls, stored]
            return known
        try:
            fields = msgspec.convert(stored, _shape(cls), dec_hook=from_stored)
        except (msgspec.ValidationError, RecursionError) as error:
            # As a plain ValueError, it gains the place of this value in the enclosing document.
            raise ValueError(str(error)) from None
        if not _OWN_CODE.fullmatch(fields.code):
            raise ValueError(f"A group's own code must match {_OWN_CODE.pattern} - at `$.code`")
        return cls._interned(fields)

    @classmethod
    def _interned(cls, fields: Struct) -> Self:
        with _interning:
            value: Self | None = _alive.get(fields)
            if value is None:
                value = object.__new__(cls)
                for name, field in asdict(fields).items():
                    object.__setattr__(value, name, field)
                value.check()
                _alive[fields] = value
            return value

    def __reduce__(self) -> tuple[Any, ...]:
        return from_stored, (type(self), to_stored(self))

    def __lt__(self, other: Self) -> bool:
        return self.code < other.code

    def __str__(self) -> str:
        return self.code

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.code}>"


class UnknownCodeError(ValueError):
    def __init__(self, sort: type, code: str) -> None:
        super().__init__(f"{code!r} is not a valid {sort.__name__}")


def to_stored(value: object) -> Any:
    """msgspec's ``enc_hook``: the code of a built-in declaration, the fields of a group's own."""
    if not isinstance(value, Declared):
        raise TypeError(f"Cannot store a {type(value).__name__}.")
    if value.own:
        return msgspec.to_builtins(value.fields(), enc_hook=to_stored)
    code = value.code
    if _built_in.get((type(value), code)) is value:
        return code
    raise ValueError(f"{value!r} is not built in, so its code must begin with {OWN!r}.")


def from_stored(sort: type[Declared], stored: object) -> Declared:
    """msgspec's ``dec_hook``."""
    return sort.from_stored(stored)


def _fields_struct(sort: type) -> Any:
    """The ``Struct`` with a declaration's fields, through which msgspec checks them."""
    hints = get_type_hints(sort, localns={sort.__name__: sort}, include_extras=True)
    fields = [(name, hint, getattr(sort, name, NODEFAULT)) for name, hint in hints.items()]
    return msgspec.defstruct(
        sort.__name__, fields, frozen=True, kw_only=True, forbid_unknown_fields=True
    )


_shape: Callable[[type], Any] = cache(_fields_struct)
