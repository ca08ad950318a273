"""A group's own content, drawn at random from all that a declaration accepts.

Fields are drawn from their annotations, so a new trait or effect is played as soon as it exists.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any, TypeVar, get_type_hints

from msgspec import inspect as shapes

from rules.crusade.content import BUILT_IN, Content
from rules.crusade.content.chapters import Chapter
from rules.crusade.content.equipment import Equipment
from rules.crusade.content.orders import Order
from rules.crusade.content.profiles import Profile
from rules.crusade.content.races import Race
from rules.crusade.content.skills import Skill
from rules.crusade.content.weapons import Weapon
from rules.crusade.dice import MAX_POOL, pool
from rules.engine.declared import OWN, Declared
from rules.engine.dice import Die

Sort = TypeVar("Sort", bound=Declared)

_OWN_FIRST = 0.7
_MOST_TRIES = 10_000


def any_content(random: Random) -> Content:
    """Some declarations of each sort. Each may refer to built-in ones, and to those before it."""
    draw = _Draw(random)
    for sort, count in ((Race, 2), (Weapon, 5), (Skill, 4), (Equipment, 5), (Order, 3)):
        for _each in range(count):
            draw.declaration(sort)
    for _each in range(3):
        draw.declaration(Profile, race=draw.among(Race))
        draw.declaration(Chapter)
    for commander in (True, False, False):
        draw.declaration(Profile, race=None, commander=commander)
    return Content.of(draw.declared)


def one_of(declarations: Sequence[Sort], random: Random) -> Sort:
    """Any of them, though more often one of the group's own."""
    own = [each for each in declarations if each.own]
    return random.choice(own if own and random.random() < _OWN_FIRST else declarations)


class _Draw:
    def __init__(self, random: Random) -> None:
        self._random = random
        self.declared: list[Declared] = []

    def declaration(self, sort: type[Declared], **given: object) -> None:
        """Draw the other fields, and draw them again until the declaration accepts them."""
        code = f"{sort.__name__.lower()}{len(self.declared)}"
        # Its name would break any code that took a group's words for a format or for markup.
        given |= {"code": OWN + code, "name": f"{code} 100% <{{b}}>"}
        to_draw = {name: shape for name, shape in _shapes(sort).items() if name not in given}
        fields = {name: self._value(shape) for name, shape in to_draw.items()}
        for _try in range(_MOST_TRIES):
            # One field at a time, so that what needs a rare combination of them still gets it.
            name = self._random.choice(list(to_draw))
            fields[name] = self._value(to_draw[name])
            with suppress(ValueError):
                self.declared.append(sort(**fields, **given))  # type: ignore[arg-type]
                return
        raise ValueError(f"No valid {sort.__name__} was drawn.")

    def among(self, sort: type[Sort]) -> Sort:
        known = [each for each in (*BUILT_IN, *self.declared) if isinstance(each, sort)]
        return one_of(known, self._random)

    def _value(self, shape: shapes.Type) -> Any:
        random = self._random
        match shape:
            case shapes.BoolType():
                return random.random() < 0.5
            case shapes.IntType(ge=int(lowest), le=int(highest)):
                return random.randint(lowest, highest)
            case shapes.StrType(pattern=None):
                return "50% of <the> {words}"
            case shapes.StrType():
                return f"#{random.randrange(1 << 24):06x}"
            case shapes.NoneType():
                return None
            case shapes.LiteralType(values=values):
                return random.choice(values)
            case shapes.EnumType(cls=members):
                return random.choice(list(members))
            case shapes.UnionType(types=types):
                return self._value(random.choice(types))
            case shapes.CustomType(cls=sort):
                return self.among(sort)
            case shapes.VarTupleType(item_type=shapes.StructType(cls=item)) if item is Die:
                count = random.randint(1, MAX_POOL)
                red = random.randint(0, count)
                return pool(red, count - red)
            case shapes.VarTupleType(item_type=item_shape, max_length=int(most)):
                return tuple(self._value(item_shape) for _each in range(random.randint(0, most)))
            case shapes.StructType(cls=struct, fields=fields):
                return struct(**{each.name: self._value(each.type) for each in fields})
        raise TypeError(f"Cannot draw a {shape!r}.")


def _shapes(sort: type) -> dict[str, shapes.Type]:
    hints = get_type_hints(sort, localns={sort.__name__: sort}, include_extras=True)
    return {name: shapes.type_info(hint) for name, hint in hints.items()}
