"""What a formula or a step names before it exists can be made from beside it."""

import re

from rulesets.rulebooks.files.reading import NAME
from rulesets.rulebooks.format import label_of
from rulesets.rulebooks.formulas.names import is_reserved

from .layout import Input
from .naming import LONGEST_NAME
from .spots import Data, is_party

MAKE = "make:"  # begins a button's value, as in “make:sheet:wisdom”
_AS = {"sheet": "Put {} on the sheet", "tracks": "Make {} a track"}


def offers(field: Input) -> list[tuple[str, str]]:
    """Each button's value and label. A likely slip of the keys gets none."""
    if field.lacks:
        return [(f"begin:{field.lacks}", f"Add a {field.lacks.removesuffix('s')}")]
    unknown = (re.fullmatch(r"There is nothing called “(\w+)”\.", each) for each in field.errors)
    name = next((found[1] for found in unknown if found), "")
    if field.widget != "formula" or not _can_be(name):
        return []
    return [(f"{MAKE}{key}:{name}", label.format(label_of(name))) for key, label in _AS.items()]


def make(book: Data, pressed: str) -> None:
    section, _, name = pressed.removeprefix(MAKE).partition(":")
    if section in _AS and _can_be(name):
        book.setdefault(section, {}).setdefault(name, {})
        if section == "sheet" and is_party(book):
            book.setdefault("foe_sheet", {}).setdefault(name, {})


def _can_be(name: str) -> bool:
    return bool(re.fullmatch(NAME, name)) and len(name) <= LONGEST_NAME and not is_reserved(name)
