"""An author who can only fill in the inputs and press the buttons that a page has."""

from urllib.parse import urlencode

from django.http import QueryDict

from builder.checking import verdict_on
from builder.editor import variants
from builder.editor.editing import OTHER, edited
from builder.editor.layout import Box, Button, Group, Input
from builder.editor.page import page_of
from builder.editor.parts import box_of, part_at
from builder.editor.spots import top_of
from builder.models import Content
from rulesets import rulebooks
from rulesets.rulebooks.format import label_of
from tests.library import FIGHT_NIGHT


class Author:
    def __init__(self, text=FIGHT_NIGHT):
        self.book = rulebooks.to_data(rulebooks.load(text)) if isinstance(text, str) else text
        self.at = ""

    @property
    def verdict(self):
        return verdict_on(Content(self.book))

    def page(self):
        return page_of(self.book, self.at, self.verdict.problems, {})

    def drawn(self, kind=Input):
        boxes = [box for box in self.page().parts if box.is_open]
        return {p.id: p for box in boxes for p in box.pieces() if isinstance(p, kind)}

    def lines(self):
        return [box.title for box in self.drawn(Box).values()]

    def errors(self):
        pieces = [piece for kind in (Box, Group, Input) for piece in self.drawn(kind).values()]
        return {piece.id: piece.errors for piece in pieces if piece.errors}

    def offered(self, kind):
        """Like `drawn`, without the check."""
        box = box_of(part_at(self.at), self.book, self.at, [])
        return {piece.id: piece for piece in box.pieces() if isinstance(piece, kind)}

    def open(self, at):
        self.at = at
        return self

    def send(self, typed=(), pressed=""):
        edit = edited(self.book, self.at, QueryDict(urlencode(typed, doseq=True)), pressed)
        self.book, self.at = edit.book, edit.place.at
        return edit

    def type(self, key, value):
        field = self.offered(Input)[key]
        if field.widget == "seats" and value not in field.options:
            return self.send({key: OTHER, f"{key}-other": value})
        if field.widget == "tick":
            value = "on" if value else ""
        return self.send({key: value})

    def press(self, button, typed=()):
        assert button in self.offered(Button)
        return self.send(typed, button)


def rebuilt(book):
    """The same rulebook, made from nothing."""
    author = Author({"rulebook": 1, "name": "New", "round": []})
    first = ("players", "options", "sheet", "foe_sheet", "tracks", "conditions", "moves")
    wanted = top_of(book)
    # Steps come last, once whatever they can name is there.
    for key in sorted(book.keys() - {"rulebook"}, key=lambda key: (*first, key).index(key)):
        if key == "budget":
            author.open("sheet").press("add-budget")
        _make(author, wanted[key])
    for steps in wanted.step_lists:
        _make_steps(author, steps)
    return author


def _make(author, spot):
    if spot.holds_steps:
        return
    if spot.declared.kind == "struct":
        _make_struct(author, spot)
    elif spot.declared.kind == "dict":
        _make_entries(author, spot)
    elif spot.declared.kind == "list":
        _make_list(author.open(spot.id), spot)
    else:
        value = "" if spot.value is None else spot.value
        author.open(spot.id).type(spot.id, value if isinstance(value, bool) else str(value))


def _make_struct(author, spot):
    inputs = author.open(spot.id).offered(Input)
    if kind := inputs.get(f"{spot.id}-kind"):
        author.type(kind.id, variants.switch(spot).shown)
    for child in spot.children:
        has_now = top_of(author.book).find(child.path)
        if child.key == "rows":
            _make_grid(author, spot)
        elif child.key != "columns" and (child.value, has_now.value) != (None, None):
            if child.value is None and child.declared.kind == "str" and child.declared.default:
                author.open(child.id).type(child.id, child.declared.default)
            elif child.value is not None or has_now.id == child.id:
                _make(author, child)


def _make_grid(author, table):
    chart = table.value
    lines = [["", *chart["columns"]]] if "columns" in chart else []
    lines += [[heading, *cells] for heading, cells in chart["rows"].items()]
    text = "\n".join("\t".join(map(str, line)) for line in lines)
    author.open(table.id).press(f"paste-{table.id}", {f"{table.id}-paste": text})


def _make_list(author, spot):
    field = author.offered(Input)[spot.id]
    if field.widget == "ticks":
        for count in range(len(spot.value)):
            author.type(spot.id, spot.value[: count + 1])
    elif field.widget == "lines":
        author.type(spot.id, "\n".join(spot.value))
    else:
        author.type(spot.id, ", ".join(map(label_of, spot.value)))


def _make_entries(author, spot):
    if f"add-{spot.id}" not in author.open(spot.id).offered(
        Button
    ):  # A cost, or a ready-made sheet.
        for key, value in spot.value.items():
            author.type(spot[key].id, {"True": "yes", "False": "no"}.get(str(value), str(value)))
        return
    _clear(author, spot)
    for entry in spot.children:
        author.open(spot.id).press(f"add-{spot.id}")
        assert not author.type(f"{entry.id}-name", entry.key).unfit
        _make(author, entry)


def _make_steps(author, steps):
    _clear(author, steps)
    for step in steps.children:
        author.open(f"{steps.id}-new").press(f"{step.shape.parts[0].key}-{steps.id}")
        _make(author, step)
        for inner in step.step_lists:
            _make_steps(author, inner)


def _clear(author, spot):
    """Take out whatever it began with."""
    while (found := top_of(author.book).find(spot.path)).id == spot.id and found.value:
        author.open(f"{spot.id}-0").press(f"remove-{spot.id}-0")
