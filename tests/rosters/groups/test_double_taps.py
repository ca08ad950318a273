"""A second tap on a form that makes an account or sets a password ends as the first did."""

from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from threading import Barrier

import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from django.utils import timezone

from rosters.groups import double_taps, membership
from rosters.groups.ownership import password_reset_path, setup_code
from rosters.models import Player
from tests.conftest import PASSWORD

PASSWORDS = ("password1", "password2", "new_password1", "new_password2")
WRONG = dict.fromkeys(PASSWORDS, "three other words")


@pytest.fixture(params=["first run", "sign-up", "open link", "personal link", "password link"])
def opened(request, transactional_db, settings, add_member):
    """A browser that shows the form, the form's address, and what is typed in it."""
    settings.OPEN_SIGN_UP = True
    address = "/"
    if request.param != "first run":
        group = request.getfixturevalue("organiser").group
        address = {
            "sign-up": lambda: "/sign-up/",
            "open link": lambda: membership.invite(group).get_absolute_url(),
            "personal link": lambda: membership.invite(
                group, group.players.create(name="Zoe")
            ).get_absolute_url(),
            "password link": lambda: password_reset_path(add_member(group, "Zoe").user),
        }[request.param]()
    browser = Client(enforce_csrf_checks=True)
    page = browser.get(address, follow=True)
    form = {"code": setup_code(), "group_name": "Club", "name": "Zoe", "username": "Zoe"}
    form |= dict.fromkeys(PASSWORDS, PASSWORD)
    form["csrfmiddlewaretoken"] = str(page.context["csrf_token"])
    return browser, page.request["PATH_INFO"], form


def twin(browser):
    """The same browser, had it dropped the answer to its next request."""
    other = Client(enforce_csrf_checks=True)
    other.cookies = deepcopy(browser.cookies)
    return other


def assert_in_the_group(browser, answer):
    assert browser.get(answer.url, follow=True).resolver_match.view_name == "group_home"
    assert get_user(browser) == Player.objects.get(name="Zoe").user


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_the_second_tap_is_signed_in(opened, first_answer_arrived):
    browser, address, form = opened
    (browser if first_answer_arrived else twin(browser)).post(address, form)
    assert_in_the_group(browser, browser.post(address, form))


def test_two_taps_at_once_are_both_signed_in(opened):
    browser, address, form = opened
    together, taps = Barrier(2), [twin(browser), twin(browser)]

    def tap(one):
        together.wait()
        try:
            return one.post(address, form)
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(tap, taps))
    for one, answer in zip(taps, answers, strict=True):
        assert_in_the_group(one, answer)


def test_another_password_is_no_second_tap_and_guesses_are_throttled(opened, settings):
    browser, address, form = opened
    twin(browser).post(address, form)
    for _ in range(settings.AXES_FAILURE_LIMIT):
        browser.post(address, form | WRONG)
    browser.post(address, form)
    assert not get_user(browser).is_authenticated


def test_an_old_form_signs_nobody_in(opened):
    browser, address, form = opened
    twin(browser).post(address, form)
    earlier = timezone.now() - double_taps.RECENT
    User.objects.update(date_joined=earlier, last_login=earlier)
    browser.post(address, form)
    assert not get_user(browser).is_authenticated
