"""The site's owner: the first account, and what it alone can do."""

from base64 import b32encode

from django.contrib.auth.models import User
from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_encode
from django.utils.translation import gettext as _

from rosters.groups.membership import found_group
from rosters.models import Group, Role, SiteSettings
from rules.crusade.lineup import MAX_NAME_LENGTH


def is_claimed() -> bool:
    return User.objects.exists()


def site_owner() -> User | None:
    return User.objects.filter(is_superuser=True).order_by("pk").first()


def setup_code() -> str:
    """The first-run code, shown in the server's terminal. Useless once an account exists."""
    letters = b32encode(salted_hmac("set-up code", "", algorithm="sha256").digest()).decode()
    return f"{letters[:5]}-{letters[5:10]}"


def is_setup_code(typed: str) -> bool:
    # The code has no 0, 1 or 8, so those can only be misread letters.
    plain = typed.upper().translate(str.maketrans("018", "OIB", "- "))
    return constant_time_compare(plain, setup_code().replace("-", ""))


def setup_address(site: str) -> str:
    """``first_run.js`` reads the code from the fragment, which reaches no log or Referer."""
    return f"{site}/#code={setup_code()}"


def waiting_groups() -> QuerySet[Group]:
    """Those imported before the site had an account, until its owner says which player they are."""
    return Group.objects.exclude(imported_from="").exclude(players__user__isnull=False)


@transaction.atomic
def claim_site(user: User, group_name: str) -> None:
    """Save the first account. It organises any sample groups, and a new group if one is named."""
    # Of two claims at once, the second waits here and then finds the first one's account.
    SiteSettings.objects.select_for_update().get_or_create(pk=SiteSettings.ROW)
    if is_claimed():
        raise ValidationError(_("This site already has an owner. Sign in instead."))
    user.is_superuser = True
    user.save()
    for group in Group.objects.filter(imported_from=""):
        group.players.create(user=user, name=usual_name(user), role=Role.ORGANISER)
    if group_name:
        found_group(user, group_name, usual_name(user))


@transaction.atomic
def create_owners_group(name: str) -> Group:
    """A new group for the site's owner. If there is none yet, the first account will get it."""
    group = Group.objects.create(name=name)
    if owner := site_owner():
        group.players.create(user=owner, name=usual_name(owner), role=Role.ORGANISER)
    return group


def usual_name(user: User) -> str:
    return (user.first_name or user.username)[:MAX_NAME_LENGTH]


def stored_username(typed: str) -> str:
    """The username as stored: lower case, unless it came from ``createsuperuser``."""
    return typed if User.objects.filter(username=typed).exists() else typed.lower()


def password_reset_path(user: User) -> str:
    """Stops working once the password changes or the user signs in, and in any case after a day."""
    account = urlsafe_base64_encode(str(user.pk).encode())
    return reverse("groups:reset", args=[account, default_token_generator.make_token(user)])


def set_site_address(address: str) -> None:
    SiteSettings.objects.update_or_create(pk=SiteSettings.ROW, defaults={"address": address})
