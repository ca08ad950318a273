"""A group that has the sample campaign. The sample is played once, and its rows are kept."""

from django.apps import apps

from campaigns.demo import add_sample_campaign
from rosters.models import Group

_rows = {}


def group_with_sample(name):
    """The rows keep their ids, so the test must not have stored anything yet."""
    assert not Group.objects.exists()
    if _rows:
        for model, rows in _rows.items():
            model.objects.bulk_create(model(**row) for row in rows)
    else:
        add_sample_campaign(Group.objects.create(name=name))
        for app in ("rosters", "battles", "campaigns"):
            for model in apps.get_app_config(app).get_models(include_auto_created=True):
                _rows[model] = list(model.objects.order_by("pk").values())
    return Group.objects.get()
