"""The site's settings, with a throwaway data folder and a fast password hasher."""

import atexit
import os
import shutil
import tempfile

os.environ["HONOUR_ROLL_DATA"] = tempfile.mkdtemp(prefix="honour-roll-tests-")
atexit.register(shutil.rmtree, os.environ["HONOUR_ROLL_DATA"], ignore_errors=True)

from campaigns.site.settings import *  # noqa: E402, F403
from campaigns.site.settings import DATA_FOLDER, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that each thread of a live server has a connection of its own, as in real use.
    DATABASES["default"]["TEST"] = {"NAME": DATA_FOLDER / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
