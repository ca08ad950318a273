import logging

import pytest
from django.urls import reverse

SECRET = "Zk3-s9_Qw7LmX2aB"


@pytest.mark.parametrize(
    ("route", "before"), [("groups:join", []), ("chronicle:shared", []), ("groups:reset", ["MQ"])]
)
def test_the_secret_of_a_link_is_never_logged(settings, route, before):
    link = reverse(route, args=[*before, SECRET])
    logging.getLogger("django.request").error(
        "Internal Server Error: %s", link, exc_info=KeyError(SECRET)
    )
    written = (settings.DATA_FOLDER / "errors.log").read_text("utf-8")
    assert link.replace(SECRET, "[hidden]") in written
    assert SECRET not in written
