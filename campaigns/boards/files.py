"""A mission as JSON: the file that groups exchange, and the draft that the editor sends."""

from typing import Any

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from campaigns.json_files import FileFormat
from rosters.versions import RefusedError
from rules.crusade.board.limits import malformed
from rules.crusade.board.mission import Mission, kinds_in
from rules.engine.storing import to_builtins

MAX_BYTES = 500_000

MISSION_FILE = FileFormat(
    name="honour-roll-crusade-mission",
    version=1,
    key="mission",
    max_bytes=MAX_BYTES,
    max_depth=12,
    foreign=_("This is not a mission file from Honour Roll."),
    too_large=_("This is too large for a mission: the limit is %(size)d kB."),
    too_deep=_("This is nested too deeply to be a mission."),
    damage=_("This mission is damaged: %(cause)s."),
)


def write_file(mission: Mission) -> bytes:
    return MISSION_FILE.write(mission)


def read_file(content: bytes) -> Mission:
    mission = _mission(MISSION_FILE.unwrap(content))
    kinds = kinds_in(mission)
    if len({kind.code for kind in kinds}) < len(kinds):
        raise MISSION_FILE.damaged(gettext("two different figures share a code"))
    return mission


def read_draft(text: str) -> Mission:
    return _mission(MISSION_FILE.parse(text.encode()))


def _mission(data: Any) -> Mission:
    mission: Mission = MISSION_FILE.convert(data, Mission)
    if broken := malformed(mission):
        raise RefusedError(" ".join(fault.text for fault in broken))
    MISSION_FILE.require_known_fields(data, to_builtins(mission))
    return mission
