"""What steps are compiled into, and all that the checker knows at a point in a rulebook.

The code is flat, so that a position in a fight is an index and some values, which can be compared.
"""

from collections import ChainMap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar

from msgspec import Struct

from rulesets.engine.contract.reading import did_you_mean

from ..format import Rulebook, Steps
from ..formulas import compiler, names
from ..formulas.dice import Pool, Term
from ..formulas.syntax import Node, parse
from ..formulas.values import BROKEN, FLAG, UNKNOWN, Local, Run, Type, Value, constant, word_type
from ..limits import MOST_STEPS, MOST_TERMS, MOST_WORK
from ..parts.charts import Lookup
from ..parts.conditions import Effect
from ..parts.tracks import Gauge
from ..problems import BadRulebook, Mistake, Path, Problem, note
from ..running.play import Play

T = TypeVar("T")


class Label:
    """A place in the code to jump to."""

    at = -1  # which ends the turn, until it is placed


END = Label()


class Op(Struct, frozen=True):
    """Runs, and gives the index to jump to, or None to go on."""

    run: Run
    path: Path = ()
    reads: frozenset[int] = frozenset()
    writes: frozenset[int] = frozenset()
    jumps: tuple[Label, ...] = ()
    goes_on: bool = True  # whether the next op can follow it
    is_pure: bool = False  # whether it leaves the state alone
    asks: bool = False  # if so, it changes nothing before it has its answers
    pools: Callable[[Play], dict[int, Pool]] | None = None  # by seat, all that it rolls


class Code:
    def __init__(self, book: Rulebook) -> None:
        self.book = book
        self.ops = [Op(lambda play: END.at)]  # so that no jump is to 0
        self.problems: list[Problem] = []
        self.path: Path = ()
        self.slots = self.step_count = self.term_count = 0

        self.tracks: dict[str, Gauge] = {}
        self.shared_tracks: dict[str, Gauge] = {}
        self.effects: dict[str, Effect] = {}
        self.charts: dict[str, Lookup] = {}
        self.words: set[str] = set()
        self.names: ChainMap[str, Local] = ChainMap()
        self.ever_named: set[str] = set()

        # Where the step or formula being compiled stands.
        self.has_seats = self.has_begun = True
        self.has_me = self.in_turn = self.in_move = False
        self.is_unaimed = False  # in a move that has no `target` of its own
        self.running: tuple[str, ...] = ()  # the routines that it is inside
        self.dice: list[Term] | None = None  # None where none may be rolled
        self.reads: set[int] = set()

        # What the rulebook turns out to use.
        self.round_uses = 0
        self.round_marks: list[Run] = []  # the fixed numbers that `round` is compared with
        self.moves_offered: set[str] = set()
        self.routines_run: set[str] = set()
        self.features: set[str] = set()

    def complain(self, message: str) -> None:
        note(self.problems, Problem(self.path, message))

    @contextmanager
    def at(self, *keys: str | int, root: Path | None = None) -> Iterator[None]:
        """Go into a part of the rulebook. A `Mistake` inside is noted, and checking goes on."""
        with self.within(path=(*(self.path if root is None else root), *keys)):
            try:
                yield
            except Mistake as mistake:
                self.complain(str(mistake))

    @contextmanager
    def within(self, **changes: Any) -> Iterator[None]:
        before = {name: vars(self)[name] for name in changes}
        vars(self).update(changes)
        try:
            yield
        finally:
            vars(self).update(before)

    def block(self, **changes: Any) -> Any:
        """Names given inside it are forgotten after it."""
        return self.within(names=self.names.new_child(), **changes)

    def without_dice(self) -> Any:
        return self.within(dice=None)

    def formula(self, key: str, text: str, wanted: Type = UNKNOWN) -> Value:
        with self.at(key):
            return compiler.metered(parse(text), self, wanted)
        return BROKEN

    def part(self, node: Node, wanted: Type = UNKNOWN) -> Value:
        return compiler.compiled(node, self, wanted)

    def word(self, node: Node) -> Value:
        """A name where one of some words is wanted, whatever else is called that."""
        return constant(word_type(node.word), node.word)

    def for_each(self, node: Node, wanted: Type) -> Run:
        return compiler.for_each(node, self, wanted)

    def find(self, noun: str, name: str, among: Mapping[str, T]) -> T:
        if name not in among:
            raise Mistake(f"there is no {noun} “{name}”.{did_you_mean(name, among)}")
        return among[name]

    def slot(self) -> int:
        self.slots += 1
        return self.slots - 1

    def read(self, local: Local) -> int:
        self.reads.add(local.slot)
        return local.slot

    def bind(self, name: str, kind: Type, *, is_each: bool = False) -> Local:
        self.names[name] = local = Local(self.slot(), kind, is_each)
        return local

    def rebind(self, name: str, kind: Type, *, is_each: bool = False) -> Local:
        """Like `bind`, but a name that is known here keeps its slot."""
        home = next((names for names in self.names.maps if name in names), None)
        if home is None:
            return self.bind(name, kind, is_each=is_each)
        known = home[name]
        wider = Type(known.type.kind, known.type.words | kind.words)
        home[name] = Local(known.slot, wider, known.is_each)
        return home[name]

    def name(self, key: str, name: str, kind: Type, *, is_each: bool = False) -> Local:
        """Like `rebind`, for a name that the author chose."""
        book = self.book
        known = self.names.get(name)
        with self.at(key):
            if names.is_reserved(name):
                raise Mistake(f"“{name}” already means something in formulas. Pick another name.")
            if name in (*book.options, *book.fields, *book.tracks, *book.conditions):
                raise Mistake(f"“{name}” is already an option, a field, a track or a condition.")
            if known and not _can_hold(known, kind, is_each):
                raise Mistake(f"“{name}” already stands for something else here.")
        self.ever_named.add(name)
        self.is_unaimed &= name != "target"
        return self.rebind(name, kind, is_each=is_each)

    def emit(
        self,
        run: Run,
        *values: Value,
        reads: Iterable[int] = (),
        writes: Iterable[int] = (),
        **more: Any,
    ) -> None:
        """Add an op, with the formulas and any other slots that it reads."""
        needs = frozenset(reads).union(*(value.reads for value in values))
        self.ops.append(Op(run, self.path, needs, frozenset(writes), **more))

    def place(self, label: Label) -> None:
        label.at = len(self.ops)

    def jump(self, label: Label) -> None:
        self.emit(lambda play: label.at, jumps=(label,), goes_on=False, is_pure=True)

    def unless(self, test: Value, label: Label) -> None:
        holds = test.run
        self.emit(
            lambda play: None if holds(play) else label.at, test, jumps=(label,), is_pure=True
        )

    def steps(self, key: str, steps: Steps, first: int = 0, **changes: Any) -> None:
        with self.block(**changes):
            for number, step in enumerate(steps, first):
                self.count_step()
                with self.at(key, number), self._only_when(step.when):
                    step.compile(self)

    def needed(self, key: str, steps: Steps) -> None:
        """Steps that aren't indented far enough leave the list above them empty."""
        if not steps:
            self.complain(f"it has no steps under “{key}”. Indent them as far as “{key}” is.")

    def count_step(self) -> None:
        self.step_count += 1
        if self.step_count > MOST_STEPS:
            self._give_up(f"a rulebook can have up to {MOST_STEPS:,} steps.")

    def count_term(self) -> None:
        self.term_count += 1
        if self.term_count > MOST_TERMS:
            self._give_up(f"a rulebook's formulas can have up to {MOST_TERMS:,} terms in all.")

    def _give_up(self, message: str) -> None:
        raise BadRulebook([*self.problems, Problem((), message)])

    @contextmanager
    def _only_when(self, when: str) -> Iterator[None]:
        if not when:
            yield
            return
        skipped, done, before = Label(), Label(), set(self.names)
        self.unless(self.formula("when", when, FLAG), skipped)
        yield
        named = [self.names[name] for name in self.names.keys() - before]
        blanks = {local.slot: {} if local.is_each else local.type.blank for local in named}

        def leave_blank(play: Play) -> None:
            for slot, blank in blanks.items():
                play.values[slot] = blank

        if blanks:
            self.jump(done)
        self.place(skipped)
        if blanks:
            self.emit(leave_blank, writes=blanks, is_pure=True)
        self.place(done)

    @contextmanager
    def loop(self, items: Value, slot: int | None = None) -> Iterator[None]:
        """Run what is compiled inside once for each item, which goes in the slot or is `me`."""
        rest, body, test, listed = self.slot(), Label(), Label(), items.run
        steps_before = self.step_count

        def begin(play: Play) -> int:
            play.values[rest] = (listed(play), 0, play.me)
            return take_next(play) or test.at + 1

        self.emit(begin, items, writes=[rest], jumps=(test,), goes_on=False, is_pure=True)
        self.place(body)
        yield
        work = self.step_count - steps_before + 1

        def take_next(play: Play) -> int | None:
            values = play.values
            every, done, me = values[rest]
            if done == len(every):
                play.me = me
                return None
            play.state.work += work  # as `spend` does, but quicker
            if play.state.work > MOST_WORK:
                play.spend(0)
            values[rest] = (every, done + 1, me)
            if slot is None:
                play.me = every[done]
            else:
                values[slot] = every[done]
            return body.at

        self.place(test)
        self.emit(
            take_next,
            reads=[rest],
            writes=[] if slot is None else [slot],
            jumps=(body,),
            is_pure=True,
        )


def _can_hold(local: Local, kind: Type, is_each: bool) -> bool:
    if UNKNOWN in (kind, local.type):
        return True
    return (local.type.kind, local.is_each) == (kind.kind, is_each)
