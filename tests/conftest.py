"""A group with one person in each role, and a client signed in as any of them."""

import gc

import pytest
from hypothesis import HealthCheck, settings

from campaigns.site.catalogues import compile_if_stale

compile_if_stale()
settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

PASSWORD = "a long passphrase"
SLOW_FOLDERS = {"benchmarks", "browser", "load"}


def pytest_configure():
    # With Python's own threshold, much of a run goes to looking for garbage among live objects.
    gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    from django.db import connection

    for item in items:
        uses_database = item.get_closest_marker("django_db") or (
            {"db", "transactional_db"} & set(item.fixturenames)
        )
        if uses_database and item.path.parent.name != "browser":
            item.add_marker("database")
        if item.path.parent.name in SLOW_FOLDERS or "honour_roll" in item.fixturenames:
            item.add_marker("slow")
        if (needs := item.get_closest_marker("sqlite_only")) and connection.vendor != "sqlite":
            item.add_marker(pytest.mark.skip(reason=f"Needs SQLite: {needs.args[0]}"))


@pytest.fixture(autouse=True)
def _english_again():
    yield
    from django.conf import settings as site
    from django.utils import translation

    if site.configured:
        translation.deactivate()


@pytest.fixture
def group(db, request):
    from rosters.models import Group
    from tests.sample_group import group_with_sample

    create = (
        group_with_sample if "sample_campaign" in request.fixturenames else Group.objects.create
    )
    return create(name="Thursday club")


@pytest.fixture
def sample_campaign(group):
    """Asking for it gives ``group`` the whole sample, much sooner than playing it would."""
    return group.crusade_campaigns.get()


@pytest.fixture
def add_member(django_user_model):
    def add(group, name, role=1):
        user = django_user_model.objects.create_user(name.lower(), password=PASSWORD)
        return group.players.create(name=name, user=user, role=role)

    return add


@pytest.fixture
def organiser(group, add_member):
    return add_member(group, "Organiser", role=3)


@pytest.fixture
def referee(group, add_member):
    return add_member(group, "Referee", role=2)


@pytest.fixture
def player(group, add_member):
    return add_member(group, "Player")


@pytest.fixture
def outsider(group, add_member):
    """The organiser of another group."""
    return add_member(type(group).objects.create(name="Another club"), "Outsider", role=3)


@pytest.fixture
def signed_in():
    from django.test import Client

    def client_for(member):
        client = Client()
        client.force_login(member.user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    return client_for
