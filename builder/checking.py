"""What the check makes of a draft."""

from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import json

from rulesets import rulebooks
from rulesets.rulebooks import BadRulebook, Problem, RulebookSystem
from rulesets.rulebooks.files import reading, writing
from rulesets.rulebooks.files import text as yaml_text

from .models import Content


class Verdict(NamedTuple):
    system: RulebookSystem | None  # if it passes
    problems: list[Problem]
    is_unreadable: bool = False  # whether its text says what the forms can't hold


def verdict_on(content: Content) -> Verdict:
    if content.text and (problems := _read(content.text)[1]):
        return Verdict(None, problems, is_unreadable=True)
    return _checked(json.encode(content.data))


def with_text(content: Content, text: str) -> Content:
    return Content(_read(text or " ")[0] or content.data, text or " ")


def text_of(content: Content) -> str:
    if content.text:
        return content.text
    system = verdict_on(content).system
    return system.rulebook if system else writing.save_data(content.data)


# Drafts have caches of their own, so that typing pushes no table's rulebook out of theirs.
@lru_cache(maxsize=16)
def system_of(text: str) -> RulebookSystem | None:
    """For a draft's `passed`."""
    return _checked(json.encode(_read(text)[0])).system


@lru_cache(maxsize=16)
def _checked(encoded: bytes) -> Verdict:
    try:
        return Verdict(RulebookSystem(rulebooks.from_data(json.decode(encoded))), [])
    except BadRulebook as error:
        return Verdict(None, error.problems)


@lru_cache(maxsize=16)
def _read(text: str) -> tuple[dict[str, Any] | None, list[Problem]]:
    try:
        book, problems = reading.from_data(yaml_text.read(text))
    except BadRulebook as error:
        return None, error.problems
    return (None, problems) if problems else (rulebooks.to_data(book), [])
