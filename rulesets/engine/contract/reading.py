"""Turns plain data into a system's types, or says what is wrong with it."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import TypeVar

import msgspec

T = TypeVar("T")


class Illegal(ValueError):
    """The rules refuse this. The message is for the player."""


def read(data: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(data, shape)
    except msgspec.ValidationError as error:
        raise Illegal(str(error)) from None


def did_you_mean(word: str, known: Iterable[str]) -> str:
    """A sentence to append to a complaint about `word`, or nothing if no known word is near."""
    near = get_close_matches(word.lower(), list(known), n=1)
    return f" Did you mean “{near[0]}”?" if near else ""
