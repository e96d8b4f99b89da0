"""A campaign's logs as one story, of the chapters that the reader may watch."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from encounters.exports import forum, transcript
from encounters.exports.markup import Markup
from encounters.exports.reading import each_entry
from encounters.people import Person
from encounters.table.viewers import Shown, Viewer

from .models import Award, Campaign, Chapter
from .recaps import Recap, recap_of

Passage = tuple[Shown, list[transcript.Sentence]]


@dataclass(frozen=True)
class Part:
    chapter: Chapter
    viewer: Viewer

    @property
    def title(self) -> str:
        return f"{self.chapter}: {self.viewer.encounter.title}"

    @property
    def recap(self) -> Recap | None:
        return recap_of(self.viewer) if self.viewer.encounter.is_finished else None

    @property
    def awards(self) -> list[Award]:
        return list(self.chapter.awards.filter(is_held=True).select_related("member"))

    def rounds(self) -> Iterator[tuple[str, list[Passage]]]:
        """Each under its title, without what was undone. Even a GM gets what the players see."""
        viewer = Viewer(self.viewer.encounter)
        told = transcript.told(viewer, each_entry(viewer))
        standing = (p for p in told if not p[0].is_undone and p[0].record.kind != "undone")
        for number, passages in groupby(standing, key=lambda passage: passage[0].round):
            yield transcript.round_title(viewer.encounter, number), list(passages)


def readable(chapters: list[Chapter], person: Person) -> list[Part]:
    parts = (Part(chapter, Viewer(chapter.encounter, person)) for chapter in chapters)
    return [part for part in parts if part.viewer.may_watch]


def parts_of(campaign: Campaign, person: Person) -> list[Part]:
    return readable([c for c in campaign.chapters_in_order() if not c.encounter.is_open], person)


def write(campaign: Campaign, person: Person, markup: Markup) -> Iterator[str]:
    yield markup.heading(1, markup.text(campaign.name)) + "\n"
    for part in parts_of(campaign, person):
        yield "\n"
        yield from forum.write(part.viewer, markup, part.title)
        if recap := part.recap:
            yield f"\n{recap.written_in(markup)}\n"
        if awards := [markup.text(f"{award.member} · {award}") for award in part.awards]:
            yield f"\n{markup.heading(2, 'Awards')}\n\n{markup.items(awards)}\n"
