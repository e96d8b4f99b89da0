"""A compiled rulebook, and how a fight goes from one turn to the next under it."""

from collections import defaultdict
from math import floor
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from rulesets.engine.contract import Fault, Table

from ..checking.rolling import as_each
from ..formulas.names import GROUPS
from ..formulas.values import Run
from ..parts.tracks import update_standing
from ..problems import Path, place
from .play import Play
from .state import Bout, Seat

if TYPE_CHECKING:
    from ..checking.code import Code


class Phase(Struct, frozen=True):
    """A part of the round. It is one turn, or one for each of `who`."""

    entry: int
    work: int
    who: Run | None = None
    path: Path = ()


class Program:
    def __init__(
        self,
        code: "Code",
        phases: list[Phase],
        win: Run | None,
        rounds: Run | None,
        best: Run | None,
        budget: tuple[Run, Run] | None,
    ) -> None:
        self.code, self.phases, self.budget = code, phases, budget
        self._win, self._rounds, self._best = win, rounds, best
        self._runs = [op.run for op in code.ops]
        self._has_gm = code.book.is_party
        self.fatal = [gauge for gauge in code.tracks.values() if gauge.track.out != "never"]

    def play(self, state: Bout, table: Table) -> Play:
        return Play(state, table, self.code.slots)

    def open_tracks(self, play: Play, number: int | None) -> None:
        """Give a seat its tracks or, with None, the table."""
        holder = play.state.shared if number is None else play.seats[number]
        holder.tracks, holder.least, holder.most, play.me = [], [], [], number
        for gauge in (self.code.shared_tracks if number is None else self.code.tracks).values():
            try:
                gauge.open(play, holder)
            except Fault as fault:
                raise placed(fault, ("tracks", gauge.name)) from None
        if isinstance(holder, Seat):
            update_standing(holder, self.fatal)

    def turn(self, state: Bout, table: Table) -> None:
        play, runs = Play(state, table, self.code.slots), self._runs
        at = self.begin_turn(play)
        try:
            while at > 0:
                at = runs[at](play) or at + 1
        except Fault as fault:
            raise placed(fault, self.code.ops[at].path) from None
        self.end_turn(play)

    def begin_turn(self, play: Play) -> int:
        """Where its code starts, or 0 if nobody has a turn in this phase."""
        state = play.state
        phase = self.phases[state.phase]
        play.spend(phase.work)
        if phase.who:
            if state.now is None:
                state.now = self._next(play, phase, state.order)
            play.me = state.now
            return 0 if state.now is None else phase.entry
        return phase.entry

    def end_turn(self, play: Play) -> None:
        state, table = play.state, play.table
        if state.result:
            return
        if table.keeps_log and play.asked:
            table.scene(*play.asked)
        if self._has_gm:
            table.interrupts()  # First, since one may keep the fight going.
        self.settle(play)
        if state.result:
            return
        if (now := state.now) is not None and (not play.goes_again or play.seats[now].is_down):
            later = state.order[state.order.index(now) + 1 :]
            state.now = self._next(play, self.phases[state.phase], later)
        if state.now is None:
            state.phase += 1
            if state.phase == len(self.phases):
                state.phase = 1
                if state.round == state.last_round:
                    self._judge(play)
                else:
                    state.round += 1

    def _next(self, play: Play, phase: Phase, among: list[int]) -> int | None:
        assert phase.who
        try:
            due = phase.who(play)
        except Fault as fault:
            raise placed(fault, phase.path) from None
        return next((seat for seat in among if seat in due and not play.seats[seat].is_down), None)

    def settle(self, play: Play) -> None:
        """Tell who has fallen or risen, and end the fight if it is over."""
        standing = set()
        for seat in play.seats:
            if seat.is_down != seat.has_fallen:
                _tell_standing(play, seat)
            if not seat.is_down:
                standing.add(seat.team)
        if len(standing) < 2:
            play.end(standing)
        elif self._win:
            found = self._for_everyone(play, self._win, "win")
            if winners := [play.seats[seat].team for seat, wins in found.items() if wins]:
                play.end(winners)

    def last_round(self, play: Play) -> int:
        """0 if there is no limit."""
        try:
            return max(floor(self._rounds(play)), 0) if self._rounds else 0
        except Fault as fault:
            raise placed(fault, ("ending", "rounds")) from None

    def _judge(self, play: Play) -> None:
        play.table.say("time", "That was the last round.")
        scores: dict[int, Any] = defaultdict(int)
        for seat, score in self.scores(play).items():
            scores[play.seats[seat].team] += score
        play.end(team for team, score in scores.items() if score == max(scores.values()))

    def scores(self, play: Play) -> dict[int, Any]:
        """What would decide the fight if this were its last round."""
        return self._for_everyone(play, self._best, "best") if self._best else {}

    def _for_everyone(self, play: Play, run: Run, key: str) -> dict[int, Any]:
        try:
            return as_each(play, GROUPS["everyone"](play), run)
        except Fault as fault:
            raise placed(fault, ("ending", key)) from None


def placed(fault: Fault, path: Path) -> Fault:
    """The fault, saying where in the rulebook it arose."""
    return fault if fault.path or not path else Fault(f"{place(path)}: {fault}", path)


def _tell_standing(play: Play, seat: Seat) -> None:
    seat.has_fallen = seat.is_down
    if seat.is_down:
        seat.conditions = {}
        play.table.say("down", "{who} is out.", who=seat.name)
    else:
        play.table.say("raise", "{who} is back in the fight.", who=seat.name)
