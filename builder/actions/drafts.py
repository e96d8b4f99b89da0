"""Changing a draft. Each write names the revision that it was made from."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from hashlib import sha256
from typing import Any

from django.dispatch import receiver
from django.utils import timezone
from msgspec import json

from builder.checking import verdict_on
from builder.models import Content, Draft
from encounters.actions import rulebooks as keeping
from encounters.models import RulebookVersion, StoredRulebook
from encounters.people import User
from encounters.refusals import Refused, Stale
from rulesets import rulebooks
from rulesets.rulebooks.format import VERSION
from rulesets.rulebooks.limits import MOST_BYTES

MOST_UNDOS = 50
LARGEST = 100_000  # bytes of a draft's data, or characters of its text
ONE_TYPING = timedelta(seconds=30)  # A longer pause starts another step for Undo.


def draft_of(rulebook: StoredRulebook) -> Draft:
    """Until something is changed, it is the latest version, and isn't stored."""
    if draft := Draft.objects.filter(rulebook=rulebook).first():
        draft.rulebook = rulebook
        return draft
    version = rulebook.current
    blank = {"rulebook": VERSION, "name": rulebook.name, "round": []}
    return Draft(
        rulebook=rulebook,
        content=_content_of(version) if version else Content(blank),
        passed=version.text if version else "",
        revision=rulebook.latest,
        based_on=rulebook.latest,
    )


def has_changes(draft: Draft) -> bool:
    """Whether it differs from a version that has been published."""
    if not (draft.pk and (version := draft.rulebook.current)):
        return False
    system = verdict_on(draft.content).system
    return not system or system.digest != version.digest


def start(user: User, rulebook: StoredRulebook, data: dict[str, Any]) -> Draft:
    """Make this its draft. The data is as `rulebooks.to_data` gives it."""
    with keeping.changing(user, rulebook) as fresh:
        draft = draft_of(fresh)
        if draft.pk:
            _remember(draft)
        return _store(draft, Content(data))


def save(
    user: User, rulebook: StoredRulebook, revision: int, content: Content, *, typing: str = ""
) -> Draft:
    """Saves that follow closely with the same `typing`, such as a field's id, are undone as one."""
    if max(len(json.encode(content.data)), len(content.text)) > LARGEST:
        raise Refused(f"That wasn't saved, since a rulebook is at most {MOST_BYTES // 1000} KB.")
    verdict_on(content)  # It is slow, so it is cached before the lock is taken.
    with _at(user, rulebook, revision) as draft:
        if json.encode(content) == json.encode(draft.content):  # where order counts
            return draft
        if not _is_still_typing(user, draft, typing):
            _remember(draft)
        return _store(draft, content, typing and _typist(user, typing))


def before_typing(user: User, draft: Draft, typing: str) -> Content | None:
    """If a save would go on from the last one, the draft before the first of them."""
    earlier = _is_still_typing(user, draft, typing) and draft.history.order_by("pk").last()
    return earlier.content if earlier else None


def undo(user: User, rulebook: StoredRulebook, revision: int, *, is_redo: bool = False) -> Draft:
    with _at(user, rulebook, revision) as draft:
        earlier = draft.pk and draft.history.filter(is_undone=is_redo).order_by("pk").last()
        if not earlier:
            raise Refused(f"There is nothing to {'redo' if is_redo else 'undo'}.")
        draft.history.create(content=draft.content, based_on=draft.based_on, is_undone=not is_redo)
        draft.based_on = earlier.based_on
        earlier.delete()
        return _store(draft, earlier.content)


def take_latest(user: User, rulebook: StoredRulebook, revision: int) -> Draft:
    """Put the latest version in place of the draft. It can be undone."""
    with _at(user, rulebook, revision) as draft:
        if not (version := draft.rulebook.current):
            raise Refused("Nothing has been published yet.")
        return _follow(draft, version)


def publish(user: User, rulebook: StoredRulebook, revision: int, note: str = "") -> RulebookVersion:
    with _at(user, rulebook, revision) as draft:
        if not (system := verdict_on(draft.content).system):
            raise Refused("The draft has something to mend first.")
        return keeping.publish(user, rulebook, system.rulebook, note)


@receiver(keeping.published)
def _after_publishing(version: RulebookVersion, **signal: Any) -> None:
    """A draft with no changes of its own follows. Any other is kept, and its page says so."""
    if not (draft := Draft.objects.filter(rulebook=version.rulebook_id).first()):
        return
    system = verdict_on(draft.content).system
    if system and system.digest == version.digest:
        draft.history.filter(based_on=draft.based_on).update(based_on=version.number)
        Draft.objects.filter(pk=draft.pk).update(based_on=version.number, typing="")
    elif system and draft.rulebook.versions.filter(number=draft.based_on, digest=system.digest):
        _follow(draft, version)
    else:  # A page that was about to publish over it must say so first.
        Draft.objects.filter(pk=draft.pk).update(revision=draft.revision + 1)


@contextmanager
def _at(user: User, rulebook: StoredRulebook, revision: int) -> Iterator[Draft]:
    with keeping.changing(user, rulebook) as fresh:
        draft = draft_of(fresh)
        if draft.revision != revision:
            raise Stale("The draft changed after you opened this page, so nothing was done.")
        yield draft


def _typist(user: User, typing: str) -> str:
    return sha256(f"{user.pk} {typing}".encode()).hexdigest()


def _is_still_typing(user: User, draft: Draft, typing: str) -> bool:
    return draft.typing == _typist(user, typing) and timezone.now() - draft.saved_at < ONE_TYPING


def _content_of(version: RulebookVersion) -> Content:
    return Content(rulebooks.to_data(version.system.book))


def _follow(draft: Draft, version: RulebookVersion) -> Draft:
    _remember(draft)
    draft.based_on = version.number
    return _store(draft, _content_of(version))


def _remember(draft: Draft) -> None:
    if not draft.pk:
        draft.save()
    draft.history.filter(is_undone=True).delete()
    draft.history.create(content=draft.content, based_on=draft.based_on)
    too_old = draft.history.order_by("-pk").values_list("pk", flat=True)[MOST_UNDOS:]
    draft.history.filter(pk__in=list(too_old)).delete()


def _store(draft: Draft, content: Content, typing: str = "") -> Draft:
    draft.content, draft.typing, draft.revision = content, typing, draft.revision + 1
    if system := verdict_on(content).system:
        draft.passed = system.rulebook
        if not draft.rulebook.latest and draft.rulebook.name != system.name:
            draft.rulebook.name = system.name
            draft.rulebook.save()
    draft.save()
    return draft
