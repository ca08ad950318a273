import re

from campaigns.site.catalogues import ROOT


def test_every_script_but_htmx_is_loaded_as_a_module():
    pages = (path.read_text("utf-8") for path in (ROOT / "templates").rglob("*.html"))
    tags = [tag for page in pages for tag in re.findall(r"<script[^>]*>", page)]
    (classic,) = (tag for tag in tags if 'type="module"' not in tag)
    assert "django_htmx" in classic
