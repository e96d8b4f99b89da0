from datetime import timedelta

from django import forms

from encounters.models.encounters import TIME_LIMITS


def in_seconds(limit: timedelta | None) -> str:
    return str(int(limit.total_seconds())) if limit else ""


class TimeLimitForm(forms.Form):
    time_limit = forms.TypedChoiceField(
        label="Time for each move",
        choices=[(in_seconds(limit), label) for limit, label in TIME_LIMITS.items()],
        coerce=lambda seconds: timedelta(seconds=int(seconds)),
        empty_value=None,
        required=False,
    )
    skips_absent = forms.BooleanField(
        label="Skip absent players",
        help_text="When time runs out they pass, or give the safe answer, and play goes on.",
        required=False,
    )
