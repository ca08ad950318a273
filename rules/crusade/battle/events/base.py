"""How every event is stored."""

from msgspec import Struct


class BaseEvent(Struct, frozen=True, omit_defaults=True):
    pass
