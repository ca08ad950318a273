"""How many connections the server holds, and for how long.

A browser keeps up to six open after loading a page, and opens another if it finds them closed.
"""

import sys
from contextlib import suppress
from typing import Any

MOST = 4000
# Each connection may also hold a file, for a large upload or download.
_FILES_EACH, _OTHER_FILES = 2, 100

# Windows has only select(), which watches 512 sockets, so idle ones must give way sooner.
WINDOWS = {"connection_limit": 500, "channel_timeout": 5, "cleanup_interval": 1}


def waitress_limits() -> dict[str, Any]:
    """Also raises this process's limit of open files, which is 256 on macOS and 1024 on Linux."""
    if sys.platform == "win32":
        return WINDOWS
    import resource

    wanted = MOST * _FILES_EACH + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    files, allowed = (
        wanted if n == resource.RLIM_INFINITY else min(n, wanted) for n in (soft, hard)
    )
    if files < allowed:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
            files = allowed
    return {
        "connection_limit": max(files - _OTHER_FILES, _OTHER_FILES) // _FILES_EACH,
        "channel_timeout": 15,
        "cleanup_interval": 1,
        # select() fails on any file numbered above 1023.
        "asyncore_use_poll": True,
    }
