"""What a finished fight came to, counted from the steps of its log that still stand."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from threading import Lock

from cachetools import LRUCache, cached

from encounters.exports.markup import Markup
from encounters.exports.reading import each_entry
from encounters.exports.rounds import by_round
from encounters.table.viewers import Viewer
from rulesets.engine.contract import DOWN, Event, HpChange
from rulesets.engine.log import Commanded, Line, Roll, Scene, Step
from rulesets.engine.runner import AnySystem
from rulesets.engine.text import listed
from rulesets.rulebooks.numbers import shown

from .party import strangers


@dataclass
class Tally:
    """One of the party."""

    name: str
    dealt: int | Fraction = 0
    taken: int | Fraction = 0
    healed: int | Fraction = 0

    @property
    def figures(self) -> list[str]:
        return [shown(number) for number in (self.dealt, self.taken, self.healed)]


@dataclass(frozen=True)
class Recap:
    title: str
    outcome: str
    tallies: list[Tally]  # the most damage first
    highlights: list[tuple[str, str]]  # each under its label

    def written_in(self, markup: Markup) -> str:
        def labelled(label: str, text: str) -> str:
            return f"{markup.styled('strong', markup.text(label))}: {markup.text(text)}"

        figures = "dealt {}, took {}, healed {}"
        return "\n\n".join(
            [
                markup.heading(2, markup.text(self.title)),
                markup.text(self.outcome),
                markup.items([labelled(t.name, figures.format(*t.figures)) for t in self.tallies]),
                markup.items([labelled(*highlight) for highlight in self.highlights]),
            ]
        )


# A finished table is drawn again for each page and each post, and only a step changes its secret.
@cached(
    LRUCache(256), key=lambda viewer: (viewer.encounter.pk, viewer.encounter.secret), lock=Lock()
)
def recap_of(viewer: Viewer) -> Recap:
    """As a spectator sees the log, since it is for pasting elsewhere."""
    encounter, system = viewer.encounter, viewer.encounter.system
    viewer = Viewer(encounter)
    party = strangers(encounter, (seat for seat in viewer.seats if seat.in_fight))
    count = _Count(system, [seat.name for seat in party])
    steps = each_entry(viewer, viewer.entries.steps())
    for entry in by_round(step for step in steps if not step.is_undone):
        assert isinstance(entry.record, Step)
        count.add(entry.record, max(entry.round, 1))
    tallies = sorted(count.tallies.values(), key=lambda tally: (-tally.dealt, -tally.healed))
    outcome = f"{encounter.verdict}, in {system.round_name.lower()} {encounter.round}."
    return Recap(encounter.title, outcome, tallies, list(count.highlights()))


class _Count:
    def __init__(self, system: AnySystem, party: list[str]) -> None:
        self.system = system
        self.tallies = {name: Tally(name) for name in party}
        self._mover = ""
        self._falls: list[str] = []
        self._blows: dict[str, HpChange] = {}  # the latest that each seat has taken
        self._last_blow: HpChange | None = None
        self._rolls: dict[str, list[Roll]] = defaultdict(list)  # the party's, by their dice

    def add(self, step: Step, round: int) -> None:
        if isinstance(step, Commanded):
            self._blows.clear()  # Whoever falls to a ruling wasn't struck down.
        for line in step.lines:
            self._add_line(line, round)

    def _add_line(self, line: Line, round: int) -> None:
        match line:
            case Scene():
                self._mover = ""
            case Roll():
                if line.seat in self.tallies:
                    self._rolls[line.dice].append(line)
                if not self._mover or self._are_allies(line.seat, self._mover):
                    self._mover = line.seat  # A foe who rolls to defend doesn't take the move.
            case Event() if line.rule == DOWN:
                who = line.facts["who"]
                self._last_blow = self._blows.get(who)
                if who in self.tallies:
                    self._falls.append(f"{who} ({self.system.round_name.lower()} {round})")
            case Event():
                self._mover = self.system.mover(line) or self._mover
                if change := self.system.hp_change(line):
                    self._add_change(change)

    def _add_change(self, change: HpChange) -> None:
        whom, by = change.whom, self._mover if change.by is None else change.by
        if bool(by) and self._are_allies(by, whom) != (change.gain > 0):
            by = ""  # such as a cost, or a foe's own mending
        if change.gain < 0:
            self._blows[whom] = change._replace(by=by)
            if whom in self.tallies:
                self.tallies[whom].taken -= change.gain
            if by in self.tallies:
                self.tallies[by].dealt -= change.gain
        elif by in self.tallies:
            self.tallies[by].healed += change.gain

    def _are_allies(self, one: str, other: str) -> bool:
        return (one in self.tallies) == (other in self.tallies)

    def highlights(self) -> Iterator[tuple[str, str]]:
        yield "Fell", listed(self._falls) or "Nobody"
        if blow := self._last_blow:
            damage = f"{shown(-blow.gain)} damage"
            struck = f"{blow.by} on {blow.whom}, for" if blow.by else f"{blow.whom} fell to"
            yield "The last blow", f"{struck} {damage}"
        # Only like dice compare, so these are of the kind that the party rolled most.
        if rolls := max(self._rolls.values(), key=len, default=None):
            for label, pick in ("Best roll", max), ("Worst roll", min):
                roll = pick(rolls, key=lambda roll: sum(roll.faces))
                yield label, f"{roll.seat}'s {sum(roll.faces)}, for {roll.why}"
