from typing import Any

from django import forms

from encounters.models import Sharing, StoredRulebook
from encounters.models.rulebooks import NOTE_LENGTH
from rulesets import rulebooks
from rulesets.rulebooks.files.text import MOST_RAW
from rulesets.rulebooks.limits import MOST_BYTES

from .house_rules import KeeperForm
from .widgets import Lines


class RulebookKeeperForm(KeeperForm):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["group"].label = "Who keeps it"
        self.fields["group"].help_text = "A group's members can play it, and its GMs can change it."


class FileForm(forms.Form):
    """A rulebook's file, or its pasted text. Once valid, `content` has passed its check."""

    file = forms.FileField(
        required=False,
        help_text=f"A rulebook's text file, of up to {MOST_BYTES // 1000} KB.",
        error_messages={"empty": "That file is empty."},
    )
    pasted = forms.CharField(
        label="Or paste its text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 8, "wrap": "off", "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if self.errors:
            return
        file, pasted = self.cleaned_data["file"], self.cleaned_data["pasted"]
        if not (file or pasted.strip()):
            raise forms.ValidationError("Choose a file, or paste a rulebook's text.")
        try:
            self.content = rulebooks.system_for(
                file.read(MOST_RAW + 1) if file else pasted
            ).rulebook
        except rulebooks.BadRulebook as error:
            raise forms.ValidationError(list(map(str, error.problems))) from None


class UploadForm(FileForm, RulebookKeeperForm):
    pass


class NewVersionForm(FileForm):
    note = forms.CharField(
        label="Why this change?",
        help_text=f"It is kept with the new version. Up to {NOTE_LENGTH:,} characters.",
        max_length=NOTE_LENGTH,
        required=False,
        widget=Lines(rows=2),
    )


class SharingForm(forms.Form):
    sharing = forms.ChoiceField(label="Who can see it", widget=forms.RadioSelect)

    def __init__(self, data: Any, rulebook: StoredRulebook) -> None:
        super().__init__(data, initial={"sharing": rulebook.sharing})
        who = "the group" if rulebook.group_id else "you"
        field = self.fields["sharing"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = {
            Sharing.PRIVATE: f"Private: {who}, and anyone invited to a table",
            Sharing.LINK: "By link: anyone who has its link",
            Sharing.LISTED: "Listed: anyone can find it in the library",
        }
