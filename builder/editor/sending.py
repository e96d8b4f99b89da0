"""Takes in the editor's form, unless it would overwrite someone else's work.

A form carries the part that it was drawn from. So people can work on different parts at once,
and where they clash, the later one's version can be put together and offered back.
"""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import Any
from urllib.parse import urlencode

from django.core import signing
from django.http import QueryDict
from msgspec import json

from builder.actions import drafts
from builder.checking import text_of, verdict_on, with_text
from builder.models import Content, Draft
from encounters.people import User
from encounters.refusals import Refused, Stale

from .editing import edited
from .layout import Place
from .parts import part_at
from .spots import is_within

TEXT = "text"  # the `at` of the text view
_STALE = "This changed in another tab, or another editor changed it, so nothing was done."


@dataclass
class Outcome:
    draft: Draft
    content: Content  # to draw, which after a clash isn't the draft's
    place: Place
    unfit: dict[str, tuple[str, str]] = field(default_factory=dict)
    refusal: str = ""
    is_patch: bool = False  # whether the page that sent it has this very form
    clash: str = ""  # the stamp that the form keeps, while its typing isn't saved

    @property
    def stamp(self) -> str:
        drawn = [self.draft.revision, self.place.at, _part(self.draft.content, self.place.at)]
        return self.clash or signing.dumps(drawn, salt=self.draft.rulebook.key, compress=True)


def as_it_is(draft: Draft, place: Place, refusal: str = "") -> Outcome:
    if verdict_on(draft.content).is_unreadable:
        place = Place(TEXT)
    return Outcome(draft, draft.content, place, refusal=refusal)


def take(user: User, draft: Draft, at: str, post: QueryDict) -> Outcome:
    stamp = post.get("drawn") or as_it_is(draft, Place(at)).stamp
    try:
        revision, at, part = signing.loads(stamp, salt=draft.rulebook.key)
    except signing.BadSignature:
        raise Stale("This page is out of date. Copy what you typed, and reload it.") from None
    pressed, is_behind = post.get("do", ""), revision != draft.revision
    if pressed == "theirs":
        return as_it_is(draft, Place(at))
    now = json.encode(_part(draft.content, at))
    has_moved = json.encode(part) != now and pressed != f"mine:{draft.revision}"
    outcome, typed = _mine(draft, at, part, post, "" if has_moved else pressed)
    outcome.is_patch = True
    if has_moved and not (typed and json.encode(_part(outcome.content, at)) != now):
        if pressed.startswith("open:"):
            return as_it_is(draft, Place(pressed.removeprefix("open:")))
        return as_it_is(draft, Place(at), _STALE if pressed else "")
    if not (has_moved or is_behind or pressed):
        _retype(user, outcome, typed, post)
    if has_moved or not _saved(user, outcome, "" if pressed else typed):
        outcome.clash, outcome.place = stamp, Place(at)
        return outcome
    try:
        return _whole(user, outcome, pressed, is_behind=is_behind)
    except Refused as refusal:
        return as_it_is(outcome.draft, Place(at), str(refusal))


def _part(content: Content, at: str) -> dict[str, Any]:
    """What a form at this place would overwrite."""
    if at == TEXT or verdict_on(content).is_unreadable:
        return {TEXT: _digest(text_of(content))}
    part = part_at(at)
    return {key: content.data[key] for key in (part.keys if part else ()) if key in content.data}


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()


def _mine(
    draft: Draft, at: str, part: dict[str, Any], post: QueryDict, pressed: str
) -> tuple[Outcome, str]:
    """The draft with this form's version of its part, and what was typed in."""
    if at == TEXT:
        text = post.get(TEXT, text_of(draft.content)).replace("\r\n", "\n")
        typed = TEXT if _digest(text) != part[TEXT] else ""
        content = with_text(draft.content, text) if typed else draft.content
        place = Place(pressed.removeprefix("open:") if pressed.startswith("open:") else at)
        return Outcome(draft, content, place), typed
    keys = found.keys if (found := part_at(at)) else ()
    book = {key: value for key, value in draft.data.items() if key in part or key not in keys}
    edit = edited(book | part, at, post, pressed)
    is_same = json.encode(edit.book) == json.encode(draft.data)
    content = draft.content if is_same else Content(edit.book)
    return Outcome(draft, content, edit.place, edit.unfit, edit.refusal), " ".join(edit.typed)


def _retype(user: User, outcome: Outcome, typed: str, post: QueryDict) -> None:
    """Go from where the typing began, so that “HP” on the way to “HP bonus” joins nothing."""
    if typed in post and (began := drafts.before_typing(user, outcome.draft, typed)):
        only = QueryDict(urlencode({k: v for k, v in post.lists() if is_within(k, typed)}, True))
        edit = edited(began.data, outcome.place.at, only)
        if typed != TEXT and not edit.unfit:
            outcome.content, outcome.unfit = Content(edit.book), {}


def _saved(user: User, outcome: Outcome, typing: str) -> bool:
    draft = outcome.draft
    try:
        outcome.draft = drafts.save(
            user, draft.rulebook, draft.revision, outcome.content, typing=typing
        )
    except Stale:  # Another save came in while this one was being checked.
        outcome.draft = drafts.draft_of(draft.rulebook)
        return False
    return True


def _whole(user: User, outcome: Outcome, pressed: str, *, is_behind: bool) -> Outcome:
    """The buttons that act on the whole draft, which the page must therefore have seen."""
    before = outcome.draft
    if pressed not in ("undo", "redo", "latest", "forms"):
        if verdict_on(outcome.content).is_unreadable:
            outcome.place = Place(TEXT)
        return outcome
    if is_behind:
        raise Stale(_STALE)
    rulebook, revision = before.rulebook, before.revision
    if pressed == "forms":
        return as_it_is(drafts.save(user, rulebook, revision, Content(before.data)), Place(""))
    if pressed == "latest":
        return as_it_is(drafts.take_latest(user, rulebook, revision), Place(""))
    after = drafts.undo(user, rulebook, revision, is_redo=pressed == "redo")
    return as_it_is(after, Place(_where_changed(before, after, outcome.place.at), pressed))


def _where_changed(before: Draft, after: Draft, at: str) -> str:
    """So that nothing is undone out of sight."""
    keys = [k for k in before.data | after.data if before.data.get(k) != after.data.get(k)]
    part = part_at(at)
    return at if at == TEXT or not keys or (part and set(keys) & set(part.keys)) else keys[0]
