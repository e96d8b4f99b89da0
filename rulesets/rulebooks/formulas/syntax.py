"""Parses a formula into a tree."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from lark import Lark, Token, Tree, UnexpectedInput
from msgspec import Struct

from ..limits import DEEPEST_FORMULA, LARGEST_NUMBER
from ..numbers import Exact, bounded
from ..problems import Mistake

_GRAMMAR = r"""
?start: either | start "where" either -> where
?either: both | either "or" both -> or
?both: denial | both "and" denial -> and
?denial: test | "not" denial -> not
?test: span | span COMPARE span -> compare | span "in" span -> in
?span: sum | sum ".." sum -> range
?sum: product | sum (PLUS | MINUS) product -> arithmetic
?product: signed | product TIMES signed -> arithmetic
?signed: atom | MINUS signed -> negative | PLUS signed -> positive
?atom: amount | dice | owner
?amount: NUMBER -> number | "(" start ")"
?owner: NAME -> name | owner "." NAME -> dot | NAME "(" start ("," start)* ")" -> call
dice: [amount] sides [EXPLODE] [KEEP] [_COUNT amount]
?sides: DIE -> die | _OPEN_DIE start ")"

DIE.2: /d[0-9]+(?=k[hl]|cs|\b)/
_OPEN_DIE.2: "d("
KEEP.2: /k[hl][0-9]{0,3}(?=cs|\b)/
_COUNT.2: "cs>="
EXPLODE: /!(?!=)/
COMPARE: /[<>=!]=|[<>=]/
PLUS: "+"
MINUS: "-"
TIMES: /[*\/%]/
NUMBER: /[0-9]+(\.[0-9]+)?/
NAME: /(?!(and|or|not|in|where)\b)[^\W\d_]\w*/
%ignore " "
"""
_SIGNS = str.maketrans(
    dict.fromkeys("−–—", "-")
    | {"×": "*", "÷": "/", "≤": "<=", "≥": ">=", "≠": "!=", "…": "..", "½": "(1/2)"}
)

_SLIPS = {  # what people write, and what to write in its place
    r"'s\b": "Write what a seat has with a dot, as in rival.hp.",
    r"<[^a-z]*\w+ ?<": "Join two tests with “and”, or write hp in 1..3.",
    r"&|\|": "Write “and” or “or”.",
    r"=>|=<|<>|\bis\b|\bthan\b": "Compare with ==, !=, <, <=, > or >=.",
    r"df\b": "For four Fudge dice, write 4d3 - 8.",
    r"d%": "Write d100.",
    r"[0-9]%($| of)": "Write a share as a fraction, as in hp * 25 / 100.",
    r"[0-9] ?x|\bx ?[0-9]": "Multiply with *.",
    r"[0-9],[0-9]{3}": "Write a number with no comma.",
    r"[0-9] to [0-9]": "Write a range as 1..6.",
    r"\w, ?\w[^)]*$": "Join groups with +, and tests with “and”.",
}
_DASHED_RANGE = re.compile(r"(?:^|\bin )([0-9]+)-([0-9]+)$")


class Node(Struct, frozen=True):
    kind: str  # as the grammar calls it
    word: str = ""  # a name, or a sign
    parts: "tuple[Node, ...]" = ()
    number: Exact = 0


ONE = Node("number", number=1)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr")


@cache
def _lexer() -> Lark:
    return Lark(_GRAMMAR, parser=None, lexer="basic")


@lru_cache(maxsize=4_096)
def parse(text: str) -> Node:
    """Raises `Mistake`."""
    plain = text.lower().translate(_SIGNS)
    if found := _DASHED_RANGE.search(plain):
        low, high = found.groups()
        raise Mistake(f"{low}-{high} would be a subtraction. Write a range as {low}..{high}.")
    try:
        return _node(_parser().parse(plain), 0)
    except UnexpectedInput as error:
        token = getattr(error, "token", None)
        if plain.count("(") != plain.count(")"):
            cause = "its brackets don't pair up"
        elif token is not None and token.type == "$END":
            cause = "it stops too soon"
        else:
            cause = f"“{plain[error.pos_in_stream :]:.20}” doesn't fit there"
        hint = next((f" {hint}" for slip, hint in _SLIPS.items() if re.search(slip, plain)), "")
        raise Mistake(f"the formula “{text:.60}” can't be read: {cause}.{hint}") from None


def names_in(text: str) -> Iterator[tuple[int, str]]:
    """Each name in a formula, with where it starts, even if the formula can't be parsed."""
    plain, at = text.translate(dict.fromkeys(_SIGNS, " ")), 0
    while True:
        try:
            for token in _lexer().lex(plain[at:]):
                if token.type == "NAME":
                    yield at + (token.start_pos or 0), str(token)
        except UnexpectedInput as error:
            at += (error.pos_in_stream or 0) + 1
        else:
            return


def _node(tree: Any, depth: int) -> Node:
    if depth > DEEPEST_FORMULA:
        raise Mistake(f"this formula is more than {DEEPEST_FORMULA} operations deep.")
    word = "".join(child for child in tree.children if isinstance(child, Token))
    parts = tuple(_node(child, depth + 1) for child in tree.children if isinstance(child, Tree))
    match tree.data:
        case "number" | "die":
            number = Fraction(word.removeprefix("d"))
            if number > LARGEST_NUMBER or number.denominator > LARGEST_NUMBER:
                raise Mistake(f"{word:.20} is too long: numbers go up to {LARGEST_NUMBER:,}.")
            return Node("number", number=bounded(number))
        case "positive":
            return parts[0]
        case "dice" if tree.children[0] is None:
            parts = (ONE, *parts)
    return Node(str(tree.data), "==" if word == "=" else word, parts)
