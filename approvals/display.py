"""A character as it stands with one group."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from encounters.models import Character

from . import gate
from .caps import figure
from .changes import Sheet
from .models import Standard, State, Submission


@dataclass
class Standing:
    standard: Standard
    character: Character
    submission: Submission | None

    @cached_property
    def sheet(self) -> Sheet:
        return Sheet.of(self.character.system, self.character.sheet)

    @cached_property
    def verdict(self) -> gate.Verdict:
        if self.character.left_at_id:
            why = f"{self.character} doesn't fit the latest version of its rulebook."
            return gate.Verdict("Needs mending", why)
        return gate.judge(self.standard, self.character.name, self.sheet, self.submission)

    @cached_property
    def breaches(self) -> list[str]:
        return self.standard.breaches(self.sheet)

    @property
    def points(self) -> str:
        caps = self.standard.caps_under(self.sheet.system)
        if not caps.costs:
            return ""
        return f"{figure(caps.spent(*self.sheet))} of {caps.budget:,} points"

    @property
    def can_be_submitted(self) -> bool:
        is_new = self.submission is None or self.submission.state == State.SENT_BACK
        is_fit = not (self.breaches or self.character.left_at_id)
        return is_new and is_fit and bool(self.verdict.why_not)

    @property
    def key(self) -> str:
        """In a `FighterField`."""
        return str(self.character.pk or f"starter:{self.character.name}")


def standings(standard: Standard, characters: Iterable[Character]) -> list[Standing]:
    characters = list(characters)
    found = standard.submissions.filter(character__in=[each for each in characters if each.pk])
    submissions = {each.character_id: each for each in found.select_related("version")}
    return [Standing(standard, each, submissions.get(each.pk)) for each in characters]
