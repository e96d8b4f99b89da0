"""The log, or one round of it, as Markdown, BBCode or Discord's text.

These are made to be pasted where others read, so even a GM gets only what the players see.
"""

from collections.abc import Iterator
from itertools import groupby

from django.db.models import Q

from encounters.models import Post
from encounters.table.viewers import Shown, Viewer

from . import transcript
from .markup import Markup
from .reading import each_entry
from .transcript import Sentence


def write(viewer: Viewer, markup: Markup, title: str = "") -> Iterator[str]:
    viewer = Viewer(viewer.encounter)
    encounter = viewer.encounter
    facts = [*transcript.terms(viewer), ("Result", transcript.outcome(encounter))]
    yield markup.heading(1, markup.text(title or encounter.title)) + "\n\n"
    yield _labelled(markup, facts) + "\n\n"
    yield markup.heading(2, "Cast") + "\n\n"
    yield _labelled(markup, transcript.roles(viewer)) + "\n"
    told = transcript.told(viewer, each_entry(viewer))
    for number, entries in groupby(told, key=lambda pair: pair[0].round):
        yield f"\n{markup.heading(2, transcript.round_title(encounter, number))}\n"
        for entry, sentences in entries:
            yield f"\n{_entry(markup, entry, sentences)}\n"


def write_round(viewer: Viewer, markup: Markup, number: int) -> str:
    """Empty if the log has no such round."""
    viewer = Viewer(viewer.encounter)
    # The round may have begun in the last step before it.
    before = viewer.entries.steps().filter(round__lt=number).order_by("-sequence").values("pk")[:1]
    entries = viewer.entries.filter(Q(round=number) | Q(pk__in=before))
    told = transcript.told(viewer, each_entry(viewer, entries))
    blocks = [_entry(markup, e, sentences) for e, sentences in told if e.round == number]
    title = f"{viewer.encounter.title}: {transcript.round_title(viewer.encounter, number)}"
    return "\n\n".join([markup.heading(2, markup.text(title)), *blocks]) if blocks else ""


def _labelled(markup: Markup, facts: list[tuple[str, str]]) -> str:
    return markup.items(
        [f"{markup.styled('strong', markup.text(k))}: {markup.text(v)}" for k, v in facts]
    )


def _entry(markup: Markup, entry: Shown, sentences: list[Sentence]) -> str:
    if entry.post:
        return _post(markup, entry.post)
    lines = [_sentence(markup, sentence) for sentence in sentences]
    if entry.is_undone:
        lines = [markup.undone(line) for line in lines]
    return markup.items(lines)


def _sentence(markup: Markup, sentence: Sentence) -> str:
    text = markup.lines(sentence.text)
    return markup.styled("strong", text) if sentence.kind == "choice" else text


def _post(markup: Markup, post: Post) -> str:
    speaker = markup.styled("strong", markup.text(post.speaker))
    if post.is_hidden:
        return f"{speaker}: {markup.styled('em', markup.text(post.hidden_mark))}"
    notes = ", ".join(transcript.post_notes(post))
    byline = f"{speaker} ({notes})" if notes else speaker
    return f"{byline}:\n{markup.quoted(markup.post(post.shown_text))}"
