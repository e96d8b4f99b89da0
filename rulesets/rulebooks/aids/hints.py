"""The names that a formula may use where it stands."""

from collections.abc import Iterator
from copy import deepcopy
from typing import Any

from msgspec import Struct

from rulesets.engine.text import listed

from ..format import Field, Named, Rulebook, label_of
from ..formulas.values import Local
from ..problems import Path
from .survey import Scope, Survey, survey_of

_OF_ME = {
    "me": "whoever is acting",
    "rival": "the first standing enemy",
    "enemies": "my enemies who are standing",
    "allies": "my side, with me",
    "fallen_allies": "my allies who are out",
    "fallen_enemies": "my enemies who are out",
    "standing": "whether I am still in",
}
_OF_THE_TABLE = {
    "everyone": "all who are standing",
    "nobody": "no seat at all",
    "round": "this round's number",
}
_OF_A_PARTY = {"party": "the players who are standing", "foes": "the GM's foes who are standing"}
_GIVEN = {
    "move": "the move that was picked",
    "target": "whom the move is aimed at",
    "it": "the choice that is being tested",
}


class Name(Struct, frozen=True):
    name: str  # as it is typed
    about: str


def names_at(data: Any, path: Path) -> list[Name]:
    """The nearest first. The formula at the path needn't have been typed yet."""
    survey = survey_of(data)
    if path not in survey.scopes:
        survey = survey_of(_with_a_formula(data, path))
    found: dict[str, str] = {}
    for name, about in _names(survey, survey.scopes_at(path)[0]):
        found.setdefault(name, about)
    return [Name(*pair) for pair in found.items()]


def _with_a_formula(data: Any, path: Path) -> Any:
    """The checker passes over a formula that is empty."""
    holder = changed = deepcopy(data)
    try:
        for key in path[:-1]:
            holder = holder.setdefault(key, {}) if isinstance(holder, dict) else holder[key]
        holder[path[-1]] = "1"
    except (LookupError, TypeError):
        return data
    return changed


def _names(survey: Survey, scope: Scope) -> Iterator[tuple[str, str]]:
    book = survey.book
    mine = dict(_of_a_seat(book, scope))
    for name, local in reversed(scope.names.items()):
        if " " not in name and (scope.has_me or not local.is_each):
            yield from _given(survey, scope, name, local)
    if scope.has_me:
        yield from mine.items()
    for name, track in book.tracks.items():
        if track.shared and scope.has_begun:
            yield name, _about("the table's track", track)
    for name, option in book.options.items():
        yield name, _about(f"an option, {_values(option)}", option)
    for name, chart in book.tables.items():
        keys = "row, column" if chart.columns else "row"
        yield f"{name}({keys})", _about("a table", chart)
    if scope.has_seats:
        yield from _seats(book, scope, list(mine))
    yield from _words(survey)


def _given(survey: Survey, scope: Scope, name: str, local: Local) -> Iterator[tuple[str, str]]:
    is_roll = f"natural {name}" in scope.names
    about = "what was rolled" if is_roll else f"{local.type}, from an earlier step"
    yield name, _GIVEN.get(name, about)
    if is_roll:
        yield f"natural({name})", "its dice, with nothing added"
    if local.is_each and survey.book.is_duel:
        yield f"rival.{name}", "the same, of my rival"


def _of_a_seat(book: Rulebook, scope: Scope) -> Iterator[tuple[str, str]]:
    tracks = {n: t for n, t in book.tracks.items() if scope.has_begun and not t.shared}
    for name, track in tracks.items():
        yield name, _about("my track", track)
    for name, field in book.fields.items():
        if name not in tracks:
            yield name, _about(f"on my sheet, {_values(field)}", field)
    for name, condition in book.conditions.items() if scope.has_begun else ():
        yield name, _about("whether I have this condition", condition)


def _seats(book: Rulebook, scope: Scope, owned: list[str]) -> Iterator[tuple[str, str]]:
    if scope.has_me:
        other = "target" if "target" in scope.names else "rival"
        yield from ((f"{other}.{name}", f"my {other}'s {label_of(name)}") for name in owned)
        for name, about in _OF_ME.items():
            if not book.is_duel or name in ("me", "rival"):
                yield name, about
        if book.is_party:
            yield "is_foe", "whether I am one of the GM's foes"
    yield from _OF_THE_TABLE.items()
    if book.is_party:
        yield from _OF_A_PARTY.items()


def _words(survey: Survey) -> Iterator[tuple[str, str]]:
    for word in sorted(survey.words):
        yield word, "a move" if word in survey.book.moves else "a choice or an outcome"


def _about(kind: str, named: Named) -> str:
    label = f"{named.label}: " if named.label else ""
    return f"{label}{kind}"


def _values(field: Field) -> str:
    if field.choices:
        return listed(field.choices, "or")
    return "yes or no" if isinstance(field.default, bool) else f"{field.least} to {field.most}"
