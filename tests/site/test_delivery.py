"""What is compressed on its way to a browser, and how long a static file is kept."""

import gzip

import pytest
from django.http import FileResponse, HttpResponse, StreamingHttpResponse
from django.templatetags.static import static

from campaigns.site.middleware import CompressText
from campaigns.site.static_files import fingerprint

GZIP = {"Accept-Encoding": "gzip"}


def test_a_page_is_compressed_for_a_browser_that_accepts_it(client, db):
    assert b"</html>" in gzip.decompress(client.get("/rules/", headers=GZIP).content)
    assert b"</html>" in client.get("/rules/").content


@pytest.mark.parametrize("name", ["site/base.css", "site/site.js", "site/icons.svg"])
def test_a_static_file_is_compressed_and_kept_for_a_year(client, settings, db, name):
    reply = client.get(static(name), headers=GZIP)
    assert gzip.decompress(reply.getvalue()) == (settings.STATICFILES_DIRS[0] / name).read_bytes()
    assert "max-age=31536000" in reply["Cache-Control"]


def test_a_range_of_a_static_file_is_sent_as_it_is(client, db):
    reply = client.get(static("site/base.css"), headers={**GZIP, "Range": "bytes=0-1"})
    assert reply.getvalue() == b"/*"


@pytest.mark.parametrize(
    ("reply", "kind"),
    [
        (FileResponse, "application/zip"),
        (HttpResponse, "application/pdf"),
        (StreamingHttpResponse, "application/x-ndjson"),
    ],
)
def test_downloads_and_progress_reports_are_sent_as_they_are(rf, reply, kind):
    middleware = CompressText(lambda request: reply([b"a" * 1000], content_type=kind))
    assert middleware(rf.get("/", headers=GZIP)).getvalue() == b"a" * 1000


def test_the_static_files_move_when_one_is_changed_or_renamed(tmp_path):
    file = tmp_path / "site" / "base.css"
    file.parent.mkdir()
    file.write_text("a")
    first = fingerprint(tmp_path)
    file.write_text("b")
    changed = fingerprint(tmp_path)
    file.write_text("a")
    assert fingerprint(tmp_path) == first
    file.rename(file.with_name("forms.css"))
    assert len({first, changed, fingerprint(tmp_path)}) == 3
