from typing import Any

from django import forms

from encounters.models import Encounter, Group, Visibility

SHOWN_TO_GROUP = [c for c in Visibility.choices if c[0] in (Visibility.GROUP, Visibility.PUBLIC)]


class MatchForm(forms.ModelForm[Encounter]):
    one = forms.ModelChoiceField[Any](None, label="One player", empty_label="Choose a member")
    other = forms.ModelChoiceField[Any](None, label="The other", empty_label="Choose a member")
    visibility = forms.ChoiceField(label="Who may watch and read the log", choices=SHOWN_TO_GROUP)

    field_order = ["one", "other"]

    class Meta:
        model = Encounter
        fields = ["stakes", "visibility", "time_limit", "waits_for_scenes"]
        labels = {"time_limit": "Time for each move", "waits_for_scenes": "Wait for scenes"}
        help_texts = {"stakes": "What is fought over, in up to 300 characters."}

    def __init__(self, *args: Any, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.instance.group = group
        for name in "one", "other":
            field = self.fields[name]
            assert isinstance(field, forms.ModelChoiceField)
            field.queryset = group.members.filter(is_active=True).order_by("username")
