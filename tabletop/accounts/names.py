"""What a player may be called, and when two names are the same."""

import unicodedata

from django.core.exceptions import ValidationError

MAX_LENGTH = 30
PUNCTUATION = " .-_'’"


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).split())


def fold(name: str) -> str:
    """Names that fold alike are one name. Phones type the curly apostrophe unasked."""
    return tidy(name).casefold().replace("’", "'")


def validate(name: str) -> None:
    def allowed(character: str) -> bool:
        return unicodedata.category(character)[0] in "LMN" or character in PUNCTUATION

    if not all(map(allowed, name)) or not any(map(str.isalnum, name)):
        raise ValidationError(
            "A name is made of letters or digits, and may have spaces and . - _ ' among them.",
            code="invalid",
        )


VALIDATORS = [validate]
