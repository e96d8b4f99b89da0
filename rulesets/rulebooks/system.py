"""A rulebook as an ordinary `System`."""

from collections.abc import Iterator, Mapping
from copy import copy, deepcopy
from itertools import cycle
from typing import Any

from rulesets.engine.contract import (
    MOST_SEATS,
    Card,
    Carried,
    Event,
    Fault,
    HpChange,
    Illegal,
    Options,
    Sheet,
    System,
    Table,
    read,
)

from . import aftermath, cards
from .checking.checker import compile_book
from .commands import commands_of
from .files.writing import digest, save
from .format import Rulebook, Setting, label_of
from .numbers import Exact, exact, shown
from .problems import BadRulebook, Problem
from .running.program import placed
from .running.state import FOES, PARTY, Bout, Holder, Seat
from .sheets import FOE_KEY, FOE_TAG, USUAL_STARTERS, default_of, ready_made, settings, struct_of

KEY_PREFIX = "rb-"
TAGS = {
    "luck": "Luck only",
    "outguessing": "Outguessing",
    "tactics": "Tactics",
    "teams": "Teams",
    "gm": "With a GM",
}
_NO_TABLE: Any = None  # for formulas that are read outside a turn, which can't roll or say


class RulebookSystem(System[Sheet, Options, Bout]):
    """Raises `BadRulebook` unless the rulebook passes its check."""

    state_type = Bout
    version = 2

    def __init__(self, book: Rulebook, key: str = "") -> None:
        self.book, self.program = book, compile_book(book)
        self.rulebook, self.digest = save(book), digest(book)
        self.key = key or KEY_PREFIX + self.digest[:24]
        self.name, self.blurb, self.minutes = book.name, book.blurb, book.minutes
        self.is_duel = self.is_one_on_one = book.is_duel
        self.starts_by_challenge = self.is_refereed = not book.is_party
        self.has_teams = book.players.sides == "teams" and not book.is_duel
        self.least_players, self.most_players = book.players.least, book.players.most

        self.options_type = struct_of("TableOptions", Options, book.options)
        self.sheet_type = struct_of("PlayerSheet", Sheet, book.sheet)
        self.foe_type: type[Sheet] = struct_of(
            "FoeSheet", Sheet, book.foe_sheet, tag_field=FOE_KEY, tag=FOE_TAG
        )
        starters = book.starters or USUAL_STARTERS
        self.starters, _ = ready_made("starters", starters, book.sheet, self.sheet_type)
        self.npcs, _ = ready_made("foes", book.foes, book.foe_sheet, self.foe_type)
        if problems := list(self._over_budget()):
            raise BadRulebook(problems)

        code = self.program.code
        self.commands = commands_of(self)
        self.tags = self._tags()
        self.typed_die = 20 if "dice" in code.features else None  # Any die can be typed.
        numbers = [gauge for gauge in code.tracks.values() if not gauge.track.choices]
        if deciding := self.program.fatal or numbers:
            self.deciding_track = deciding[0].label
        self.foe_hp_field = self._foe_hp_field()
        self.highlights = {
            **{f"played_{n}": f"Played {label_of(n, move)}" for n, move in book.moves.items()},
            **{f"gained_{n}": f"Gained {effect.label}" for n, effect in code.effects.items()},
        }

    def __reduce__(self) -> tuple[Any, ...]:
        from . import system_for  # It is made of functions, so another process compiles its own.

        return system_for, (self.rulebook, self.key)

    def _foe_hp_field(self) -> str:
        """The number on a foe's sheet that is named after the track which puts it out."""
        name = next((gauge.name for gauge in self.program.fatal), "")
        field = self.book.foe_sheet.get(name)
        return name if field and type(default_of(field)) is int else ""

    def _over_budget(self) -> Iterator[Problem]:
        for name, sheet in self.starters.items():
            try:
                self.check_sheet(self.options_type(), sheet)
            except Illegal as error:
                yield Problem(("starters", name), str(error))

    def usual_seats(self) -> dict[str, Sheet]:
        """As many starters as can play, repeated if they are too few, and a middling foe."""
        count = min(max(len(self.starters), self.least_players), self.most_players)
        seats = dict(self.starters)
        for number, (name, sheet) in enumerate(cycle(self.starters.items()), 2):
            if len(seats) >= count:
                break
            seats.setdefault(f"{name:.40} {number}", sheet)
        foes = list(self.npcs.items())
        return dict([*list(seats.items())[:count], *foes[len(foes) // 2 :][:1]])

    def _tags(self) -> tuple[str, ...]:
        features = self.program.code.features
        play = "outguessing" if "sealed" in features else "tactics"
        if self.book.is_party:
            return ("gm",)
        kind = play if features & {"sealed", "choices"} else "luck"
        return (kind, "teams") if self.has_teams else (kind,)

    def read_sheet(self, data: object) -> Sheet:
        """A foe's sheet says `"side": "foes"`, or has a field that only foes have."""
        only_foes = {FOE_KEY, *self.book.foe_sheet} - self.book.sheet.keys()
        is_foe = self.book.is_party and isinstance(data, Mapping) and only_foes & data.keys()
        return read(data, self.foe_type if is_foe else self.sheet_type)

    def is_npc(self, sheet: Sheet) -> bool:
        return isinstance(sheet, self.foe_type)

    def check_sheet(self, options: Options, sheet: Sheet) -> None:
        self.check_budget(settings(options, self.book.options), sheet)

    def check_budget(self, options: list[Setting], sheet: Sheet) -> None:
        if (spent := self._spent(options, sheet)) and spent[1] > spent[0]:
            points, cost = map(shown, spent)
            raise Illegal(f"This sheet costs {cost} points, and there are {points} to spend.")

    def _spent(self, options: list[Setting], sheet: Sheet) -> tuple[Exact, Exact] | None:
        if not self.program.budget or self.is_npc(sheet):
            return None
        state = Bout(options, [], [], Holder())
        self.seat(state, "", sheet)
        play = self.program.play(state, _NO_TABLE)
        play.me = 0
        points, cost = self.program.budget
        try:
            return points(play), cost(play)
        except Fault as fault:
            raise placed(fault, ("budget",)) from None

    def last_round(self, options: Mapping[str, Any]) -> int | None:
        if not self.book.ending.rounds:
            return None
        state = Bout(settings(self.read_options(options), self.book.options), [], [], Holder())
        try:
            return self.program.last_round(self.program.play(state, _NO_TABLE)) or None
        except Fault:  # `start` reports it.
            return None

    def figures(self, sheet: Sheet) -> dict[str, str]:
        return self.figures_under(self.options_type(), sheet)

    def figures_under(self, options: Options, sheet: Sheet) -> dict[str, str]:
        try:
            spent = self._spent(settings(options, self.book.options), sheet)
        except Fault:  # `check_sheet` gives the cause.
            return {}
        return {"Points": f"{shown(spent[1])} of {shown(spent[0])}"} if spent else {}

    def start(self, options: Options, sheets: Mapping[str, Sheet]) -> Bout:
        self._check_seats(sheets)
        state = Bout(settings(options, self.book.options), [], [], Holder())
        state.phase = 0 if self.book.start else 1
        for name, sheet in sheets.items():
            self.seat(state, name, sheet)
        self._open(state)
        return state

    def afresh(self, state: Bout) -> Bout:
        """The opening of a fight between all who have a seat in this one."""
        seats = [
            Seat(s.name, s.sheet, s.team, s.side, s.is_foe) for s in state.seats if not s.is_gone
        ]
        opening = Bout(state.options, seats, [*range(len(seats))], Holder())
        opening.phase = 0 if self.book.start else 1
        self._open(opening)
        return opening

    def scores(self, state: Bout) -> dict[int, Exact]:
        """By seat, what would decide the fight at its last round, if that can be worked out yet."""
        try:
            return self.program.scores(self.program.play(copy(state), _NO_TABLE))
        except Fault:
            return {}

    def _check_seats(self, sheets: Mapping[str, Sheet]) -> None:
        foes = sum(map(self.is_npc, sheets.values()))
        players, least, most = len(sheets) - foes, self.least_players, self.most_players
        if not least <= players <= most:
            wanted = least if least == most else f"from {least} to {most}"
            raise Illegal(f"{self.name} takes {wanted} players, not {players}.")
        if self.book.is_party and not foes:
            raise Illegal(f"{self.name} needs at least one foe.")
        if len(sheets) > MOST_SEATS:
            raise Illegal(f"A table holds up to {MOST_SEATS} seats, not {len(sheets)}.")

    def seat(self, state: Bout, name: str, sheet: Sheet) -> None:
        """Add a seat, which has no tracks yet."""
        seat = Seat(name, settings(sheet, self.book.fields), team=len(state.seats))
        if self.book.is_party:
            seat.is_foe = self.is_npc(sheet)
            seat.team, seat.side = (1, FOES) if seat.is_foe else (0, PARTY)
        state.order.append(len(state.seats))
        state.seats.append(seat)

    def _open(self, state: Bout) -> None:
        play = self.program.play(state, _NO_TABLE)
        for number in None, *state.order:
            self.program.open_tracks(play, number)
        state.work, state.last_round = 0, self.program.last_round(play)

    def take_sides(self, state: Bout, sides: Mapping[str, str]) -> None:
        if not self.has_teams:
            super().take_sides(state, sides)
        teams: dict[str, int] = {}
        for name, side in sides.items():
            seat = state.seats[state.number_of(name)]
            if side:
                seat.team, seat.side = teams.setdefault(side, seat.team), side
        if len({seat.team for seat in state.seats}) < 2:
            raise Illegal("Everyone is on one team, so there is nobody to fight.")
        self._open(state)  # A track's start may count allies.

    def turn(self, state: Bout, table: Table) -> None:
        self.program.turn(state, table)

    def cards(self, state: Bout) -> list[Card]:
        order = range(2) if self.is_one_on_one else state.order
        return [cards.card(self.program, state.seats[seat]) for seat in order]

    def board(self, state: Bout) -> Event | None:
        return cards.board(self.program, state)

    def report(self, state: Bout) -> dict[str, dict[str, Any]]:
        """A fraction is given as text, such as “3/2”."""
        code = self.program.code
        return {
            seat.name: {name: gauge.reported(seat) for name, gauge in code.tracks.items()}
            | ({"conditions": list(seat.conditions)} if code.effects else {})
            for seat in state.seats
        }

    def carried_from(self, state: Bout) -> dict[str, Carried]:
        return aftermath.carried_by(self.program, self.program.play(deepcopy(state), _NO_TABLE))

    def carry_in(self, state: Bout, seat: str, carried: Carried) -> None:
        play = self.program.play(state, _NO_TABLE)
        aftermath.carry_in(self.program, play, state.seats[state.number_of(seat)], carried)

    def hp_change(self, event: Event) -> HpChange | None:
        return aftermath.hp_change(self.program, event)

    def mover(self, event: Event) -> str:
        return str(event.facts.get("who", "")) if event.rule.startswith("played_") else ""

    def is_due(self, state: Bout, trigger: Mapping[str, Any]) -> bool:
        match trigger:
            case {"round": int(number)}:
                return state.round >= number
            case {"monster": str(name), "below": int(percent) | float(percent)}:
                return any(
                    exact(seat.tracks[gauge.index]) * 100 < (seat.most[gauge.index] or 0) * percent
                    for seat in state.seats
                    for gauge in self.program.fatal[:1]
                    if seat.name == name and not seat.is_gone
                )
        return False
