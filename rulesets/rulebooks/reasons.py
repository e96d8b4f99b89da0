"""Why a rulebook did what it did, in its own tests, tables and sums, with the numbers filled in.

A step that has been played is run again under a copy of the rulebook that thinks aloud, so the
log and the real fight never pay for it.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from msgspec import structs

from rulesets.engine import runner
from rulesets.engine.contract import Event, Fault, sentence_case
from rulesets.engine.dice import FairDice
from rulesets.engine.log import Answered

from .checking.checker import compile_book
from .checking.code import Code
from .format import Rulebook, Step, Steps, label_of
from .formulas.syntax import Node, parse
from .formulas.values import GROUP, SEAT, UNKNOWN, Run, Type, Value
from .numbers import shown
from .parts.cases import cell_in_words, match_of
from .problems import BadRulebook, Path
from .running.play import Play
from .steps.again import Again
from .steps.change import Change
from .steps.give import Give
from .steps.let import Let
from .steps.look_up import LookUp
from .steps.lose import Lose
from .steps.win import Win
from .system import RulebookSystem
from .wording.phrases import Phrases

_BECAUSE, _WHY_NOT = "because", "why_not"
_OUTCOMES = (Again, Change, Give, Lose, Win)
_OPPOSITES = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_ME = Node("name", "the seat that acts")  # which no formula can name


def reasons_for(system: RulebookSystem, before: runner.Fight, step: Answered) -> list[str]:
    """What decided this step or, if nothing came of it, why not."""
    choices = {answer.seat: answer.choice for answer in step.answers}
    try:
        after = runner.answer(_aloud(system), before, choices, FairDice(step.secret, step.nonces))
    except (BadRulebook, Fault):  # Thinking aloud is more work, and the rules' work has a limit.
        return []
    events = [line for line in after.lines if isinstance(line, Event)]
    because, why_not = ([e.text for e in events if e.rule == r] for r in (_BECAUSE, _WHY_NOT))
    return list(dict.fromkeys(because or why_not))


@lru_cache(maxsize=32)
def _aloud(system: RulebookSystem) -> RulebookSystem:
    twin = RulebookSystem(system.book, system.key)
    twin.program = compile_book(system.book, _Narrator(system.book))
    return twin


class _Narrator(Code):
    def __init__(self, book: Rulebook) -> None:
        super().__init__(book)
        self._steps: dict[Path, Step] = {}

    def steps(self, key: str, steps: Steps, first: int = 0, **changes: Any) -> None:
        self._steps |= {(*self.path, key, n): step for n, step in enumerate(steps, first)}
        super().steps(key, steps, first, **changes)

    def formula(self, key: str, text: str, wanted: Type = UNKNOWN) -> Value:
        value = super().formula(key, text, wanted)
        step, node = self._steps.get(self.path), parse(text)
        if not (step and _is_plain(node) and (tell := _teller(step, key, node))):
            return value
        with self.within(term_count=0):  # These are no part of the rulebook's own size.
            read = [*filter(self._varies, _names(node)), *_own_test(node)]
            values = {each: self.part(each) for each in read}
            owners = [part for each in read for part in (each, *each.parts)]
            targets = (each for each in owners if each.word == "target" and not each.parts)
            target = next(map(self.part, targets), None)
        aim = target.run if target and target.type == SEAT else None
        figures = {each: v.run for each, v in values.items() if v.type not in (SEAT, GROUP)}
        if not figures or value.type in (SEAT, GROUP):
            return value
        named = {name: local.is_each for name, local in self.names.items()}

        def run(play: Play) -> Any:
            result = value.run(play)
            with suppress(Fault):  # A name may stand for nothing where its test was never reached.
                working = _Working(self.book, play, named, figures)
                working.target = aim(play) if aim else None
                rule, clause = tell(working, result)
                if clause:
                    play.table.say(rule, "{why}.", why=working.sentence(clause))
            return result

        return Value(value.type, run, value.reads, value.is_fixed)

    def _varies(self, name: Node) -> bool:
        known = (*self.names, *self.book.tracks, *self.book.fields, "round")
        return name.word in known


class _Working(Phrases):
    """Formulas as they stand at this moment, with seats called by their names."""

    def __init__(
        self, book: Rulebook, play: Play, named: dict[str, bool], figures: Mapping[Node, Run]
    ) -> None:
        super().__init__(book, dict(zip(book.options, play.state.options, strict=True)))
        self.play, self.figures = play, figures
        self.target: Any = None  # a seat's number, in a move that has one
        if play.me is not None:
            self.you = play.seats[play.me].name
            self.your = f"{self.you}'s"
        self.named |= named

    def sentence(self, clause: str) -> str:
        names_somebody = self.play.me is None or any(s.name in clause for s in self.play.seats)
        return sentence_case(clause) if names_somebody else f"For {self.you}, {clause}"

    def said(self, node: Node) -> str:
        return self._say(node)

    def entry(self, node: Node, cell: Any) -> str:
        keys = " against ".join(self._key(part) for part in node.parts)
        table = label_of(node.word, self.book.tables[node.word])
        whose = "" if self.play.me is None else f"{self.your} "
        return f"{whose}{keys}: the “{table}” table gives {cell_in_words(cell)}"

    def _key(self, node: Node) -> str:
        run = self.figures.get(node)
        return cell_in_words(run(self.play)) if run else self._say(node)

    def _name(self, node: Node) -> str:
        if node == _ME:
            return self.you
        if node.word == "target" and not node.parts and self.target is not None:
            return str(self.play.seats[self.target].name)
        if node.word == "rival" and len(self.play.seats) == 2 and self.play.me is not None:
            rival: int = 1 - self.play.me
            return self.play.seats[rival].name
        is_mine = not node.parts and self.play.me is not None and node.word != "me"
        text = super()._name(structs.replace(node, parts=(_ME,)) if is_mine else node)
        figure: Any = run(self.play) if (run := self.figures.get(node)) else None
        return f"{text} ({shown(figure)})" if _is_number(figure) else text


_Teller = Callable[[_Working, Any], tuple[str, str]]


def _teller(step: Step, key: str, node: Node) -> _Teller | None:
    """How to word this formula of this step, if it is one that decides something."""
    if key == "if" or (key == "when" and isinstance(step, _OUTCOMES)):
        return lambda working, holds: _test(working, node, holds)
    if key == "look_up" or (isinstance(step, Change | Let) and key in ("add", "take", "to", "be")):
        return lambda working, value: _amount(working, step, node, value)
    return None


def _test(working: _Working, node: Node, holds: bool) -> tuple[str, str]:
    if node.kind != "compare":
        return _BECAUSE, working.said(node) if holds and node.kind == "and" else ""
    if holds and node.word == "==":
        working.figures = {}  # The sentence gives the number.
    if holds:
        return _BECAUSE, working.said(node)
    return _WHY_NOT, working.said(structs.replace(node, word=_OPPOSITES[node.word]))


def _amount(working: _Working, step: Step, node: Node, value: Any) -> tuple[str, str]:
    for test in _own_test(node):
        rule, clause = _test(working, test, working.figures[test](working.play))
        # A `let` changes nothing yet, so its failed test mustn't hide why nothing came of a move.
        return rule if isinstance(step, Let) else _BECAUSE, clause
    return _BECAUSE, _figure(working, step, node, value)


def _figure(working: _Working, step: Step, node: Node, value: Any) -> str:
    if node.kind == "call" and node.word in working.book.tables:
        return working.entry(node, value)
    if not _is_number(value):
        return ""
    if isinstance(step, LookUp):
        case = next((case for case in map(match_of, step.cases) if value in case), None)
        return f"{working.said(node)} counts as “{case}”" if case else ""
    is_sum = node.kind in ("arithmetic", "call") and isinstance(step, Change)
    return f"{working.said(node)} makes {shown(value)}" if is_sum else ""


def _own_test(node: Node) -> tuple[Node, ...]:
    """The first part of a formula that is one whole `if(…)`."""
    return node.parts[:1] if (node.kind, node.word) == ("call", "if") else ()


def _is_number(value: Any) -> bool:
    return type(value) in (int, Fraction)


def _is_plain(node: Node) -> bool:
    """Whether its names can be read again by themselves: it has no dice, and sifts no group."""
    is_open = node.kind in ("dice", "range", "where") or node.word in ("it", "count")
    return not is_open and all(map(_is_plain, node.parts))


def _names(node: Node) -> Iterator[Node]:
    if node.kind in ("name", "dot"):
        yield node
    elif node.word not in ("most", "natural", "link"):  # which take a name, and not its value
        for part in node.parts:
            yield from _names(part)
