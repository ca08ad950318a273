"""A response that reports on long work as it goes, to ``static/archive/transfer.js``.

Each line is a JSON object. The last has the ``html`` to show, and a file's bytes may follow it.
"""

import json
from collections.abc import Generator, Iterator
from contextlib import closing

from django.http import HttpRequest, StreamingHttpResponse
from django.utils import timezone, translation

from campaigns.archive.progress import Progress


def wants_progress(request: HttpRequest) -> bool:
    return "X-Progress" in request.headers


def line(**values: object) -> bytes:
    return json.dumps(values).encode() + b"\n"


def streamed(work: Generator[Progress | bytes, None, None]) -> StreamingHttpResponse:
    """The work runs after the view has returned. It is stopped if the browser leaves."""
    language, zone = translation.get_language(), timezone.get_current_timezone()

    def chunks() -> Iterator[bytes]:
        shown = b""
        with translation.override(language), timezone.override(zone), closing(work):
            for step in work:
                if isinstance(step, bytes):
                    yield step
                elif (report := line(stage=step.stage, percent=step.percent)) != shown:
                    yield (shown := report)

    headers = {"X-Accel-Buffering": "no"}
    return StreamingHttpResponse(chunks(), content_type="application/x-ndjson", headers=headers)
