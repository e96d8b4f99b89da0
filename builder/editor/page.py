"""The editor's page: every part, with each problem beside what it is about."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulesets.rulebooks import Problem
from rulesets.rulebooks.problems import place

from . import mending
from .inputs import add_hints
from .layout import Box, Button, Grid, Group, Input
from .parts import LOG, PARTS, box_of, part_at
from .spots import Data, is_party, is_within, top_of
from .wording import plainly

MOST_HINTS = 8  # of formulas that are worked out for one page


class Fault(NamedTuple):
    id: str
    where: str
    message: str


@dataclass
class Page:
    faults: list[Fault]
    parts: list[Box] = field(default_factory=list)
    unused: list[Box] = field(default_factory=list)
    left_out: list[tuple[str, str]] = field(default_factory=list)  # `unfit`, with no input on show


def page_of(
    book: Data, at: str, problems: list[Problem], unfit: dict[str, tuple[str, str]]
) -> Page:
    """`unfit` has, by an input's id, typing that isn't in the draft, and the reason."""
    top, pieces = top_of(book), []
    page = Page([Fault(top.find(p.path).id, place(p.path), plainly(p.message)) for p in problems])
    for part in PARTS:
        box = box_of(part, book, at, problems)
        if box.is_open:
            pieces = [piece for piece in box.pieces() if not isinstance(piece, Button)]
        else:
            box.faults = sum(part_at(fault.id) is part for fault in page.faults)
        if box.is_open or box.summary or box.faults or part.is_always_listed:
            page.parts.append(box)
        elif part is not LOG and (part.id != "foes" or is_party(top.book)):
            page.unused.append(box)
    inputs = {piece.id: piece for piece in pieces if isinstance(piece, Input)}
    _place_faults(page.faults, pieces)
    for key, (typed, why) in unfit.items():
        if key in inputs:
            inputs[key].shown, inputs[key].errors = typed, [why]
        else:
            page.left_out.append((typed, why))
    _add_help(list(inputs.values()), book, at)
    for piece in pieces:
        if isinstance(piece, Box) and piece.grid:
            piece.errors += _cells_errors(piece.grid)
    return page


def _place_faults(faults: list[Fault], pieces: list[Box | Group | Input]) -> None:
    for fault in faults:
        if round_it := [piece for piece in reversed(pieces) if is_within(fault.id, piece.id)]:
            nearest = max(round_it, key=lambda piece: len(piece.id))
            nearest.errors = [*dict.fromkeys([*nearest.errors, fault.message])]


def _add_help(inputs: list[Input], book: Data, at: str) -> None:
    for each in inputs:
        each.is_common |= bool(each.errors) or is_within(at, each.id)
        if each.lacks and each.errors:
            each.errors = ["There are none yet."]
        each.mends = mending.offers(each)
    formulas = [each for each in inputs if each.takes_names]
    formulas.sort(key=lambda each: (not is_within(at, each.id), not each.shown))
    for each in formulas[:MOST_HINTS]:
        add_hints(each, book, with_names=at == f"{each.id}-names")


def _cells_errors(grid: Grid) -> list[str]:
    """A cell has no room for a message."""
    inputs = [heading for heading, _ in grid.columns]
    inputs += [cell for heading, cells, _ in grid.rows for cell in (heading, *cells)]
    said = [f"{each.label}: {error}" for each in inputs for error in each.errors]
    return said + grid.paste.errors
