"""The rolls in lines pasted from a game's chat, and whose they are. It knows no table."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

RANDOM = (0, 999)  # what Final Fantasy XIV rolls when it is given no number


class ChatRoll(NamedTuple):
    who: str  # empty for "You", and for a number by itself
    face: int
    span: tuple[int, int] | None = None  # what it was rolled from and to; none if it was typed
    time: str = ""


_TIME = re.compile(
    r"""\[?\s*(?P<time>(?:\d{1,4}[-/.]\d\d?(?:[-/.]\d{1,4})?[ T])?
        \d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\ ?[ap]\.?m\b\.?)?)\s*\]?\s*""",
    re.IGNORECASE | re.VERBOSE,
)
_FACE = r"(?P<face>\d{1,9})"
_SPAN = r"\((?P<low>\d{1,9}) ?[-–] ?(?P<high>\d{1,9})\)"
# A name has no colon or bracket, so whoever only says "Ana rolls 20 (1-20)" has rolled nothing.
_WHO = r"(?P<who>[^:()<>\[\]]{1,80}?)"
_ICON = r"[^\w(-]*"
_MOST = r"(?P<most>\d{1,9})"
_SENDER = rf"(?:(?:\[\w+\] ?)?[(<]*{_WHO}(?:[)>]+|:) ?)?"  # a party's, alliance's or shell's
_FORMS = [
    re.compile(form, re.IGNORECASE)
    for form in (
        # Final Fantasy XIV's /random, in English, German and French
        rf"(?:Random! )?(?:{_SPAN} )?{_WHO} rolls? an?\b{_ICON}{_FACE}(?: \(out of {_MOST}\))?\.?",
        rf"{_WHO} würfels?t eine{_ICON}{_FACE}\.?",
        rf"{_WHO} has?t mit dem {_MOST}-seitigen Würfel eine{_ICON}{_FACE} gewürfelt!",
        rf"{_WHO} (?:jette|jetez) les dés et (?:obtient|obtenez){_ICON}{_FACE} ?!",
        rf"Lancer d['’]un dé {_MOST} ?! {_WHO} (?:obtient|obtenez) un{_ICON}{_FACE} ?!",
        # and its /dice
        rf"{_SENDER}(?:Random|Würfeln)! ?(?:{_SPAN})?{_ICON}{_FACE}",
        rf"{_SENDER}Lancer (?:de dé|d['’]un dé {_MOST}) ?!{_ICON}{_FACE}",
        # World of Warcraft's /roll, in the same three
        rf"\[?{_WHO}\]? (?:rolls?|obtient un|würfelt\. Ergebnis:) {_FACE} {_SPAN}\.?",
    )
]
# As a saved log keeps them: World of Warcraft's colours, links and icons, and a terminal's colours.
_CODES = re.compile(
    r"\|\|?(?:c[\da-fA-F]{8}|cn\w+:|H[^|]*\|\|?h|T[^|]*\|\|?t|A[^|]*\|\|?a|[hr])|\x1b\[[\d;]*m"
)
_CHANNEL = re.compile(r"^\[[^]]*\] ?")
_YOU = {"you", "du", "vous"}
_TYPED_FACE = r"[-−]?(?:\d{1,3}(?:[,.]\d{3})+|\d{1,9})"
_NUMBERS = re.compile(rf"{_TYPED_FACE}(?:[,;]? {_TYPED_FACE})*")
_NAME_AND_NUMBER = re.compile(rf"{_WHO}:? (?P<face>{_TYPED_FACE})")
_WORLD_MARK = re.compile(r"\s*(?:[\ue000-\uf8ff\ufffd@❀✿❁🌸]\s*)+")


def read_chat(text: str) -> list[ChatRoll]:
    """The games' rolls, wherever they are among chatter. Without any, `612` or `Ana 612`."""
    lines = [line for line in map(_tidied, text.splitlines()) if line]
    if rolls := [roll for roll in map(_rolled, lines) if roll]:
        return rolls
    typed = [[] if _is_unclear(line) else _typed(line) for line in lines]
    return [roll for rolls in typed for roll in rolls] if all(typed) else []


def unclear_lines(text: str) -> list[str]:
    """Those with more than a roll on them. No game prints one, but an emote can look like it."""
    return [line for line in map(_tidied, text.splitlines()) if _is_unclear(line)]


def _tidied(line: str) -> str:
    plain = " ".join(unicodedata.normalize("NFKC", _CODES.sub("", line)).split())
    return "".join(c for c in plain if unicodedata.category(c) not in ("Cc", "Cf")).strip()


def _time_and_rest(line: str) -> tuple[str, str]:
    stamp = _TIME.match(line)
    return (stamp["time"], line[stamp.end() :]) if stamp else ("", line)


def _opening_roll(said: str) -> re.Match[str] | None:
    return next(filter(None, (form.match(said) for form in _FORMS)), None)


def _is_unclear(line: str) -> bool:
    _, said = _time_and_rest(line)
    has_roll = _opening_roll(said) or _opening_roll(_CHANNEL.sub("", said))
    return bool(has_roll) and not _rolled(line)


def _rolled(line: str) -> ChatRoll | None:
    time, said = _time_and_rest(line)
    match = _opening_roll(said)
    if match is None or match.end() < len(said):
        return None
    parts = match.groupdict()
    high = parts.get("most") or parts.get("high")
    span = (int(parts.get("low") or 1), int(high)) if high else RANDOM
    who = _name(parts["who"] or "")
    return ChatRoll("" if who.casefold() in _YOU else who, int(parts["face"]), span, time)


def _typed(line: str) -> list[ChatRoll]:
    if _NUMBERS.fullmatch(line):
        return [ChatRoll("", _number(face)) for face in re.findall(_TYPED_FACE, line)]
    match = _NAME_AND_NUMBER.fullmatch(line)
    return [ChatRoll(match["who"], _number(match["face"]))] if match else []


def _number(text: str) -> int:
    return int(re.sub("[,.]", "", text).replace("−", "-"))


def _name(printed: str) -> str:
    """Less a party's number or a friend's star before it, and with "@" for the world's icon."""
    return _WORLD_MARK.sub("@", re.sub(r"^[\W\d_]+", "", printed)).strip("@ ")


def seats_called(who: str, seats: Iterable[str]) -> list[str]:
    """Those that fit this name best: whole, then less its world, then by a forename or initial."""
    # Namesakes sit down as "Ana" and "Ana 2", and the game calls both Ana.
    known = {seat: _words(_WORLD_MARK.sub("@", re.sub(r" \d+$", "", seat))) for seat in seats}
    if exact := [seat for seat in known if _words(seat) == _words(who) != known[seat]]:
        return exact
    names = [_words(name) for name in dict.fromkeys([who, *_less_world(who)])]
    for name in names:
        if same := [seat for seat, words in known.items() if words == name]:
            return same
    return [seat for seat, words in known.items() if any(_is_short_for(n, words) for n in names)]


def _less_world(who: str) -> list[str]:
    """As in Ana Reed@Balmung, Ana-Silvermoon, Ana Reed Balmung and Ana ReedBalmung."""
    words = who.split()
    if "@" in who:
        return [who.partition("@")[0]]
    if "-" in words[0] and len(words) != 2:
        return [who.partition("-")[0]]
    if len(words) > 2:
        return [" ".join(words[:2])]
    return [re.sub(r"(?<=[a-z.])[A-Z][a-z]+$", "", who), re.sub(r"-\w+(?: \w+)?$", "", who)]


def _words(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold().replace("’", "'"))
    return "".join(c for c in letters if not unicodedata.combining(c)).split()


def _is_short_for(one: list[str], other: list[str]) -> bool:
    """Either may be the shorter: a seat called Ana is Ana Reed's, and A. Reed is Ana Reed."""
    if 1 in (len(one), len(other)):
        return bool(one and other) and (one[0] in other if len(one) == 1 else other[0] in one)
    return len(one) == len(other) and all(
        a == b or a == f"{b[0]}." for a, b in zip(one, other, strict=True)
    )
