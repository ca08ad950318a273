from io import BytesIO

import pytest
from django.db import connection
from django.utils import timezone

from campaigns.archive.errors import ArchiveError
from campaigns.archive.importing import import_steps
from campaigns.archive.progress import finish
from campaigns.archive.tables import TABLES
from campaigns.archive.unfinished import PATIENCE, clear_stopped_imports
from rosters.models import Group
from tests.archives import read_group
from tests.load.site import Site

WRITE_DURING_EXPORT = """
import io, json, sqlite3, django
django.setup()
from django.db import connection
from campaigns.archive.exporting import export_steps
from campaigns.demo import add_sample_campaign
from rosters.models import Group
group, file = Group.objects.create(name="Club"), io.BytesIO()
add_sample_campaign(group)
other = sqlite3.connect(connection.settings_dict["NAME"], timeout=0, isolation_level=None)
for _ in export_steps(group, file, zipped=False):
    other.execute("UPDATE campaigns_crusadecampaign SET name = 'Renamed'")
print(json.loads(file.getvalue())["crusade_campaigns"][0]["name"] == "Renamed")
print(group.crusade_campaigns.get().name)
"""


def counts():
    return [Group.with_unfinished.count(), *(table.model.objects.count() for table in TABLES)]


def nearly_imported(exported, user):
    steps = import_steps(read_group(BytesIO(exported)), user)
    while next(steps).stage != "Checking the campaigns":
        pass
    return steps


def test_an_import_is_unseen_and_holds_no_transaction_until_it_ends(exported, outsider):
    groups, depth = list(Group.objects.all()), len(connection.atomic_blocks)
    for _ in import_steps(read_group(BytesIO(exported)), outsider.user):
        assert list(Group.objects.all()) == groups
        assert outsider.user.players.count() == 1
        assert len(connection.atomic_blocks) == depth
    assert outsider.user.players.count() == 2


def test_an_import_that_is_left_half_way_leaves_nothing(exported, outsider):
    before = counts()
    nearly_imported(exported, outsider.user).close()
    assert counts() == before


def test_an_import_that_has_stopped_is_cleared_and_cannot_go_on(exported, outsider):
    before, steps = counts(), nearly_imported(exported, outsider.user)
    clear_stopped_imports()
    assert counts() != before
    Group.with_unfinished.exclude(importing=None).update(importing=timezone.now() - 2 * PATIENCE)
    clear_stopped_imports()
    assert counts() == before
    with pytest.raises(ArchiveError):
        finish(steps)


@pytest.mark.slow
def test_an_export_on_sqlite_reads_one_moment_and_lets_others_write(tmp_path):
    site = Site(tmp_path)
    site.command("migrate")
    assert site.python("-c", WRITE_DURING_EXPORT).split() == ["False", "Renamed"]
