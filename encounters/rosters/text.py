"""Cleaning up what people type, and protecting what must stay exactly as it is."""

import re
import unicodedata

_INVISIBLE = "\u200b\u2060\ufeff\u00ad"
_VISIBLE = re.compile(rf"[^\s{_INVISIBLE}]")
_JOINS = re.compile(r"(?<=\w)[\s_-]+(?=\w)")
_FORMULA = tuple("=+-@＝＋－＠")
_MISTAKABLE = ("#", "```")  # for a formula's error, or a code fence


def tidy(text: str) -> str:
    """Without stray, doubled, non-breaking or invisible spaces."""
    text = unicodedata.normalize("NFC", re.sub(f"[{_INVISIBLE}]", "", text))
    return re.sub(r"[^\S\r\n]+", " ", text).strip()


def is_blank(text: str) -> bool:
    return not _VISIBLE.search(text)


def fold(word: str) -> str:
    """The same for “Lucky Dodge”, “lucky_dodge” and “LUCKY-DODGE”, but not for “C” and “C-”."""
    return _JOINS.sub("", unicodedata.normalize("NFKC", word).casefold().strip())


def defused(text: str) -> str:
    """With an apostrophe in front, if a spreadsheet would run it or an import would change it."""
    return f"'{text}" if _needs_apostrophe(text) else text


def as_meant(text: str) -> str:
    """Undoes `defused`. Any other apostrophe, as in “'Tis”, is part of the text."""
    return text[1:] if text.startswith("'") and _needs_apostrophe(text) else tidy(text)


def is_totals(text: str) -> bool:
    """Whether this is what a spreadsheet calls the line below its last real row."""
    return fold(text).rstrip(":") in ("total", "totals", "grandtotal", "sum", "average")


def quoted(text: object) -> str:
    """A cell as a message shows it."""
    shown = " ".join(str(text).split())
    return f"“{shown}”" if len(shown) <= 60 else f"“{shown[:60]}…”"


def _needs_apostrophe(text: str) -> bool:
    bare = text.lstrip("'")
    return bare.startswith(_FORMULA + _MISTAKABLE) or bare != tidy(bare) or is_totals(bare)
