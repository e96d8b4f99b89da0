"""Setting players' text in whichever font can show it, and never as empty boxes."""

import unicodedata
from contextlib import suppress
from functools import cache, lru_cache

from django.contrib.staticfiles import finders
from PIL import ImageFont, features
from PIL.ImageFont import FreeTypeFont

OWN_FONT = "fonts/alegreya-latin-700-normal.woff2"
# For other scripts. Pillow looks for these among the machine's fonts.
SPARE_FONTS = ("DejaVuSans-Bold.ttf", "NotoSansCJK-Bold.ttc", "arialbd.ttf", "Arial Unicode.ttf")
LONGEST = 120  # One character can stand for eighteen once it is spelt out.

HAS_SHAPING = features.check("raqm")
FEATURES = ["lnum"] if HAS_SHAPING else None  # or 0 looks like the letter o

_ORNAMENTS = {"So", "Sk", "Cf", "Mn", "Cn"}


def fit(text: str, stand_in: str, *, size: int, width: float) -> tuple[str, FreeTypeFont]:
    """The text and its font, shrunk a little and then cut short to fit the width."""
    text, font = legible(text) or (stand_in, fonts()[0])
    length = font.font_variant(size=size).getlength(text, features=FEATURES)
    font = font.font_variant(size=max(size * 0.65, min(size, int(size * width / max(length, 1)))))
    while len(text) > 1 and font.getlength(text, features=FEATURES) > width:
        text = f"{text[:-2].rstrip()}…"
    return text, font


def legible(text: str) -> tuple[str, FreeTypeFont] | None:
    """As written if a font has it all; else without emoji; else without accents too."""
    is_right_to_left = any(unicodedata.bidirectional(c) in ("R", "AL") for c in text)
    if is_right_to_left and not HAS_SHAPING:
        return None  # It would come out backwards.
    spellings = (
        unicodedata.normalize("NFC", text),
        _unadorned(unicodedata.normalize("NFKC", text)),
        _unadorned(unicodedata.normalize("NFKD", text)),
    )
    for spelling in filter(None, spellings):
        for font in fonts():
            if all(_has(font, character) for character in set(spelling)):
                return spelling, font
    return None


@cache
def fonts() -> list[FreeTypeFont]:
    found = []
    for name in (str(finders.find(OWN_FONT)), *SPARE_FONTS):
        with suppress(OSError):
            found.append(ImageFont.truetype(name, 24))
    return found


def _unadorned(text: str) -> str:
    kept = "".join(c for c in text if unicodedata.category(c) not in _ORNAMENTS)
    return " ".join(kept.split())[:LONGEST]


@lru_cache(maxsize=4096)
def _has(font: FreeTypeFont, character: str) -> bool:
    """A font draws whatever it lacks as it draws U+FFFF, which is no character."""
    return character == " " or bytes(font.getmask(character)) != bytes(font.getmask("\uffff"))
