"""What questions, reasons and the log name as the cause of something."""

from rules.engine.declared import Declared
from rules.engine.words import gettext_noop as _


class Source(Declared):
    """A house rule, or the name of a skill, an equipment card or an order."""

    rule: str
    """The id of the entry of the rules reference that explains it."""


AIMING = Source(code="aimed", name=_("Aimed fire"), rule="aimed-fire")
EXPOSED_REAR = Source(code="rear", name=_("Unarmoured target shot from the rear"), rule="facing")
