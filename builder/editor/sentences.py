"""Each step's own line, in the words of the rules page, even while the draft is broken."""

from contextlib import suppress
from typing import Any

from msgspec import structs

from rulesets.engine.contract.shapes import sentence_case
from rulesets.rulebooks import BadRulebook, Problem
from rulesets.rulebooks.files import reading
from rulesets.rulebooks.format import Piece, Step
from rulesets.rulebooks.problems import Mistake
from rulesets.rulebooks.wording.words import Rule, Words, side_by_side

from .spots import Spot, top_of
from .wording import kind_of, step_words

_MORE = "\0"


class _Inner(Step, frozen=True):
    """Stands for the steps inside another, which have lines of their own."""

    def describe(self, words: Words) -> Rule:
        return Rule(_MORE, (Rule(_MORE),))


def sentences_in(spot: Spot, problems: list[Problem]) -> dict[str, str]:
    """By id, for the steps of one list and those inside them."""
    told = {step.id: _bare(step) for step in spot.steps}
    with suppress(BadRulebook):  # Past so many faults, it isn't read at all.
        book, _ = reading.from_data(spot.book)
        top = top_of(spot.book)
        faulty = {top.find(problem.path).id.rpartition("-")[0] for problem in problems}
        with suppress(LookupError):
            _tell(spot, _typed(book, spot), Words(book), faulty, told)
    return told


def _typed(book: Piece, spot: Spot) -> Any:
    if not spot.parent:
        return book
    holder = _typed(book, spot.parent)
    if isinstance(holder, Piece):
        return structs.astuple(holder)[holder.__struct_encode_fields__.index(spot.key)]
    return (list(holder.values()) if isinstance(holder, dict) else holder)[spot.position]


def _tell(spot: Spot, steps: Any, words: Words, faulty: set[str], told: dict[str, str]) -> None:
    before = dict(words.named)
    for child, step in zip(spot.children, steps, strict=False):
        # A step that has passed its check can still name something that hasn't.
        with suppress(Mistake, LookupError, ValueError):
            if child.id not in faulty and (line := _line(child, step, words)):
                told[child.id] = line
        for inner in child.step_lists:
            _tell(inner, _typed(words.book, inner), words, faulty, told)
    words.named.clear()
    words.named.update(before)


def _line(spot: Spot, step: Step, words: Words) -> str:
    when = f"if {words.of(step.when)}: " if step.when else ""
    if lists := spot.step_lists:
        names = dict(zip(step.__struct_encode_fields__, step.__struct_fields__, strict=True))
        hollow: dict[str, Any] = {names[at.key]: () for at in lists if at.above == spot}
        hollow |= {name: (_Inner(),) for name in list(hollow)[:1]}
        text = structs.replace(step, **hollow).describe(words).text
    else:
        text = "; ".join(map(_flat, side_by_side(step.describe(words))))
    return sentence_case(when + (text or _bare(spot)))


def _flat(rule: Rule) -> str:
    return f"{rule.text}: {'; '.join(map(_flat, rule.rules))}" if rule.rules else rule.text


def _bare(step: Spot) -> str:
    kind = kind_of(step.shape)
    title, value = step_words(kind)[0].rstrip("…"), step.value[kind]
    if kind == "say":
        return f"The log says “{value}”"
    return f"{title}: {value}" if value and not isinstance(value, dict) else title
