"""Pieces that come in kinds, so that a form shows only the fields that its kind uses."""

from copy import deepcopy
from typing import Any, NamedTuple

from rulesets.rulebooks.format import Ask, Field, Track
from rulesets.rulebooks.steps.change import Change

from .layout import Input
from .spots import Data, Spot


class _Variant(NamedTuple):
    label: str
    marks: Data  # the keys that make it this kind, with values to begin from
    others: tuple[str, ...] = ()

    def is_of(self, value: Data) -> bool:
        return all(
            key in value and isinstance(value[key], bool) == isinstance(mark, bool)
            for key, mark in self.marks.items()
        )


_WORDS = {"choices": ["first", "second"]}
# A piece is of the first kind that fits it.
_VARIANTS: dict[Any, tuple[str, list[_Variant]]] = {
    Change: (
        "How",
        [
            _Variant("Take away", {"take": 1}),
            _Variant("Add", {"add": 1}),
            _Variant("Set it", {"to": 0}),
        ],
    ),
    Field: (
        "Kind",
        [
            _Variant("A menu", _WORDS, ("default",)),
            _Variant("A tick box", {"default": False}),
            _Variant("A number", {}, ("default", "least", "most")),
        ],
    ),
    Track: (
        "Holds",
        [
            _Variant("A word", _WORDS, ("start",)),
            _Variant("A number", {}, ("start", "least", "most", "out")),
        ],
    ),
    Ask: (
        "Kind",
        [
            _Variant("One of some choices", _WORDS, ("needs",)),
            _Variant("Fighters", {"among": "enemies"}, ("up_to",)),
            _Variant("A number", {"most": 3}, ("least", "labels")),
            _Variant("Yes or no", {}, ("needs",)),
        ],
    ),
}


def _kinds(spot: Spot) -> list[_Variant]:
    return _VARIANTS.get(spot.shape.struct, ("", []))[1]


def _current(spot: Spot) -> _Variant:
    kinds = _kinds(spot)
    return next((kind for kind in kinds if kind.is_of(spot.value or {})), kinds[0])


def kind_keys(spot: Spot) -> set[str]:
    """Those that belong to any of its kinds."""
    return {key for kind in _kinds(spot) for key in (*kind.marks, *kind.others)}


def is_mark(spot: Spot) -> bool:
    """Such a key stays when it is emptied, so that the form doesn't change under the typing."""
    return spot.key != "default" and any(spot.key in kind.marks for kind in _kinds(spot.above))


def is_unused(spot: Spot) -> bool:
    if spot.value is not None or spot.key not in kind_keys(spot.above):
        return False
    kind = _current(spot.above)
    return spot.key not in (*kind.marks, *kind.others)


def switch(spot: Spot) -> Input:
    label, kinds = _VARIANTS[spot.shape.struct]
    by_label = {kind.label: kind for kind in kinds}

    def write(label: str) -> None:
        dropped = [spot[key].drop() for key in sorted(kind_keys(spot))]
        amount = next(filter(None, dropped), None) if spot.shape.struct is Change else None
        for key, mark in by_label[label].marks.items():
            spot[key].set(amount or deepcopy(mark))

    shown, options = _current(spot).label, {label: label for label in by_label}
    is_common = spot.shape.struct is not Track or shown != "A number"
    return Input(
        f"{spot.id}-kind",
        label,
        "select",
        shown,
        write,
        options=options,
        is_common=is_common,
        is_last=True,
    )
