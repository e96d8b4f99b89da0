import re
import secrets
import unicodedata
from typing import Any

from django.core.exceptions import ValidationError
from django.db import models
from django.utils.module_loading import import_string
from msgspec import json

from rulesets import registry
from rulesets.engine.text import is_invisible

NAME_LENGTH = 40
STORED = "book-"  # how a stored rulebook's key starts
RULEBOOK_KEY = f"{STORED}[a-z0-9]{{20}}"

_DIRECTION_OVERRIDES = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def validate_one_line(text: str) -> None:
    """Names stand inside the log's sentences, so must show, and not break or reverse a line."""
    if any(
        unicodedata.category(c) in {"Cc", "Zl", "Zp"} or c in _DIRECTION_OVERRIDES for c in text
    ):
        raise ValidationError("Use ordinary text on one line, with no control characters.")
    if text and is_invisible(text):
        raise ValidationError("This has only invisible characters. Type something that shows.")


def ruleset_choices() -> list[tuple[str, str]]:
    """Django's checks read these at every start, so no rulebook is compiled for its name."""
    names = {key: system.name for key, system in registry.SYSTEMS.items()}
    return [(key, names.get(key, key.replace("_", " ").title())) for key in registry.offered_keys()]


def new_code() -> str:
    return "".join(secrets.choice("23456789abcdefghjkmnpqrstuvwxyz") for _ in range(10))


def new_rulebook_key() -> str:
    """Too long to guess, since it is also the rulebook's link."""
    return f"{STORED}{new_code()}{new_code()}"


def is_stored(ruleset: str) -> bool:
    """Whether this key has the form of a stored rulebook's."""
    return bool(re.fullmatch(RULEBOOK_KEY, ruleset))


def new_key() -> str:
    """For a link that works for whoever holds it."""
    return secrets.token_hex(16)


class SystemField(models.CharField[str, str]):
    """A system's key: one of its `choices`, or a stored rulebook's."""

    def validate(self, value: Any, model_instance: models.Model | None) -> None:
        if not is_stored(value):
            super().validate(value, model_instance)


class StructField(models.Field[Any, Any]):
    """An engine type, stored as JSON text. `jsonb` won't do: it reorders keys, and so seats."""

    def __init__(self, *, shape: str, **kwargs: Any) -> None:
        self.shape = shape
        self.decoder = json.Decoder(import_string(shape))
        super().__init__(**{**kwargs, "editable": False})

    def deconstruct(self) -> Any:
        name, path, args, kwargs = super().deconstruct()
        del kwargs["editable"]
        return name, path, args, {**kwargs, "shape": self.shape}

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, expression: object, connection: object) -> Any:
        return self.to_python(value)

    def to_python(self, value: Any) -> Any:
        return self.decoder.decode(value) if isinstance(value, str) else value

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else json.encode(value).decode()

    def value_to_string(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.value_from_object(obj))
