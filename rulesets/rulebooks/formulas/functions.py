"""The functions that a formula can call. A rulebook's tables are called in the same way."""

from collections.abc import Callable
from fractions import Fraction
from math import ceil, floor
from typing import TYPE_CHECKING, Any

from rulesets.engine.contract.reading import did_you_mean

from ..numbers import bounded, counted, divisor
from ..problems import Mistake
from ..running.play import Play
from . import names
from .syntax import Node
from .values import FLAG, GROUP, NUMBER, SEAT, UNKNOWN, Run, Type, Value

if TYPE_CHECKING:
    from ..checking.code import Code

OF_A_NUMBER: dict[str, Callable[[Any], Any]] = {
    "floor": floor,
    "ceil": ceil,
    "nearest": lambda number: floor(number + Fraction(1, 2)),
    "abs": abs,
}
_INSTEAD = {
    "round": " Round with floor, ceil or nearest.",
    "random": " Roll a range such as 1..10. For a seat, have a group roll and take the highest.",
    "sum": " Did you mean “total”?",
}


def call(node: Node, code: "Code") -> Value:
    if chart := code.charts.get(node.word):
        _count(node, 2 if chart.columns else 1)
        return chart.look_up([code.part(part) for part in node.parts])
    if node.word not in FUNCTIONS:
        hint = _INSTEAD.get(node.word) or did_you_mean(node.word, [*code.charts, *FUNCTIONS])
        raise Mistake(f"there is no table or function “{node.word}”.{hint}")
    function, parts = FUNCTIONS[node.word]
    _count(node, parts or max(len(node.parts), 2))
    return function(node, code)


def _count(node: Node, parts: int) -> None:
    if len(node.parts) != parts:
        raise Mistake(f"“{node.word}” takes {counted(parts, 'value')}, not {len(node.parts)}.")


def _of_a_number(node: Node, code: "Code") -> Value:
    [part] = node.parts
    if part.word == "/" and node.word in ("floor", "ceil"):  # Far quicker than a fraction.
        top, under = (code.part(each, NUMBER).run for each in part.parts)
        sign = 1 if node.word == "floor" else -1
        return Value(NUMBER, lambda play: sign * (sign * top(play) // divisor(under(play))))
    function, number = OF_A_NUMBER[node.word], code.part(part, NUMBER).run
    return Value(NUMBER, lambda play: function(number(play)))


def _extreme(node: Node, code: "Code") -> Value:
    pick = max if node.word == "max" else min
    one, other, *rest = (code.part(part, NUMBER).run for part in node.parts)
    if rest:
        return Value(NUMBER, lambda play: pick(each(play) for each in (one, other, *rest)))
    first, second = node.parts
    if "number" in (first.kind, second.kind):  # as most are: a floor or a ceiling on something
        limit, number = (first.number, other) if first.kind == "number" else (second.number, one)
        if pick is max:
            return Value(NUMBER, lambda play: n if (n := number(play)) > limit else limit)
        return Value(NUMBER, lambda play: n if (n := number(play)) < limit else limit)
    return Value(NUMBER, lambda play: pick(one(play), other(play)))


def _if(node: Node, code: "Code") -> Value:
    test = code.part(node.parts[0], FLAG).run
    with code.without_dice():
        yes = code.part(node.parts[1])
        no = code.part(node.parts[2], yes.type)
    kind, one, other = Type(yes.type.kind, yes.type.words | no.type.words), yes.run, no.run
    return Value(kind, lambda play: one(play) if test(play) else other(play))


def _of_a_group(node: Node, code: "Code") -> Value:
    group = code.part(node.parts[0], GROUP).run
    if node.word == "count":
        return Value(NUMBER, lambda play: len(group(play)))
    return Value(SEAT, lambda play: next(iter(group(play)), None))


def _total(node: Node, code: "Code") -> Value:
    scored = code.for_each(node, NUMBER)
    return Value(NUMBER, lambda play: bounded(sum(score for _, score in scored(play))))


def _leaders(node: Node, code: "Code") -> Value:
    scored, pick = code.for_each(node, NUMBER), max if node.word == "highest" else min

    def run(play: Play) -> tuple[int, ...]:
        pairs = scored(play)
        mark = pick((score for _, score in pairs), default=0)
        return tuple(seat for seat, score in pairs if score == mark)

    return Value(GROUP, run)


def _natural(node: Node, code: "Code") -> Value:
    [part] = node.parts
    if (name := natural(part.word)) not in code.names:
        raise Mistake("“natural” takes the name of a roll, as in natural(attack).")
    return code.part(Node(part.kind, name, part.parts))


def natural(name: str) -> str:
    """Under which a roll's dice are kept, with nothing added. No author can write this name."""
    return f"natural {name}"


def _most(node: Node, code: "Code") -> Value:
    gauge = code.tracks.get(node.parts[0].word)
    who = _owner(node, code, "a seat's track", gauge is not None)
    if not (gauge and gauge.track.most):
        raise Mistake(f"the track “{node.parts[0].word}” has no “most”.")
    index = gauge.index
    return Value(NUMBER, lambda play: play.seats[who(play)].most[index] or 0)


def _link(node: Node, code: "Code") -> Value:
    name = node.parts[0].word
    who = _owner(node, code, "a condition", name in code.book.conditions)

    def run(play: Play) -> int | None:
        held = play.seats[who(play)].conditions.get(name)
        return held.link if held else None

    return Value(SEAT, run)


def _owner(node: Node, code: "Code", noun: str, is_known: bool) -> Run:
    [part] = node.parts
    if not (is_known and code.has_begun and part.kind in ("name", "dot")):
        raise Mistake(f"“{node.word}” takes the name of {noun}, once the fight has begun.")
    owner = code.part(part.parts[0] if part.parts else Node("name", "me"), SEAT)
    return owner.run if owner.type == UNKNOWN else names.somebody(owner.run, part.word)


# Each with how many values it takes. 0 is two or more.
FUNCTIONS: dict[str, tuple[Callable[[Node, "Code"], Value], int]] = {
    **dict.fromkeys(OF_A_NUMBER, (_of_a_number, 1)),
    "min": (_extreme, 0),
    "max": (_extreme, 0),
    "if": (_if, 3),
    "count": (_of_a_group, 1),
    "first": (_of_a_group, 1),
    "total": (_total, 2),
    "highest": (_leaders, 2),
    "lowest": (_leaders, 2),
    "natural": (_natural, 1),
    "most": (_most, 1),
    "link": (_link, 1),
}
