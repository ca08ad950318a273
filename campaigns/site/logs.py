"""Keeps out of the logs the links that let their holder in, and repeated warnings."""

import logging
import re

_SECRET_LINK = re.compile(r"/(join|reset/[\w-]+|shared)/([\w-]+)(?![\w.-]*\.(?:py|html)\b)")
_SHORTEST_SECRET = 12
_LONG_QUEUE = 50
_QUIET_SECONDS = 60


class DiscreetFormatter(logging.Formatter):
    """Hides the secret of an invitation, password or sharing link, in tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        secrets = {secret for _, secret in _SECRET_LINK.findall(text)}
        text = _SECRET_LINK.sub(r"/\1/[hidden]", text)
        # An exception may quote the secret without its link.
        for secret in secrets:
            if len(secret) >= _SHORTEST_SECRET:
                text = text.replace(secret, "[hidden]")
        return text


class OverloadFilter(logging.Filter):
    """Passes each of waitress's warnings once a minute, and none about a short queue."""

    def __init__(self) -> None:
        super().__init__()
        self.quiet_until: dict[tuple[str, int], float] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        if record.levelno > logging.WARNING:
            return True
        match record.name, record.args:
            case "waitress.queue", (int(depth),) if depth < _LONG_QUEUE:
                return False
        origin = record.pathname, record.lineno
        if record.created < self.quiet_until.get(origin, 0):
            return False
        self.quiet_until[origin] = record.created + _QUIET_SECONDS
        return True
