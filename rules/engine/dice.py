"""Dice, as the faces that they can show."""

from msgspec import Struct


class Die(Struct, frozen=True, cache_hash=True):
    name: str
    faces: tuple[int, ...]

    @property
    def values(self) -> tuple[int, ...]:
        """Each different face once, lowest first."""
        return tuple(sorted(set(self.faces)))
