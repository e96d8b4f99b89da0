"""A rulebook's numbers: whole, or exact fractions, and never past the limit."""

from fractions import Fraction
from typing import TypeAlias

from rulesets.engine.contract import Fault

from .limits import LARGEST_NUMBER

Exact: TypeAlias = int | Fraction
Stored: TypeAlias = int | str  # JSON has no fractions, so a state holds one as “3/2”

_SIGNS = {Fraction(1, 2): "½", Fraction(1, 4): "¼", Fraction(3, 4): "¾"}


def bounded(number: Exact) -> Exact:
    if not -LARGEST_NUMBER <= number <= LARGEST_NUMBER:
        raise Fault(f"a number has grown past {LARGEST_NUMBER:,}.")
    if type(number) is int:
        return number
    if number.denominator > LARGEST_NUMBER:
        raise Fault("a fraction has become too fine. Round it with floor or ceil.")
    return number.numerator if number.denominator == 1 else number


def divided(number: Exact, by: Exact) -> Exact:
    return bounded(Fraction(number, divisor(by)))


def divisor(number: Exact) -> Exact:
    if not number:
        raise Fault("this divides by zero.")
    return number


def stored(number: Exact) -> Stored:
    number = bounded(number)
    return number if type(number) is int else str(number)


def exact(number: Stored) -> Exact:
    return number if isinstance(number, int) else Fraction(number)


def shown(number: Exact) -> str:
    """As in “3”, “2½” and “4/3”."""
    whole, part = divmod(abs(Fraction(number)), 1)
    if part not in _SIGNS:
        return str(number)
    return f"{'-' if number < 0 else ''}{whole or ''}{_SIGNS[part]}"


def read_shown(text: str) -> Exact:
    """The number that `shown` gave this for."""
    for part, sign in _SIGNS.items():
        if text.endswith(sign):
            size = int(text.strip(f"-{sign}") or 0) + part
            return -size if text.startswith("-") else size
    return Fraction(text) if "/" in text else int(text)


def counted(number: object, noun: str) -> str:
    return f"{number} {noun}{'' if str(number) == '1' else 's'}"
