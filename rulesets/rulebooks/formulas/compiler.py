"""Checks a formula's names and types, and makes a function of it."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulesets.engine.contract.reading import did_you_mean
from rulesets.engine.text import listed

from ..limits import TERMS_A_STEP
from ..numbers import bounded, divided, divisor
from ..problems import Mistake
from ..running.play import Play
from . import dice, functions, names
from .syntax import Node
from .values import (
    BROKEN,
    FLAG,
    GROUP,
    NO_WORD,
    NUMBER,
    SEAT,
    UNKNOWN,
    Run,
    Type,
    Value,
    constant,
)

if TYPE_CHECKING:
    from ..checking.code import Code

SIGNS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": lambda one, other: bounded(one * other),
    "/": divided,
    "%": lambda one, other: one % divisor(other),
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def compiled(node: Node, code: "Code", wanted: Type = UNKNOWN) -> Value:
    """A mistake is reported to `code`, and the rest of the formula is still checked."""
    code.count_term()
    outer, code.reads = code.reads, set()
    try:
        if node.kind == "name" and node.word in wanted.words:
            value = code.word(node)
        else:
            value = as_type(_KINDS[node.kind](node, code), wanted, node)
    except Mistake as mistake:
        code.complain(str(mistake))
        value = BROKEN
    reads, code.reads = frozenset(code.reads), outer | code.reads
    return Value(value.type, value.run, reads, value.is_fixed)


def metered(node: Node, code: "Code", wanted: Type) -> Value:
    """Like `compiled`, but a long formula counts against the limit on work whenever it runs."""
    before = code.term_count
    value = compiled(node, code, wanted)
    run, work = value.run, (code.term_count - before) // TERMS_A_STEP
    if work < 2:
        return value

    def spend_and_run(play: Play) -> Any:
        play.spend(work)
        return run(play)

    return Value(value.type, spend_and_run, value.reads, value.is_fixed)


def as_type(value: Value, wanted: Type, node: Node | None = None) -> Value:
    if UNKNOWN in (wanted, value.type) or wanted.kind == value.type.kind:
        return value
    if (value.type, wanted) == (SEAT, GROUP):
        one = value.run
        return Value(GROUP, lambda p: () if (seat := one(p)) is None else (seat,), value.reads)
    this = f"“{node.word}”" if node and node.kind in ("name", "dot") else "this"
    hints = {(GROUP, SEAT): " Try first(…).", (NUMBER, FLAG): " Compare it, as in “hp > 0”."}
    hint = hints.get((value.type, wanted), "")
    if node and node.word in ("highest", "lowest") and wanted == NUMBER:
        hint = f" For their number, write first({node.word}(…)).hp or the like."
    elif node and node.kind == "compare" and node.parts[0].kind == "dice":
        hint = " To count successes, write 5d10cs>=7."
    raise Mistake(f"{this} is {value.type}, where {wanted} is needed.{hint}")


def _dot(node: Node, code: "Code") -> Value:
    owner = compiled(node.parts[0], code, SEAT)
    if value := names.owned(node.word, owner.run, code):
        return value
    if node.word in (*code.names, *code.book.options, *code.shared_tracks, *names.BUILT_IN):
        raise Mistake(f"“{node.word}” doesn't belong to a seat, so write it with no dot.")
    raise names.unknown(node.word, code)


def _joined(node: Node, left: Value, right: Value, kind: Type) -> Value:
    sign, one, other = SIGNS[node.word], left.run, right.run
    is_fixed = left.is_fixed and right.is_fixed
    if node.parts[1].kind == "number":
        number = node.parts[1].number
        return Value(kind, lambda play: sign(one(play), number), is_fixed=is_fixed)
    return Value(kind, lambda play: sign(one(play), other(play)), is_fixed=is_fixed)


def _arithmetic(node: Node, code: "Code") -> Value:
    left = compiled(node.parts[0], code)
    if left.type not in (SEAT, GROUP) or node.word not in "+-":
        right = compiled(node.parts[1], code, UNKNOWN if left.type == UNKNOWN else NUMBER)
        kind = UNKNOWN if left.type == UNKNOWN else NUMBER
        return _joined(node, as_type(left, NUMBER, node.parts[0]), right, kind)
    some, others = as_type(left, GROUP).run, compiled(node.parts[1], code, GROUP).run
    combine = set.union if node.word == "+" else set.difference

    def run(play: Play) -> tuple[int, ...]:
        seats = combine(set(some(play)), others(play))
        play.spend(len(seats))
        return tuple(seat for seat in play.state.order if seat in seats)

    return Value(GROUP, run)


def _compare(node: Node, code: "Code") -> Value:
    if node.word in ("==", "!="):
        left = compiled(node.parts[0], code)
        right = compiled(node.parts[1], code, left.type)
        _check_words(left.type, right.type)
    else:
        left, right = (compiled(part, code, NUMBER) for part in node.parts)
    for part, mark in (node.parts[0], right), (node.parts[1], left):
        if part == Node("name", "round") and mark.is_fixed:
            code.round_marks.append(mark.run)
    return _joined(node, left, right, FLAG)


def _check_words(one: Type, other: Type) -> None:
    if one.words and other.words and not (one.words | {NO_WORD}) & other.words:
        words, word = sorted(one.words), min(other.words)
        hint = did_you_mean(word, words)
        raise Mistake(f"this is never “{word}”. It can be {listed(words, 'or')}.{hint}")


def _logic(node: Node, code: "Code") -> Value:
    with code.without_dice():
        one, other = (compiled(part, code, FLAG).run for part in node.parts)
    if node.kind == "and":
        return Value(FLAG, lambda play: one(play) and other(play))
    return Value(FLAG, lambda play: one(play) or other(play))


def _not(node: Node, code: "Code") -> Value:
    test = compiled(node.parts[0], code, FLAG).run
    return Value(FLAG, lambda play: not test(play))


def _negative(node: Node, code: "Code") -> Value:
    value = compiled(node.parts[0], code, NUMBER)
    number = value.run
    return Value(NUMBER, lambda play: -number(play), is_fixed=value.is_fixed)


def _in(node: Node, code: "Code") -> Value:
    if node.parts[1].kind == "range":
        parts = (node.parts[0], *node.parts[1].parts)
        number, low, high = (compiled(part, code, NUMBER).run for part in parts)
        return Value(FLAG, lambda play: low(play) <= number(play) <= high(play))
    seat, group = compiled(node.parts[0], code, SEAT).run, compiled(node.parts[1], code, GROUP).run
    return Value(FLAG, lambda play: seat(play) in group(play))


def _where(node: Node, code: "Code") -> Value:
    tested = for_each(node, code, FLAG)
    return Value(GROUP, lambda play: tuple(seat for seat, holds in tested(play) if holds))


def for_each(node: Node, code: "Code", wanted: Type) -> Run:
    """Pairs each seat of the node's first part with its second part, where that seat is `it`."""
    group = compiled(node.parts[0], code, GROUP).run
    with code.block(), code.without_dice():
        slot = code.bind("it", SEAT).slot
        each = metered(node.parts[1], code, wanted).run
    code.reads.discard(slot)

    def run(play: Play) -> list[tuple[int, Any]]:
        seats, pairs = group(play), []
        play.spend(len(seats))
        for seat in seats:
            play.values[slot] = seat
            pairs.append((seat, each(play)))
        return pairs

    return run


_KINDS: dict[str, Callable[[Node, "Code"], Value]] = {
    "number": lambda node, code: constant(NUMBER, node.number),
    "name": lambda node, code: names.bare(node.word, code),
    "dot": _dot,
    "arithmetic": _arithmetic,
    "compare": _compare,
    "and": _logic,
    "or": _logic,
    "not": _not,
    "negative": _negative,
    "in": _in,
    "where": _where,
    "call": functions.call,
    "dice": dice.term,
    "range": dice.term,
}
