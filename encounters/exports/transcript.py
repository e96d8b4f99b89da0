"""The log in plain sentences, for the Markdown, BBCode and CSV downloads to lay out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from encounters.models import Encounter, Post, Status
from encounters.models.posts import Voice
from encounters.table.joins import joined
from encounters.table.played_under import PlayedUnder
from encounters.table.viewers import Shown, Viewer
from rulesets.engine.contract import Card, Event
from rulesets.engine.log import (
    Answer,
    Answered,
    Began,
    Commanded,
    FreeRoll,
    FreeRolls,
    Interrupt,
    Notice,
    Roll,
    Sealed,
    Step,
    Undone,
)
from rulesets.engine.text import answer_text, free_roll_text, line_text, listed

from .archive import cast
from .rounds import by_round


@dataclass(frozen=True)
class Sentence:
    kind: str
    text: str
    seat: str = ""
    actor: str = ""  # who really did it
    roll: Roll | None = None


def terms(viewer: Viewer) -> list[tuple[str, str]]:
    encounter, system = viewer.encounter, viewer.encounter.system
    rules = PlayedUnder.of(encounter)
    facts = [
        ("System", system.name),
        ("Date", encounter.created_at.date().isoformat()),
        ("Stakes", encounter.stakes),
        ("Arena", encounter.arena),
        ("Referee" if system.is_refereed else "GM", str(encounter.gm or "")),
        ("House rules", rules.name),
        *rules.from_the_book,
        *rules.changed_in_play,
        ("Rolls", "Players type them in" if encounter.typed_rolls else ""),
        ("Hidden numbers", "" if viewer.sees_numbers else "Left out until the fight is over"),
    ]
    return [(label, value) for label, value in facts if value]


def roles(viewer: Viewer) -> list[tuple[str, str]]:
    """Each seat, with who plays it and how it stands."""
    teams = {seat.name: f", for the {seat.side}" for seat in viewer.seats if seat.side}
    cards = {card.seat: f". {words}" for card in viewer.cards if (words := _standing(card))}
    return [
        (m.seat, f"Played by {m.played_by}{teams.get(m.seat, '')}{cards.get(m.seat, '')}.")
        for m in cast(viewer)
    ]


def outcome(encounter: Encounter) -> str:
    if result := encounter.result:
        dead = f" Dead: {listed(result.dead)}." if result.dead else ""
        marks = "".join(f" On {seat}'s record: {mark}." for seat, mark in result.marks.items())
        return f"{encounter.verdict}.{dead}{marks}"
    if encounter.status == Status.CALLED_OFF:
        return "Called off."
    return "The fight is still going on." if encounter.is_running else "The fight hasn't begun."


def round_title(encounter: Encounter, number: int) -> str:
    return f"{encounter.system.round_name} {number}" if number else "Before the fight"


def post_notes(post: Post) -> list[str]:
    notes = {"out of character": post.voice == Voice.OOC, "edited": post.edited_at is not None}
    return [note for note, holds in notes.items() if holds]


def told(viewer: Viewer, entries: Iterable[Shown]) -> Iterator[tuple[Shown, list[Sentence]]]:
    """Each entry that a reader cares about, with its sentences. A post has none."""
    players = {seat.name: seat.played_by for seat in viewer.seats}
    sealers: dict[str, str] = {}  # by commitment
    for entry in by_round(joined(viewer, entries)):
        match record := entry.record:
            case Sealed():
                sealers[record.commitment] = entry.actor
            case Notice(free=FreeRolls(rolls=[_, *_]) as free):
                yield entry, [_free_roll(roll, free, entry.actor) for roll in free.rolls]
            case Notice():
                yield entry, [Sentence("notice", record.text, actor=entry.actor)]
            case Answered():
                only = entry.actor if len(record.answers) == 1 else ""
                choices = [
                    _choice(answer, sealers.pop(answer.commitment, only), players.get(answer.seat))
                    for answer in record.answers
                ]
                yield entry, [*choices, *_lines(record)]
            case Began() | Commanded() | Undone():
                yield entry, [_opening(record, entry.actor), *_lines(record)]
            case Step():
                yield entry, list(_lines(record))
            case _ if entry.post:
                yield entry, []


def _standing(card: Card) -> str:
    bars = (f"{bar.label} {bar.word or f'{bar.value}/{bar.maximum}'}" for bar in card.bars)
    numbers = () if card.bars else (f"{label} {figure}" for label, figure in card.numbers)
    return ", ".join(filter(None, [card.subtitle, *bars, *numbers, *card.tags]))


def _choice(answer: Answer, actor: str, player: str | None) -> Sentence:
    text = answer_text(answer)
    if answer.by in ("bot", "default"):
        actor = "a bot" if answer.by == "bot" else "default"
    elif answer.by == "gm" and not actor:
        actor = "the GM"
    elif answer.by == "gm" or actor not in ("", player):
        role = ", as GM" if answer.by == "gm" else ""
        text = f"{answer.seat} chooses: {answer.label} (played by {actor}{role})."
    return Sentence("choice", text, answer.seat, actor)


def _free_roll(roll: FreeRoll, among: FreeRolls, actor: str) -> Sentence:
    text = ("In secret: " if among.commitment else "") + free_roll_text(roll)
    return Sentence("free roll", text, roll.seat, actor)


def _opening(step: Step, actor: str) -> Sentence:
    if isinstance(step, Began):
        return Sentence("start", "The fight begins.")
    assert isinstance(step, Commanded | Undone)
    by = f" by {actor}" if actor else ""
    reason = f" Reason: {step.reason}" if step.reason else ""
    if isinstance(step, Undone):
        text = f"The last move is taken back{by}.{reason}"
        return Sentence("undo", text, actor=actor)
    what = str(step.command["command"]).replace("_", " ")
    return Sentence("command", f"Entered{by}: {what}.{reason}", actor=actor)


def _lines(step: Step) -> Iterator[Sentence]:
    for line in step.lines:
        match line:
            case Roll():
                yield Sentence("roll", line_text(line), line.seat, roll=line)
            case Event():
                who = line.facts.get("who")
                yield Sentence("event", line.text, who if isinstance(who, str) else "")
            case Interrupt():
                yield Sentence("interrupt", line_text(line))
