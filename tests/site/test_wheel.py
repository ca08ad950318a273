from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder

from campaigns.site.catalogues import ROOT, sources


@pytest.mark.slow
def test_the_wheel_carries_all_that_the_site_needs(tmp_path):
    (built,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(built) as wheel:
        names = set(wheel.namelist())

    def files(*patterns):
        found = (path for pattern in patterns for path in ROOT.glob(pattern) if path.is_file())
        return {path.relative_to(ROOT).as_posix() for path in found}

    assert {f"campaigns/site/{name}" for name in files("templates/**/*", "static/**/*")} <= names
    assert files("rules/**/*.ttf", "rosters/migrations/*.py") <= names
    compiled = {path.with_suffix(".mo").relative_to(ROOT).as_posix() for path in sources()}
    assert "rules/locale/fr/LC_MESSAGES/django.mo" in compiled
    assert compiled <= names
    assert not any(name.startswith("tests/") or name.endswith(".po") for name in names)
