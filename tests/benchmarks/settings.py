"""The site's own settings, with the baselines' addresses added."""

from campaigns.site.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
