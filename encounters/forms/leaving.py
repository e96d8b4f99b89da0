from datetime import timedelta
from typing import Any

from django import forms
from django.contrib.auth import get_user_model

from encounters.people import User
from encounters.throttle import throttle

TRIES_AN_HOUR = 10


class LeavingForm(forms.Form):
    erases_posts = forms.BooleanField(
        label="Erase my posts too",
        help_text="Each leaves a mark that says that its author hid it.",
        required=False,
    )

    def __init__(self, *args: Any, user: User, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user
        if user.has_usable_password():
            widget = forms.PasswordInput({"autocomplete": "current-password"})
            self.fields["password"] = forms.CharField(
                label="Your password", strip=False, max_length=4096, widget=widget
            )
        else:  # They sign in with Discord.
            self.fields["name"] = forms.CharField(label="Type your name to confirm", max_length=150)

    def clean_password(self) -> None:
        key = f"delete-account:{self.user.pk}"
        throttle(key, limit=TRIES_AN_HOUR, per=timedelta(hours=1), what="tries")
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That isn't your password.")

    def clean_name(self) -> None:
        named = get_user_model().objects.filter(username__iexact=self.cleaned_data["name"])
        if not named.filter(pk=self.user.pk).exists():
            raise forms.ValidationError(f"Your name here is “{self.user}”.")
