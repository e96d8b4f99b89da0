"""The input for an entry's name, and renaming."""

import json
import re

from rulesets.rulebooks import aids
from rulesets.rulebooks.files.reading import NAME
from rulesets.rulebooks.format import Ask, label_of

from . import moves
from .layout import Input, Unfit
from .spelling import as_case, as_name, case_in_words, tidy, title_of
from .spots import Spot

LONGEST_NAME = 40
_PROBE = "a_name_to_count_uses_by"


def rename(spot: Spot, name: str) -> None:
    """Its uses follow."""
    if name == spot.value or (name == spot.key and not isinstance(spot.value, str)):
        return
    _check(name)
    try:
        renamed = aids.rename(spot.book, spot.path, name)
    except aids.CantRename as error:
        if not _can_join(spot, name):
            raise Unfit(str(error)) from None
        (spot.set if isinstance(spot.value, str) else spot.rekey)(name)
    else:
        spot.book.update(renamed)


def _can_join(spot: Spot, name: str) -> bool:
    """A step or a pick that nothing reads yet can take a name that others have, on purpose."""
    is_pick = spot.declared.struct is Ask and name not in spot.above.value
    if not (is_pick or spot.step in ("as", "let")):
        return False
    try:
        return json.dumps(aids.rename(spot.book, spot.path, _PROBE)).count(_PROBE) == 1
    except aids.CantRename:
        return False


def name_input(spot: Spot) -> Input:
    shape = spot.above.declared.parts[0]
    made = Input(f"{spot.id}-name", "Name", "text", spot.key, spot.set, is_last=True)
    made.longest = shape.max_length or LONGEST_NAME
    if "formula" in shape.extra:
        made.label, made.shown = "On", case_in_words(spot.key)
        made.help = "A word, a number, or a range such as 7 to 13, or 20 or more."
        made.write = lambda text: _rekey(spot, as_case(text))
    elif "name" not in shape.extra:
        made.write = lambda text: _rekey(spot, tidy(text))
    elif spot.declared.kind != "struct":
        made.write = lambda text: _rekey(spot, _check(as_name(text)))
    else:
        made.shown = spot.value["label"] if has_own_spelling(spot) else label_of(spot.key)
        made.write = lambda text: _retitle(spot, tidy(text))
    return made


def has_own_spelling(spot: Spot) -> bool:
    """Whether its label is only its name as typed, as “Devil's Due” is."""
    return bool(as_name(spot.value.get("label", "")) == spot.key)


def _retitle(spot: Spot, title: str) -> None:
    label_follows = has_own_spelling(spot) or "label" not in spot.value
    was = title_of(spot.key, spot.value)
    rename(spot, as_name(title))
    if label_follows and title in (label_of(spot.key), spot.key, spot.key.replace("_", " ")):
        spot["label"].drop()
    elif label_follows:
        spot["label"].set(title)
    if spot.above.id == "moves":
        moves.retitle(spot.book, was, title_of(spot.key, spot.value))


def _check(name: str) -> str:
    if not re.fullmatch(NAME, name) or len(name) > LONGEST_NAME:
        raise Unfit(f"A name starts with a letter, and has up to {LONGEST_NAME} characters.")
    return name


def _rekey(spot: Spot, key: str) -> None:
    if not key:
        raise Unfit("Fill this in.")
    if key != spot.key and key in spot.above.value:
        raise Unfit("Another one has that already.")
    spot.rekey(key)
