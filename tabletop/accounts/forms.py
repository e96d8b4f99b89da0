"""allauth's forms in the site's own words, and the form for a player's settings."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from allauth.account import forms as account
from allauth.account.adapter import get_adapter
from allauth.account.utils import passthrough_next_redirect_url
from allauth.core.exceptions import ImmediateHttpResponse
from allauth.socialaccount import forms as social
from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import REDIRECT_FIELD_NAME
from django.db import IntegrityError
from django.http import HttpRequest
from django.shortcuts import redirect

from tabletop.accounts import names
from tabletop.accounts.models import User

NEW_PASSWORD_HELP = "At least 8 characters, and not a common password."


class Plain(forms.Form):
    """Labels with no colon, and no placeholders that only repeat them."""

    wording: dict[str, tuple[str, str]] = {}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            if name in self.wording:
                field.label, field.help_text = self.wording[name]


class LoginForm(Plain, account.LoginForm):
    wording = {"login": ("Name", ""), "password": ("Password", "")}

    def clean_login(self) -> str:
        """The name as it is stored, since allauth forgives letter case and nothing else."""
        typed: str = self.cleaned_data["login"]
        user = User.objects.filter(username__iexact=typed).first()
        return user.username if user else typed


class NewAccount(Plain):
    wording = {
        "username": ("Name", f"What other players will see. Up to {names.MAX_LENGTH} characters."),
        "password1": ("Password", NEW_PASSWORD_HELP),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = (
            "To hear when it is your move, and to reset a lost password."
            if settings.MAIL_ENABLED
            else "This site sends no email, so keep your password somewhere safe."
        )

    def clean_username(self) -> str:
        name = names.tidy(self.cleaned_data["username"])
        User._meta.get_field("username").run_validators(name)
        return str(get_adapter().clean_username(name))


class SignupForm(NewAccount, account.SignupForm):
    def try_save(self, request: HttpRequest) -> Any:
        try:
            return super().try_save(request)
        except IntegrityError:
            # The name went while the password was being hashed: most likely to a double click.
            user = User.objects.get_by_natural_key(self.cleaned_data["username"])
            if user.check_password(self.cleaned_data["password1"]):
                return user, None
        messages.error(request, "Somebody took that name just now. Choose another.")
        again = passthrough_next_redirect_url(request, request.path, REDIRECT_FIELD_NAME)
        raise ImmediateHttpResponse(redirect(again))


class DiscordSignupForm(NewAccount, social.SignupForm):
    pass


class ChangePasswordForm(Plain, account.ChangePasswordForm):
    wording = {
        "oldpassword": ("Current password", ""),
        "password1": ("New password", NEW_PASSWORD_HELP),
        "password2": ("New password again", ""),
    }


class SetPasswordForm(Plain, account.SetPasswordForm):
    wording = ChangePasswordForm.wording


class ResetPasswordKeyForm(Plain, account.ResetPasswordKeyForm):
    wording = ChangePasswordForm.wording


class ReauthenticateForm(Plain, account.ReauthenticateForm):
    wording = {"password": ("Password", "")}


class ResetPasswordForm(Plain, account.ResetPasswordForm):
    pass


class AddEmailForm(Plain, account.AddEmailForm):
    wording = {"email": ("New address", "You will be sent a link that confirms it.")}


@cache
def time_zones() -> list[tuple[str, str]]:
    places = sorted(name for name in available_timezones() if "/" in name)
    # Etc/GMT+5 is five hours behind GMT, which nobody expects.
    zones = ["UTC", *(name for name in places if not name.startswith("Etc/"))]
    return [("", "The same as my browser"), *((name, name.replace("_", " ")) for name in zones)]


class TimeZoneForm(Plain):
    time_zone = forms.ChoiceField(choices=time_zones, required=False)
