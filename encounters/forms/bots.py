from django import forms

from rulesets.lab.bots import LABELS


class LevelForm(forms.Form):
    """How well a bot that the GM seats is to play."""

    level = forms.ChoiceField(choices=LABELS, required=False)

    def clean_level(self) -> str:
        return self.cleaned_data["level"] or "expert"
