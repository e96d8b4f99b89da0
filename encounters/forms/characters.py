from typing import Any

from django import forms

from encounters.models import Character

from .portraits import PortraitField


class CharacterForm(forms.ModelForm[Character]):
    """Who a character is. The sheet has a form of its own, drawn from the system's types."""

    picture = PortraitField(
        label="Portrait",
        required=False,
        help_text="A JPEG, PNG, WebP or GIF of up to 8 MB. It is cropped to a square.",
    )
    remove_picture = forms.BooleanField(label="Remove the portrait", required=False)

    class Meta:
        model = Character
        fields = ["name", "colour"]
        widgets = {
            "name": forms.TextInput(attrs={"dir": "auto"}),
            "colour": forms.RadioSelect(attrs={"class": "swatches"}),
        }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.portrait:
            del self.fields["remove_picture"]

    def character(self, sheet: dict[str, Any]) -> Character:
        """The character as edited, not yet saved."""
        character = self.save(commit=False)
        character.sheet = sheet
        if self.cleaned_data["picture"] or self.cleaned_data.get("remove_picture"):
            character.portrait = self.cleaned_data["picture"] or ""
        return character
