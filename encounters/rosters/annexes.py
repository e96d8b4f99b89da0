"""Columns of a character's roster whose cells another app keeps."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.dispatch import Signal

from encounters.models import Character
from rulesets.engine.contract.shapes import Shape

# Receivers get a shelf's `owner` and `ruleset`, and the keys of the columns that are `taken`.
# Each returns an `Annex`, or None.
annexing = Signal()


class BadCell(Exception):
    """Under this column's key, for this reason."""

    def __init__(self, key: str, why: str) -> None:
        super().__init__(why)
        self.key = key


@dataclass(frozen=True)
class Amendment:
    """What a row would do to an annex. The values are by column."""

    before: dict[str, Any] = field(default_factory=dict)
    after: dict[str, Any] = field(default_factory=dict)
    save: Callable[[], None] = lambda: None  # called once the row's character has been saved
    remark: str = ""


class Annex(ABC):
    columns: Mapping[str, Shape]

    @abstractmethod
    def values_of(self, character: Character) -> dict[str, Any]:
        """For an export."""

    @abstractmethod
    def amend(self, character: Character, cells: Mapping[str, Any]) -> Amendment:
        """Saves nothing, and can raise `BadCell`. `cells` has the columns that the file has."""

    def amend_other(self, name: str, cells: Mapping[str, Any]) -> Amendment | None:
        """If the row is about somebody whom only the annex knows. It then makes no character."""
        return None
