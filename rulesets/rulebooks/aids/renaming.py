"""Renames something, with all of its uses."""

import re
from collections.abc import Callable
from typing import Any

from rulesets.engine.contract import Illegal

from ..files.reading import NAME
from ..formulas.functions import FUNCTIONS
from ..formulas.names import is_reserved
from ..problems import Path
from .mentions import VALUES, Mention, mentions_in, respelt
from .survey import survey_of

LONGEST_NAME = 40
_CAN_SHARE = {"sheet", "foe_sheet", "tracks"}


class CantRename(Illegal):
    """Its text is a sentence for the author."""


def rename(data: Any, path: Path, new: str) -> Any:
    """A copy of the draft. The path ends at the name, which the draft still has in its old form.

    A field and a track that share a name are renamed together, and so is a word in every list.
    """
    before, new = mentions_in(data), "_".join(new.lower().split())
    wanted = tuple(key.lower() if isinstance(key, str) else key for key in path)
    old = next((mention for mention in before if mention.path == wanted), None)
    if old is None:
        raise CantRename("There is nothing here to rename.")
    if new == old.name:
        return data
    _check_spelling(new, old)
    is_it = _same_as(old, before)
    _check_free(new, [each for each in before if is_it(each)], before, data)
    renamed = respelt(data, lambda mention: new if is_it(mention) else mention.name)
    if not _means_the_same(before, mentions_in(renamed)):
        raise CantRename(f"“{new}” would be mistaken for something else of that name.")
    return renamed


def _check_spelling(new: str, old: Mention) -> None:
    if not re.fullmatch(NAME, new) or len(new) > LONGEST_NAME:
        raise CantRename(
            f"A name starts with a letter, and has up to {LONGEST_NAME} letters, digits and _."
        )
    is_function = old.kind == "table" and new in FUNCTIONS
    if is_function or (old.kind != "routine" and is_reserved(new)):
        raise CantRename(f"“{new}” already means something in formulas. Pick another name.")


def _same_as(old: Mention, every: list[Mention]) -> Callable[[Mention], bool]:
    def is_alike(mention: Mention) -> bool:
        return (mention.kind, mention.name) == (old.kind, old.name)

    if old.kind != "local":
        return is_alike
    # Two moves can each have their own `swing`, unless a routine that both run uses it.
    slots, alike = set(old.slots), list(filter(is_alike, every))
    while more := {slot for each in alike if each.slots & slots for slot in each.slots} - slots:
        slots |= more
    return lambda mention: is_alike(mention) and (mention == old or bool(mention.slots & slots))


def _check_free(new: str, mine: list[Mention], every: list[Mention], data: Any) -> None:
    kind = mine[0].kind
    taken = [each for each in every if each.name == new and not each.is_in_text]
    homes = {each.path[:-1] for each in mine if not each.is_in_text}
    clashes = any(each.path[:-1] in homes for each in taken)
    sections = {each.path[0] for each in taken if len(each.path) == 2 and each.path[0] in VALUES}
    if kind == "value":
        # What nothing uses yet can take the name of a field or a track, to go with it.
        can_share = len(mine) == 1 and {*sections, mine[0].path[0]} <= _CAN_SHARE
        clashes |= (bool(sections) and not can_share) or any(e.kind == "local" for e in taken)
    elif kind == "local":
        clashes |= bool(sections)
    elif kind == "word":
        clashes |= len(mine) > 1 and new in survey_of(data).words
    if clashes:
        raise CantRename(f"Something else is called “{new}” already.")


def _means_the_same(before: list[Mention], after: list[Mention]) -> bool:
    """A name that meant nothing may have come to mean something."""
    return len(before) == len(after) and all(
        was.kind == "other" or (was.kind, was.slots) == (now.kind, now.slots)
        for was, now in zip(before, after, strict=True)
    )
