"""Forms for creating an account and signing in."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict
from django.utils.translation import gettext_lazy as _

from rosters.groups import throttle
from rosters.groups.forms import GroupForm, OwnNameForm
from rosters.groups.ownership import is_setup_code, stored_username, waiting_groups
from rosters.posting import posted

PASSWORD_HELP = _("At least 8 characters, and hard to guess. Three unrelated words work well.")
TOO_MANY_TRIES = _("Too many wrong tries. Wait ten minutes, then try again.")


class SignInForm(auth.AuthenticationForm):
    def clean_username(self) -> str:
        return stored_username(self.cleaned_data["username"])

    def get_invalid_login_error(self) -> ValidationError:
        if getattr(self.request, "axes_locked_out", False):
            return ValidationError(TOO_MANY_TRIES)
        return ValidationError(_("That username and password do not match."))


class _PasswordFaultsFirst(auth.SetPasswordMixin):  # type: ignore[type-arg]
    """Moves password errors such as "too short" from the confirmation to the first field."""

    def validate_password_for_user(
        self, user: User, password_field_name: str = "password2"
    ) -> None:
        super().validate_password_for_user(user, password_field_name.replace("2", "1"))


class NewAccountForm(_PasswordFaultsFirst, OwnNameForm, auth.UserCreationForm):  # type: ignore[type-arg]
    field_order = ["name", "username"]

    def __init__(self, data: QueryDict | None, *, known_name: str = "") -> None:
        super().__init__(data)
        self.known_name = known_name
        if known_name:
            del self.fields["name"]
        username = self.fields["username"]
        username.help_text = _("To sign in with: one word, without spaces. No email is needed.")
        username.widget.attrs.pop("autofocus", None)
        self.fields["password1"].help_text = PASSWORD_HELP
        self.fields["password2"].help_text = ""

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"].lower()
        if User.objects.filter(username__iexact=username).exists():
            raise ValidationError(_("This username is taken. Choose another."))
        return username

    def unsaved_account(self) -> User:
        user: User = self.save(commit=False)
        user.first_name = self.known_name or self.cleaned_data["name"]
        return user


class FirstRunForm(GroupForm, NewAccountForm):
    code = forms.CharField(
        label=_("Set-up code"),
        max_length=40,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "characters"}),
        help_text=_("It is shown in the window where Honour Roll was started."),
    )
    field_order = ["code", "name", "username", "password1", "password2", "group_name"]

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.request = request
        self.group_is_waiting = waiting_groups().exists()
        if self.group_is_waiting:
            del self.fields["group_name"]
        else:
            # The browser must let the import button through without a name.
            self.fields["group_name"].required = False

    def clean_group_name(self) -> str:
        name: str = self.cleaned_data["group_name"]
        if "import" in self.data:
            return ""
        if not name:
            raise ValidationError(self.fields["group_name"].error_messages["required"])
        return name

    def clean_code(self) -> str:
        code: str = self.cleaned_data["code"]
        if throttle.must_wait(self.request):
            raise ValidationError(TOO_MANY_TRIES)
        if not is_setup_code(code):
            throttle.note_wrong_guess(self.request)
            raise ValidationError(_("That is not the set-up code."))
        return code


class SignUpForm(GroupForm, NewAccountForm):
    field_order = ["group_name", "name", "username"]

    def __init__(self, request: HttpRequest) -> None:
        super().__init__(posted(request))
        self.request = request

    def clean(self) -> dict[str, Any]:
        if not throttle.may_sign_up(self.request):
            raise ValidationError(
                _("Too many accounts were made from this network. Try again in ten minutes.")
            )
        return super().clean() or {}


class NewPasswordForm(_PasswordFaultsFirst, auth.SetPasswordForm):  # type: ignore[type-arg]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["new_password1"].help_text = PASSWORD_HELP
        self.fields["new_password2"].help_text = ""


class ChangePasswordForm(NewPasswordForm, auth.PasswordChangeForm):
    """Asks for the old password too."""
