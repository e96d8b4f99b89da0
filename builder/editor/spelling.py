"""Between what an author types, such as “High cut” or “7 to 13”, and what the file holds."""

import re
from collections.abc import Container
from itertools import count

from rulesets.rulebooks.files.text import straight
from rulesets.rulebooks.format import label_of
from rulesets.rulebooks.formulas.names import BUILT_IN
from rulesets.rulebooks.parts.cases import match_of
from rulesets.rulebooks.problems import Mistake

from .spots import Data

_RANGES = {
    r"(-?\d+) to (-?\d+)": r"\1..\2",
    r"(-?\d+) or (?:less|lower|under)|up to (-?\d+)": r"..\1\2",
    r"(-?\d+) (?:or (?:more|higher|over)|and up)": r"\1..",
    r"(-?\d+),(\d\d?)": r"\1.\2",
    r"anything": "..",
}
_NAMING = ("options", "sheet", "foe_sheet", "tracks", "conditions", "tables", "moves")


def tidy(text: str) -> str:
    return " ".join(straight(text).split())


def as_name(text: str) -> str:
    return "_".join(re.findall(r"\w+", tidy(text).lower().replace("'", "")))


def as_number(text: str) -> int | str:
    """What isn't a number is kept as typed, for the check to point at."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,10}", text) else text


def as_case(text: str) -> str:
    """A table's heading or cell."""
    text = tidy(text).lower().replace("−", "-")
    for said, written in _RANGES.items():
        if found := re.fullmatch(said, text):
            return found.expand(written)
    return " or ".join(map(as_name, text.split(" or "))) if text[:1].isalpha() else text


def case_in_words(case: object) -> str:
    try:
        return str(match_of(str(case))) if str(case).count(" or ") < 2 else str(case)
    except Mistake:
        return str(case)


def as_formula(text: str, book: Data) -> str:
    """With “High cut” as `high_cut`, for each name that the rulebook has."""
    for name in sorted(_long_names(book), key=len, reverse=True):
        said = " ".join(map(re.escape, name.split("_")))
        text = re.sub(rf"(?i)\b{said}\b", name, text)
    return text


def _long_names(book: Data) -> set[str]:
    names = {*BUILT_IN, *(name for section in _NAMING for name in book.get(section, {}))}
    for section in "options", "sheet", "foe_sheet", "tracks":
        names.update(word for e in book.get(section, {}).values() for word in e.get("choices", ()))
    return {name for name in names if re.fullmatch(r"[^\W\d]\w*_\w+", name)}


def title_of(name: str, entry: Data) -> str:
    return str(entry.get("label") or label_of(name))


def unused(name: str, taken: Container[str], joint: str = "_") -> str:
    names = (f"{name}{joint}{number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)
