"""The input for each kind of value that the format has."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from rulesets.rulebooks import aids
from rulesets.rulebooks.format import Field, Track, label_of
from rulesets.rulebooks.parts.sentences import PLACEHOLDER

from . import variants
from .layout import Input, Unfit
from .naming import rename
from .speech import understood
from .spelling import as_formula, as_name, as_number, tidy, title_of
from .spots import REFERS, Spot, is_party
from .wording import CHOICES, SEATS, wording_of


def entries_for(spot: Spot) -> dict[str, str] | None:
    """The titles of what it can name, by name, if it names entries."""
    if spot.step not in REFERS:
        return None
    entries = spot.book.get(REFERS[spot.key], {})
    return {name: title_of(name, entry) for name, entry in entries.items()}


def input_for(spot: Spot) -> Input:
    """For a struct's single value, or its list of them."""
    shape, words = spot.declared, wording_of(spot)
    made = Input(spot.id, words.label, "text", _text(spot.value), _writer(spot, tidy), spot.path)
    made.help, made.is_common = words.help, words.is_common or bool(spot.value)
    made.longest = shape.max_length or 40
    made.placeholder = "" if shape.required else _text(shape.default)
    if shape.kind == "list":
        _as_list(made, spot)
    elif shape.kind == "bool" or isinstance(spot.value, bool):
        made.widget, made.shown = "tick", bool(spot.value)
        made.write = spot.set if shape.kind != "bool" else lambda is_on: _put(spot, is_on or "")
        made.label = made.label if shape.kind == "bool" else "Ticked at first"
    elif shape.kind == "choice":
        made.options = {value: CHOICES.get(value, label_of(value)) for value in shape.values}
        made.widget, made.shown = "select", made.shown or shape.default
    elif shape.kind == "any":
        made.write = _writer(spot, as_setting)
        _as_usual_value(made, spot)
    elif shape.kind == "int":
        made.write = _writer(spot, lambda text: as_number(tidy(text)))
    elif "formula" in shape.extra:
        _as_formula(made, spot)
    elif "name" in shape.extra:
        _as_name(made, spot)
    else:
        _as_prose(made, spot)
    return made


def formula_input(spot: Spot, label: str) -> Input:
    """For one that is a dict's value."""
    made = Input(spot.id, label, "formula", _text(spot.value), spot.set, spot.path)
    made.write = _writer(spot, lambda text: _formula(text, spot))
    return made


def setting_input(spot: Spot, field: dict[str, Any]) -> Input:
    """For a line of a ready-made sheet."""
    label, write = title_of(spot.key, field), _writer(spot, as_setting)
    made = Input(spot.id, label, "text", _text(spot.value), write, spot.path, longest=40)
    usual = field.get("default")
    if words := field.get("choices") or (["yes", "no"] if isinstance(usual, bool) else []):
        made.widget = "select"
        made.options = {"": f"As usual ({label_of(_text(usual) or words[0])})"}
        made.options |= {word: label_of(word) for word in filter(None, [*words, made.shown])}
    made.placeholder = _text(usual or field.get("least") or 0)
    return made


def as_setting(text: str) -> int | bool | str:
    text = tidy(text)
    word = as_name(text) if text[:1].isalpha() else as_number(text)
    return {"yes": True, "true": True, "no": False, "false": False}.get(str(word), word)


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value)


def _put(spot: Spot, value: Any) -> None:
    is_empty = value in ("", [])
    is_kept = isinstance(spot.step, int) or (
        spot.above.declared.kind == "struct" and (spot.declared.required or variants.is_mark(spot))
    )
    if is_empty and not is_kept:
        spot.drop()
    else:
        spot.set(value)


def _writer(spot: Spot, read: Callable[[str], Any]) -> Callable[[str], None]:
    return lambda text: _put(spot, read(text))


def _formula(text: str, spot: Spot) -> int | str:
    return as_number(understood(as_formula(tidy(text), spot.book), spot.book))


def _as_formula(made: Input, spot: Spot) -> None:
    made.widget, made.write = "formula", _writer(spot, lambda text: _formula(text, spot))
    if spot.above.shape.struct is Track and spot.key == "start":
        is_on_sheet = spot.above.key in spot.book.get("sheet", {}) | spot.book.get("foe_sheet", {})
        words = spot.above.value.get("choices") or ["0"]
        made.placeholder = "As on the sheet" if is_on_sheet else words[0]
    if is_party(spot.book) and spot.step == "for":
        made.widget, made.is_common, made.help, made.example = "seats", True, "", "rank >= 3"
        made.options = {"": "Everyone", "not is_foe": "Only players", "is_foe": "Only foes"}
    if spot.declared.extra["formula"] != "group":
        return
    made.widget, made.shown = "seats", made.shown or made.placeholder
    barred = set() if is_party(spot.book) else {"party", "foes"}
    if spot.path[0] not in ("moves", "routines") or spot.key == "target":
        barred.add("target")
    made.options = (
        {"": "No target" if spot.key == "target" else "—"}
        if spot.declared.default == "" or not made.shown
        else {}
    )
    made.options |= {key: label for key, label in SEATS.items() if key not in barred}
    if spot.key == "win":
        made.options["nobody"] = "Nobody: it is a draw"


def _as_name(made: Input, spot: Spot) -> None:
    if (entries := entries_for(spot)) is not None:
        made.widget = "select"
        made.options = entries | ({} if made.shown in entries else {made.shown: made.shown or "—"})
        if not entries:
            made.lacks = REFERS[spot.key]
        return

    def write(text: str) -> None:
        if spot.value and (text.strip() or spot.declared.required):
            rename(spot, as_name(text))
        else:
            _put(spot, as_name(text))

    made.write, made.is_last = write, True


def _as_usual_value(made: Input, spot: Spot) -> None:
    assert spot.above.shape.struct is Field
    if spot.above.value.get("choices") is None:
        made.help = "On a new sheet. “none” is blank."
    else:
        made.shown, made.placeholder = label_of(made.shown), "The first"


def _as_prose(made: Input, spot: Spot) -> None:
    if "lines" in spot.declared.extra:
        made.widget, made.write = "lines", _writer(spot, str.strip)
    elif spot.key == "say":
        made.widget = "sentence"
        made.write = _writer(
            spot, lambda text: PLACEHOLDER.sub(lambda at: as_formula(at[0], spot.book), tidy(text))
        )


def _as_list(made: Input, spot: Spot) -> None:
    old = spot.value or []
    made.placeholder, made.longest = "", 2_000
    if (entries := entries_for(spot)) is not None:
        made.widget, made.options = "ticks", {name: name for name in old} | entries
        made.shown = [name for name in made.options if name in old]
        made.write = lambda new: _put(spot, [n for n in dict.fromkeys([*old, *new]) if n in new])
    elif "name" in spot.declared.parts[0].extra:
        made.shown, made.is_last = ", ".join(map(label_of, old)), True
        made.write = lambda text: _write_words(spot, text)
    else:
        made.widget, made.shown = "lines", "\n".join(old)
        made.write = _writer(spot, lambda text: [*filter(None, map(tidy, text.split("\n")))])


def _write_words(spot: Spot, text: str) -> None:
    """Where just one word is respelt, its uses follow."""
    old, new = spot.value or [], [*filter(None, map(as_name, re.split("[,;]", text)))]
    changed = [n for n, pair in enumerate(zip(old, new, strict=False)) if pair[0] != pair[1]]
    if len(old) == len(new) and len(changed) == 1:
        with suppress(Unfit):  # The check then says what is wrong with the word.
            rename(spot[changed[0]], new[changed[0]])
    _put(spot, new)


def add_hints(made: Input, book: dict[str, Any], *, with_names: bool) -> None:
    is_sum = made.widget == "formula" and made.shown and isinstance(as_number(made.shown), str)
    if is_sum and not made.errors:
        made.comes_to = aids.comes_to(book, made.path)
    if with_names:
        made.names = aids.names_at(book, made.path)
