"""Keeps out of the logs the links that let their holder in."""

import logging
import re

_SECRET_LINK = re.compile(r"/(join|reset/[\w-]+|shared)/([\w-]+)(?![\w.-]*\.(?:py|html)\b)")
_SHORTEST_SECRET = 12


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
