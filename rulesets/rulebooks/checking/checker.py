"""Checks a whole rulebook, and compiles it on the way."""

from collections.abc import Mapping

from rulesets.engine.contract import Sheet

from ..format import Rulebook
from ..formulas.functions import FUNCTIONS
from ..formulas.names import field_type, is_reserved
from ..formulas.syntax import Node, parse
from ..formulas.values import FLAG, NUMBER, Run, Type
from ..limits import MOST_PLAYERS
from ..numbers import shown
from ..parts.charts import Lookup
from ..parts.conditions import Effect
from ..parts.tracks import Gauge
from ..problems import BadRulebook, Mistake, Problem
from ..running.program import Program
from ..sheets import USUAL_STARTERS, check_field, ready_made, struct_of
from ..steps.choose import Choose
from ..steps.turns import Turns
from .code import Code
from .phases import phases_of
from .walking import every_step


def compile_book(book: Rulebook, code: Code | None = None) -> Program:
    """Raises `BadRulebook` with every problem that it finds."""
    code = code or Code(book)
    with code.at("players"):
        _check_players(book)
    _check_names(code)
    _check_fields(code)
    _declare_words(code)
    _declare_tracks(code)
    _declare_conditions(code)
    phases = phases_of(code)
    with code.at("ending"):
        win = _optional(code, "win", book.ending.win, FLAG)
        best = _optional(code, "best", book.ending.best, NUMBER)
        with code.within(has_seats=False, has_begun=False):
            rounds = _optional(code, "rounds", book.ending.rounds, NUMBER, has_me=False)
    budget = _budget(code)
    _check_whole(code)
    _check_ready_made(code)
    if code.problems:
        raise BadRulebook(code.problems)
    return Program(code, phases, win, rounds, best, budget)


def _optional(code: Code, key: str, text: str, kind: Type, *, has_me: bool = True) -> Run | None:
    with code.within(has_me=has_me):
        return code.formula(key, text, kind).run if text else None


def _check_players(book: Rulebook) -> None:
    players = book.players
    if players.least > players.most:
        raise Mistake(f"the least, {players.least}, is above the most, {players.most}.")
    if not book.is_party and not 2 <= players.least <= players.most <= MOST_PLAYERS:
        raise Mistake(f"with no GM, there can be from 2 to {MOST_PLAYERS} players.")
    if not book.is_party and (book.foes or book.foe_sheet):
        raise Mistake("only a party has foes, so this needs “sides: party”.")


def _check_names(code: Code) -> None:
    book, owners = code.book, dict[str, str]()
    sections: dict[str, Mapping[str, object]] = {
        "options": book.options,
        "sheet": book.sheet,
        "foe_sheet": book.foe_sheet,
        "tracks": book.tracks,
        "conditions": book.conditions,
    }
    for section, entries in sections.items():
        for name in entries:
            with code.at(section, name):
                owner = owners.setdefault(name, section)
                # A seat's track can share a field's name, and then starts at it.
                is_own = section == "foe_sheet" or (
                    section == "tracks" and not book.tracks[name].shared
                )
                if is_reserved(name):
                    raise Mistake(f"“{name}” already means something. Pick another name.")
                if owner != section and not (is_own and "sheet" in owner):
                    raise Mistake(f"“{name}” is already used under “{owner}”.")
    for name in book.tables.keys() & {*FUNCTIONS, "d"}:
        with code.at("tables", name):
            raise Mistake(f"“{name}” is already a function. Pick another name.")


def _check_fields(code: Code) -> None:
    book = code.book
    for section, fields in (
        ("options", book.options),
        ("sheet", book.sheet),
        ("foe_sheet", book.foe_sheet),
    ):
        for name, field in fields.items():
            with code.at(section, name):
                check_field(field)
                if section == "foe_sheet" and field_type(field) != field_type(book.fields[name]):
                    raise Mistake("it must be of the same kind as the players' field of that name.")


def _check_ready_made(code: Code) -> None:
    book = code.book
    if any(problem.path[0] in ("sheet", "foe_sheet") for problem in code.problems):
        return  # There is nothing to hold them to.
    for key, sheets, fields in (
        ("starters", book.starters, book.sheet),
        ("foes", book.foes, book.foe_sheet),
    ):
        code.problems += ready_made(key, sheets, fields, struct_of("Sheet", Sheet, fields))[1]
    for name in book.foes:
        if name in (book.starters or USUAL_STARTERS):
            code.problems.append(Problem(("foes", name), "a starter has this name already."))


def _declare_words(code: Code) -> None:
    book = code.book
    asks = [ask for move in book.moves.values() for ask in move.ask.values()]
    asks += [
        a for step in every_step(book) if isinstance(step, Choose) for a in step.choose.values()
    ]
    for field in *book.options.values(), *book.fields.values():
        code.words.update(field.choices)
    code.words.update(word for track in book.tracks.values() for word in track.choices)
    code.words.update(word for ask in asks for word in ask.choices)
    code.words.update(book.moves)
    for name, chart in book.tables.items():
        with code.at("tables", name):
            code.charts[name] = Lookup(name, chart, code)
            code.words |= code.charts[name].type.words


def _declare_tracks(code: Code) -> None:
    fatal: list[Gauge] = []
    for name, track in code.book.tracks.items():
        gauges = code.shared_tracks if track.shared else code.tracks
        gauges[name] = gauge = Gauge(name, track, len(gauges), fatal)
        if track.out != "never":
            fatal.append(gauge)
        with code.at("tracks", name), code.within(has_begun=False, has_me=not track.shared):
            gauge.bounds = _word_bounds(code, gauge) if track.choices else _bounds(code, gauge)


def _word_bounds(code: Code, gauge: Gauge) -> tuple[Run, ...]:
    track = gauge.track
    if track.most or track.least != "0" or track.out != "never":
        raise Mistake("a track with “choices” can't have “least”, “most” or “out”.")
    if len(set(track.choices)) < len(track.choices):
        raise Mistake("one of its choices is listed twice.")
    start = code.formula("start", code.book.start_of(gauge.name), gauge.type)
    gauge.check_can_be(start.type)
    return lambda play: gauge.place_of(start.run(play)) or 0, lambda play: 0


def _bounds(code: Code, gauge: Gauge) -> tuple[Run, ...]:
    track, start = gauge.track, code.book.start_of(gauge.name)
    texts = {"start": start, "least": track.least} | ({"most": track.most} if track.most else {})
    faults = len(code.problems)
    bounds = tuple(code.formula(key, text, NUMBER).run for key, text in texts.items())
    if track.out != "never" and track.shared:
        raise Mistake("a shared track can't put a seat out. Use the ending, or a “win” step.")
    if track.out == "full" and not track.most:
        raise Mistake("it can't be full without a “most”.")
    if track.out == "empty" and start == track.least:
        raise Mistake("it starts empty, so everyone would be out at once. Give it a “start”.")
    is_read = track.most and len(code.problems) == faults
    if is_read and (passed := _above(parse(start), parse(track.most))):
        with code.at("most"):
            raise Mistake(f"it starts at {passed}, so it must go up to {passed} or more.")
    return bounds


def _above(start: Node, most: Node) -> str:
    """A plain number that it starts at, which its most would silently cut down."""
    if start.kind == most.kind == "number":
        return shown(start.number) if start.number > most.number else ""
    if start.word == most.word == "if" and start.parts[:1] == most.parts[:1]:
        return next(filter(None, map(_above, start.parts[1:], most.parts[1:])), "")
    return ""


def _declare_conditions(code: Code) -> None:
    has_turns = any(isinstance(step, Turns) for step in code.book.round)
    for name, condition in code.book.conditions.items():
        counts = "rounds" if condition.counts == "turns" and not has_turns else condition.counts
        with code.at("conditions", name):
            lasts = _optional(code, "lasts", condition.lasts, NUMBER)
            bonus = _optional(code, "bonus", condition.bonus, NUMBER)
            code.effects[name] = Effect(name, condition, counts, lasts, bonus)
            if condition.do and counts == "rolls":
                raise Mistake("only one that counts turns or rounds can “do” something.")


def _budget(code: Code) -> tuple[Run, Run] | None:
    if not (budget := code.book.budget):
        return None
    with code.within(path=("budget",), has_me=True, has_seats=False, has_begun=False):
        points = code.formula("points", budget.points, NUMBER)
        return points.run, code.formula("cost", budget.cost, NUMBER).run


def _check_whole(code: Code) -> None:
    book = code.book
    for name in book.moves:
        if name not in code.moves_offered:
            with code.at("moves", name):
                raise Mistake("nobody can ever pick it. The round needs an “act” step with it.")
    for name, routine in book.routines.items():
        with code.at("routines", name):
            code.needed("do", routine.do)
            if name not in code.routines_run:
                raise Mistake(f"nothing uses it. Add the step “run: {name}” where it happens.")
    with code.at("round"):
        if not book.round:
            raise Mistake("a round needs at least one step.")
    with code.at("ending"):
        can_fall = any(track.out != "never" for track in book.tracks.values())
        if book.ending.best and not book.ending.rounds:
            raise Mistake("“best” is judged after the last round, so it needs “rounds”.")
        if not (
            can_fall or book.ending.win or book.ending.rounds or code.features & {"wins", "falls"}
        ):
            raise Mistake(
                "nothing ends the fight. Give it a “win” or “rounds”, or a track an “out”."
            )
    with code.at("foes"):
        if book.is_party and not book.foes:
            raise Mistake("a party needs at least one ready-made foe.")
