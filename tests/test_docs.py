"""The manual's links lead somewhere, and the code that it names exists."""

import pkgutil
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
INDEXES = sorted(ROOT.glob("docs/*/README.md"))
PACKAGES = ("campaigns", "rosters", "rules", "tests")
FOLDERS = (*PACKAGES, "static", "templates", ".ci")

MODULE = re.compile(rf"({'|'.join(PACKAGES)})(\.\w+)+")
SOURCE_PATH = re.compile(
    rf"[\w./*-]+\.(py|js|css|html|svg|po|toml)|({'|'.join(FOLDERS)})/\S+|(?!pdf/)\w[\w/]*/"
)
# Keys, dice, the endings of roster files, and the start of a secure address.
PLAYER_TYPES = re.compile(r"[-+xD\d]+|\.(ros|rosz|json)|https://")


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda page: str(page.relative_to(ROOT)))


def prose(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))


def code_spans(page):
    return re.findall(r"`([^`]+)`", prose(page))


def links(page):
    """The file and the anchor of each relative link."""
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        path, _, anchor = link.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", prose(page))
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.fixture(scope="module")
def sources():
    return [*ROOT.iterdir(), *(path for name in FOLDERS for path in (ROOT / name).rglob("*"))]


@each(PAGES)
def test_every_link_and_anchor_resolves(page):
    for target, anchor in links(page):
        assert target.is_file()
        assert not anchor or anchor in anchors(target)


@each(INDEXES)
def test_an_index_lists_every_page_of_its_folder(page):
    assert set(page.parent.glob("*.md")) - {target for target, _ in links(page)} == {page}


@each(PAGES)
def test_every_source_path_exists(page, sources):
    """A page may give only the end of a path, such as ``log.py``."""
    for named in filter(SOURCE_PATH.fullmatch, code_spans(page)):
        assert any(path.match(named) for path in sources), named


@each(PAGES)
def test_every_dotted_name_imports(page):
    for named in filter(MODULE.fullmatch, code_spans(page)):
        assert named.endswith(".py") or pkgutil.resolve_name(named)


@each(sorted(ROOT.glob("docs/playing/*.md")))
def test_a_playing_page_names_no_code(page):
    assert [span for span in code_spans(page) if not PLAYER_TYPES.fullmatch(span)] == []
    assert re.findall(r"```|\w+_\w+|\w+\.py\b|honour-roll", page.read_text("utf-8")) == []
