"""A result, a round or the party's state, as lines to paste into a game's chat.

They hold only what everyone may see, whoever copies them.
"""

import unicodedata
from collections.abc import Iterable, Iterator

from encounters.table.viewers import Viewer
from rulesets.engine.contract import Card, Event
from rulesets.engine.log import Record, Step

from .reading import each_entry
from .rounds import by_round

MOST_BYTES = 500  # of UTF-8
ELLIPSIS = "…"
GAMES = {"ffxiv": ("Final Fantasy XIV", MOST_BYTES), "wow": ("World of Warcraft", 255)}

_LEAD = "» "


def chat_lines(record: Record) -> list[str]:
    """One line, unless its sentences need more."""
    return _packed(_sentences(record), MOST_BYTES)


def latest_round(viewer: Viewer) -> int:
    """The last in which anything was played. Just after one ends, that is the one to tell of."""
    played = viewer.entries.filter(kind="answered", round=viewer.encounter.round)
    sequences = played.values_list("sequence", flat=True)
    has_begun = any(not viewer.encounter.is_undone(sequence) for sequence in sequences)
    return max(viewer.encounter.round - (not has_begun), 1)


def round_lines(viewer: Viewer, number: int, most_bytes: int = MOST_BYTES) -> list[str]:
    near = viewer.entries.steps().filter(round__range=(number - 1, number))
    entries = (entry for entry in by_round(each_entry(viewer, near)) if not entry.is_undone)
    said = [s for e in entries if max(e.round, 1) == number for s in _sentences(e.record)]
    title = f"{viewer.encounter.system.round_name} {number}:"
    return _packed(_broken([title, *said], most_bytes), most_bytes) if said else []


def state_lines(viewer: Viewer, most_bytes: int = MOST_BYTES) -> list[str]:
    foes = {seat.name for seat in viewer.seats if seat.is_foe}
    cards = sorted(viewer.cards, key=lambda card: card.seat in foes)
    said = [_flat(_standing(card, viewer)) for card in cards if not card.has_left]
    return _packed(_broken(said, most_bytes), most_bytes)


def _standing(card: Card, viewer: Viewer) -> str:
    is_hidden = viewer.encounter.hides_numbers
    bars = [
        bar.word if bar.word and is_hidden else f"{bar.value}/{bar.maximum} {bar.label}"
        for bar in card.bars
    ]
    numbers = [] if bars else [f"{figure} {label}" for label, figure in card.numbers]
    return f"{card.seat}: {', '.join(['down'] if card.down else [*bars, *numbers, *card.tags])}."


def _sentences(record: Record) -> Iterator[str]:
    said = record.lines if isinstance(record, Step) else []
    sentences = (_flat(line.text) for line in said if isinstance(line, Event) and not line.secret)
    return filter(None, sentences)


def _broken(sentences: Iterable[str], most_bytes: int) -> Iterator[str]:
    """A sentence too long for a line goes word by word."""
    for sentence in sentences:
        fits = len(f"{_LEAD}{sentence}".encode()) <= most_bytes
        yield from [sentence] if fits else sentence.split()


def _packed(pieces: Iterable[str], most_bytes: int) -> list[str]:
    lines: list[str] = []
    for piece in pieces:
        if lines and len(f"{lines[-1]} {piece}".encode()) <= most_bytes:
            lines[-1] += f" {piece}"
        else:
            # A game or its bots would take a leading "/", "!" or "." for a command.
            lines.append(_cut(piece if piece[0].isalnum() else _LEAD + piece, most_bytes))
    return lines


def _flat(text: str) -> str:
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())


def _cut(text: str, most_bytes: int) -> str:
    data = text.encode()
    if len(data) <= most_bytes:
        return text
    return data[: most_bytes - len(ELLIPSIS.encode())].decode(errors="ignore") + ELLIPSIS
