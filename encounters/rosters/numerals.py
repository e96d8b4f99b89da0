"""Numbers as they are written in different countries."""

import math
import re
import unicodedata

from rulesets.engine.contract import Illegal

from .text import quoted

_AMBIGUOUS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '’])\d{3}(?:\2\d{3})*)(?!\2)([.,]\d+)?")
_PLAIN = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)([eE][+-]?\d{1,3})?")
LONGEST = 30


def read_number(written: str) -> float:
    text = re.sub(r"^[−–]", "-", unicodedata.normalize("NFKC", written))
    text = re.sub(r"^([+-]) ", r"\1", text)
    if _AMBIGUOUS.fullmatch(text):
        whole, small = re.sub("[.,]", "", text), float(text.replace(",", "."))
        raise Illegal(
            f"{quoted(written)} could mean {whole} or {small:g}. "
            f"Write {whole} with no thousands separator, or else {write_number(small)}."
        )
    if len(text) <= LONGEST:
        if grouped := _GROUPED.fullmatch(text):
            text = grouped[1].replace(grouped[2], "") + (grouped[3] or "")
        if _PLAIN.fullmatch(text) and math.isfinite(number := float(text.replace(",", "."))):
            return number
    raise Illegal(f"{quoted(written)} isn't a number.")


def write_number(number: float) -> str:
    """A fourth decimal keeps 1.125 from being taken for 1125."""
    text = repr(number).removesuffix(".0")
    return f"{text}0" if _AMBIGUOUS.fullmatch(text) else text
