from base64 import b64decode, b64encode
from typing import Any, NamedTuple

from django import forms

from encounters.people import User
from encounters.rosters.choosing import headers_of
from encounters.rosters.columns import IGNORED, as_chosen
from encounters.rosters.files import check_size
from encounters.rosters.grids import MEGABYTE, MOST_BYTES, MOST_COLUMNS, MOST_ROWS, Unreadable
from encounters.rosters.headings import Header, letters
from encounters.rosters.lines import Reading
from encounters.rosters.reading import read_under
from encounters.rosters.shelves import Roster, by_kind, rosters


class ColumnMenu(NamedTuple):
    letter: str
    heading: str
    options: list[tuple[str, str, bool]]  # each value, its label, and whether it is selected


def _roster_choices(owner: User | None) -> list[Any]:
    kinds = by_kind(rosters(owner))
    menus = {kind: [(r.key, r.name) for r in some] for kind, some in kinds.items()}
    return [("", "Choose one"), *menus.pop(""), *menus.items()]


class RosterForm(forms.Form):
    """A file or pasted cells. Once valid, `reading` is what they hold.

    The preview carries the file back in `held`, so the server keeps nothing between the two
    steps. It is read again each time, and so needs no more trust than an upload.
    """

    roster = forms.ChoiceField(label="What it lists")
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
    column = forms.Field(required=False, widget=forms.MultipleHiddenInput)  # each “key=heading”

    reading: Reading | None = None
    header: Header | None = None  # known even if what is under it can't be read
    worksheets: tuple[str, ...] = ()  # the likeliest first
    holds = ""  # the file, for the next step's `held`

    def __init__(self, *args: Any, owner: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.owner = owner
        field = self.fields["roster"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = _roster_choices(owner)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        try:
            contents = self._contents()
            if not self.errors:
                self._read(contents, rosters(self.owner)[data["roster"]])
        except Unreadable as error:
            if not self.has_error("file"):
                self.add_error(None, str(error))
        return data

    def column_menus(self) -> list[ColumnMenu]:
        """Each begins with what was suggested, so that only a real choice outlasts this file."""
        if not (header := self.header):
            return []
        shapes = rosters(self.owner)[self.cleaned_data["roster"]].columns
        labels = {IGNORED: "Ignore it"} | {key: shape.label for key, shape in shapes.items()}
        menus = []
        for column in range(min(max(header.row.cells) + 1, MOST_COLUMNS)):
            called, chosen = header.called(column), header.chosen.get(column)
            usual = header.keys.get(column, IGNORED) if chosen is None else None
            options = [(f"{key}={called}", label, key == chosen) for key, label in labels.items()]
            if usual:
                others = (o for o, key in zip(options, labels, strict=True) if key != usual)
                options = [("", labels[usual], True), *others]
            menus.append(
                ColumnMenu(letters(column), str(header.row.cells.get(column, "")), options)
            )
        return menus

    def _read(self, contents: bytes, roster: Roster) -> None:
        """A worksheet or column that was chosen stays so, for as long as the file has it."""
        data = self.cleaned_data
        headers = headers_of(contents, roster)
        self.worksheets = tuple(filter(None, (each.grid.worksheet for each in headers)))
        picked = (each for each in headers if each.grid.worksheet == data["worksheet"] != "")
        pairs = (choice.partition("=") for choice in data["column"][:MOST_COLUMNS])
        choices = {called: key for key, _, called in pairs if called}
        self.header = as_chosen(next(picked, headers[0]), roster, choices)
        self.reading = read_under(self.header, roster, headers)

    def _contents(self) -> bytes:
        """What was given last."""
        data = self.cleaned_data
        if upload := data.get("file"):
            check_size(upload.size)
            contents: bytes = upload.read()
            self.holds = b64encode(contents).decode()
            return contents
        if data.get("pasted", "").strip():
            return str(data["pasted"]).encode()
        try:
            contents = b64decode(data.get("held", ""), validate=True)
        except ValueError:
            contents = b""
        if not contents:
            raise Unreadable("Choose a file, or paste some cells.")
        self.holds = data["held"]
        return contents
