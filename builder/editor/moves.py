"""What a move brings with it, so that adding one works at once."""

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


def words_of(chart: Data) -> set[str]:
    """Its headings, if it is a grid of some words against the same words."""
    words = set(chart.get("rows", ()))
    is_square = words == set(chart.get("columns", ())) and all(map(str.isidentifier, words))
    return words if is_square else set()


def _grids_of(book: Data, moves: set[str]) -> list[Data]:
    return [
        chart for chart in book.get("tables", {}).values() if moves and words_of(chart) == moves
    ]
