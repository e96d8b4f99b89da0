from base64 import b64decode, b64encode
from typing import Any

from django import forms

from encounters.rosters.files import check_size
from encounters.rosters.grids import MEGABYTE, MOST_BYTES, MOST_ROWS, Unreadable
from encounters.rosters.lines import Reading
from encounters.rosters.reading import read_roster
from encounters.rosters.shelves import rosters


class RosterForm(forms.Form):
    """A file or pasted cells. Once valid, `reading` is what they hold.

    The preview carries the file back in `held`, so the server keeps nothing between the two
    steps. It is read again each time, and so needs no more trust than an upload.
    """

    roster = forms.ChoiceField(
        label="What it lists",
        choices=lambda: [("", "Choose one"), *((key, r.name) for key, r in rosters().items())],
    )
    file = forms.FileField(
        required=False,
        help_text=f"CSV, TSV or xlsx, of up to {MOST_BYTES // MEGABYTE} MB and {MOST_ROWS:,} rows.",
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xlsm"}),
    )
    pasted = forms.CharField(
        label="Or paste the cells, with their headings",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 6, "wrap": "off", "spellcheck": "false"}),
    )
    held = forms.CharField(required=False, widget=forms.HiddenInput)
    worksheet = forms.CharField(required=False, strip=False, max_length=100)

    reading: Reading | None = None
    holds = ""  # the file, for the next step's `held`

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        try:
            contents, worksheet = self._contents()
            if not self.errors:
                self.reading = read_roster(contents, rosters()[data["roster"]], worksheet)
        except Unreadable as error:
            if not self.has_error("file"):
                self.add_error(None, str(error))
        return data

    def _contents(self) -> tuple[bytes, str]:
        """What was given last, and the worksheet that was chosen in it."""
        data = self.cleaned_data
        if upload := data.get("file"):
            check_size(upload.size)
            contents = upload.read()
            self.holds = b64encode(contents).decode()
            return contents, ""
        if data.get("pasted", "").strip():
            return data["pasted"].encode(), ""
        try:
            contents = b64decode(data.get("held", ""), validate=True)
        except ValueError:
            contents = b""
        if not contents:
            raise Unreadable("Choose a file, or paste some cells.")
        self.holds = data["held"]
        return contents, data.get("worksheet", "")
