from typing import Any

from django import forms

from encounters.models import Character
from encounters.models.fields import NAME_LENGTH, validate_one_line
from encounters.people import User

from .models import REASON_LENGTH, Title


class VoidForm(forms.Form):
    reason = forms.CharField(max_length=REASON_LENGTH, validators=[validate_one_line])


class SeasonForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, required=False, validators=[validate_one_line])


class TitleForm(forms.Form):
    name = forms.CharField(max_length=NAME_LENGTH, validators=[validate_one_line])


class ChallengeForm(forms.Form):
    def __init__(self, *args: Any, title: Title, user: User) -> None:
        super().__init__(*args)
        self.fields["character"] = forms.ModelChoiceField(
            title.eligible().filter(owner=user), label="Who fights for you?", empty_label=None
        )


class _HolderField(forms.ModelChoiceField[Character]):
    def label_from_instance(self, obj: Character) -> str:
        return f"{obj} ({obj.owner})"


class AwardForm(forms.Form):
    reason = forms.CharField(
        help_text="Members will see this.",
        max_length=REASON_LENGTH,
        required=False,
        validators=[validate_one_line],
    )

    def __init__(self, *args: Any, title: Title) -> None:
        super().__init__(*args)
        self.fields["holder"] = _HolderField(
            title.eligible().select_related("owner"), empty_label="Nobody", required=False
        )
        self.order_fields(["holder"])
