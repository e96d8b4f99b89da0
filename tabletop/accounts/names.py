"""What a player may be called, and when two names are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError

MAX_LENGTH = 30
PUNCTUATION = " .-_'’"
# Letters and marks that draw nothing, with which one name could pass for another.
INVISIBLE = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def fold(name: str) -> str:
    """Names that fold alike are one name. Phones type the curly apostrophe unasked."""
    return tidy(name).casefold().replace("’", "'")


def validate(name: str) -> None:
    def allowed(character: str) -> bool:
        return unicodedata.category(character)[0] in "LMN" or character in PUNCTUATION

    if INVISIBLE.search(name) or not all(map(allowed, name)) or not any(map(str.isalnum, name)):
        raise ValidationError(
            "A name is made of letters or digits, and may have spaces and . - _ ' among them.",
            code="invalid",
        )


VALIDATORS = [validate]
