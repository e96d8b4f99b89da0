"""Puts a posted form into a draft's data."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from django.http import QueryDict

from . import mending
from .layout import Button, Input, Place, Unfit
from .parts import box_of, part_at
from .spots import Data

OTHER = "?"  # the choice, among seats, that shows a formula's field


@dataclass
class Edit:
    book: Data
    place: Place
    typed: list[str] = field(default_factory=list)  # the ids of the inputs that changed
    unfit: dict[str, tuple[str, str]] = field(default_factory=dict)  # what was typed, and why not
    refusal: str = ""  # of the button


def edited(book: Data, at: str, post: QueryDict, pressed: str = "") -> Edit:
    """The form is laid out again as it was drawn, and only what differs from that is written."""
    edit, part = Edit(deepcopy(book), Place(at)), part_at(at)
    pieces = list(box_of(part, edit.book, at, []).pieces()) if part else []
    inputs = [each for each in pieces if isinstance(each, Input) and each.id in post]
    for each in sorted(inputs, key=lambda each: each.is_last):
        if (value := _posted(each, post)) != each.shown:
            edit.typed.append(each.id)
            try:
                each.write(_short_enough(each, value))
            except Unfit as error:
                edit.unfit[each.id] = value, str(error)
    if pressed.startswith("open:"):
        to = pressed.removeprefix("open:")
        edit.place = Place(to, "" if to.endswith("-") else to)
    elif pressed.startswith("begin:"):
        edit.place = _begin(edit.book, pressed.removeprefix("begin:"))
    elif pressed.startswith(mending.MAKE):
        mending.make(edit.book, pressed)
    elif button := next((b for b in pieces if isinstance(b, Button) and b.id == pressed), None):
        typed = deepcopy(edit.book)
        try:
            edit.place = button.press()
        except Unfit as error:
            edit.book = typed
            if button.uses:  # What was typed for it stays on the page.
                edit.unfit.setdefault(button.uses, (post.get(button.uses, ""), str(error)))
            else:
                edit.refusal = str(error)
    return edit


def _begin(book: Data, at: str) -> Place:
    """Open a part that is empty. If only one thing can be added to it, add one."""
    part = part_at(at)
    groups = box_of(part, book, at, []).groups if part else []
    adders = [adder for group in groups for adder in group.adders]
    if len(adders) == 1 and not groups[0].boxes:
        return adders[0].press()
    return Place(at, at)


def _short_enough(each: Input, value: Any) -> Any:
    if isinstance(value, str) and value not in each.options and len(value) > each.longest:
        raise Unfit(f"This has {len(value):,} characters, and the most is {each.longest:,}.")
    return value


def _posted(each: Input, post: QueryDict) -> Any:
    values = post.getlist(each.id)
    if each.widget == "tick":
        return "on" in values
    if each.widget == "ticks":
        return [key for key in each.options if key in values]
    if each.widget == "seats" and values[-1] == OTHER:
        return post.get(f"{each.id}-other", "")
    if each.widget == "select" and values[-1] not in each.options:
        return each.shown
    return values[-1].replace("\r\n", "\n")
