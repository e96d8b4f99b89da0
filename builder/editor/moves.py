"""What a move brings with it, so that adding one works at once."""

import re
from copy import deepcopy

from . import charts
from .spots import Data, top_of


def welcome(book: Data, name: str) -> None:
    """Before it joins the moves: a step that offers it, and its place in each grid of them all."""
    for chart in _grids_of(book, set(book.get("moves", ()))):
        charts.add_column(chart, name)
        charts.add_row(chart, name)
    top = top_of(book)
    acts = [step.value for step in top.steps if "act" in step.value]
    if acts and all(act.get("moves") for act in acts):
        acts[0]["moves"].append(name)
    elif not acts:  # It takes the place of waiting for a button.
        turns = next((step for step in top["round"].children if "turns" in step.value), None)
        steps = (turns["do"] if turns else top["round"]).made()
        steps[: bool(steps and "ready" in steps[0])] = [{"act": "me" if turns else "everyone"}]


def forget(book: Data, name: str) -> None:
    """Once it has left the moves."""
    for chart in _grids_of(book, {*book["moves"], name}):
        charts.drop_column(chart, chart["columns"].index(name))
        del chart["rows"][name]
    for step in top_of(book).steps:
        if others := [each for each in step.value.get("moves", ()) if each != name]:
            step.value["moves"] = others


def retitle(book: Data, was: str, title: str) -> None:
    """In the lines that say what each move beats, which players pick by."""
    for move in book["moves"].values():
        if "help" in move:
            beaten = rf"(?<=[Bb]eats ){re.escape(was)}(?=$|[,.;]| and )"
            move["help"] = re.sub(beaten, lambda _: title, move["help"])


def is_grid_of_them(book: Data, chart: Data) -> bool:
    return bool(book.get("moves")) and words_of(chart) == set(book["moves"])


def add_like_the_rest(book: Data, name: str) -> None:
    """For a grid's heading. If every move has a target, it needs one too."""
    targets = {move.get("target") for move in book.get("moves", {}).values()}
    welcome(book, name)
    is_aimed = len(targets) == 1 and None not in targets
    book.setdefault("moves", {})[name] = {"target": targets.pop()} if is_aimed else {}


def follow(book: Data, chart: Data) -> None:
    """A grid of them has been replaced. A move that it lacks stays only if it has rules to lose."""
    if not (words := words_of(chart)):
        return
    old, pasted = list(book["moves"]), deepcopy(chart)
    for word in chart["rows"]:
        if word not in old:
            add_like_the_rest(book, word)
    for name in old:
        if name not in words and not book["moves"][name].keys() - {"target"}:
            del book["moves"][name]
            forget(book, name)
    chart.update(pasted)  # On the way, it may have been taken for a grid that needed them.


def words_of(chart: Data) -> set[str]:
    """Its headings, if it is a grid of some words against the same words."""
    words = set(chart.get("rows", ()))
    is_square = words == set(chart.get("columns", ())) and all(map(str.isidentifier, words))
    return words if is_square else set()


def _grids_of(book: Data, moves: set[str]) -> list[Data]:
    return [
        chart for chart in book.get("tables", {}).values() if moves and words_of(chart) == moves
    ]
