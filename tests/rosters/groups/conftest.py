import pytest


@pytest.fixture
def guest(group):
    """A player without an account."""
    return group.players.create(name="Guest")


@pytest.fixture
def owner(organiser):
    organiser.user.is_superuser = True
    organiser.user.save()
    return organiser
