"""Discord's own Markdown, and cutting it into messages that it will take.

It has no entities, no fourth heading and no quote within a quote. Each line written here stands
alone, with its styles closed, so that a message can end after any of them.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import unquote

from .markup import GAP, Markup, flat, hugging, listing, unmentioned

MOST_CHARACTERS = 2000

_LONGEST_SPAN = 200  # of a link or a run of code, which can't be cut
_ROOM = MOST_CHARACTERS - 2 * _LONGEST_SPAN - 50  # for a line that is cut, less one such and marks
_MARKS = {"strong": "**", "em": "*", "u": "__", "s": "~~", "spoiler": "||"}
_SPECIAL = re.compile(r"[\\`*_\[\]<>~|#]|:(?=/|\w+:)|^-|(?<=^\s)-")
_NUMBERED = re.compile(r"^(\s?\d+)\.(?!\S)")
_UNCUT = re.compile(
    r"\[[^\[\]]*\]\(<[^>]*>\)|<[^>]*>|``.+?``|\*\*|__|~~|\|\||(?:\\.|[^\s\\*_~|`<\[]){1,100}|."
)


class _Discord(Markup):
    name = "Discord"
    line_break = "\n"
    rule = "⁂"

    def text(self, text: str) -> str:
        text = re.sub(" +", " ", unmentioned(flat(text)))
        return _NUMBERED.sub(r"\1\\.", _SPECIAL.sub(r"\\\g<0>", text))

    def styled(self, style: str, inner: str) -> str:
        return "\n".join(hugging(_MARKS[style], line) for line in inner.split("\n"))

    def heading(self, level: int, inner: str) -> str:
        return f"{'#' * min(level, 3)} " + inner.replace("\n", " ")

    def items(self, items: Sequence[str], start: int | None = None) -> str:
        return listing(items, start)

    def quoted(self, inner: str) -> str:
        lines = (re.sub(r"^(\s*)> ", r"\1│ ", line) for line in inner.split("\n"))
        return "\n".join(f"> {line}" for line in lines)

    def link(self, address: str, inner: str) -> str:
        if not address.lower().startswith("http") or len(address) > 2 * _LONGEST_SPAN:
            shown = self.text(address)
            return inner if inner in shown else f"{inner} ({shown})"
        typed = re.sub(rf"\\(.)|{GAP}", r"\1", inner)
        if unquote(address).removeprefix("https://") == unquote(typed).removeprefix("https://"):
            # Discord won't hide an address behind another, and finds bare ones itself.
            full = typed if "://" in typed else f"https://{typed}"
            if not re.search(r"[@<>\s]", full):
                return f"<{full}>"
        is_plain = len(address + inner) < _LONGEST_SPAN and not re.search(r"[\\\n`<\[]", inner)
        return f"[{inner}](<{address}>)" if is_plain else f"{inner} (<{address}>)"

    def _code(self, text: str, *, is_block: bool) -> str:
        return "\n".join(map(_code_line, text.split("\n")))


def _code_line(line: str) -> str:
    line = unmentioned(flat(line.expandtabs(4))).replace("`", f"{GAP}`{GAP}")
    runs = textwrap.wrap(line, _LONGEST_SPAN, drop_whitespace=False, break_on_hyphens=False)
    return GAP.join(f"``{run}``" for run in runs)


DISCORD: Markup = _Discord()


def messages(texts: Iterable[str]) -> Iterator[str]:
    """Cut between entries if that is enough, or else between lines, or else between words."""
    message = ""
    for joint, part in _parts(texts):
        if message and length(message + joint + part) > MOST_CHARACTERS:
            yield _trimmed(message)
            message = ""
        if message or part.strip("> "):
            message += joint + part if message else part
    if message:
        yield _trimmed(message)


def in_one_file(texts: Iterable[str]) -> Iterator[str]:
    for number, message in enumerate(messages(texts), 1):
        yield f"======== Message {number} ========\n\n{message}\n\n"


def length(text: str) -> int:
    """Counting an emoji as two, as a browser does, errs on the safe side."""
    return len(text.encode("utf-16-le")) // 2


def _parts(texts: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each fits in a message, and comes with what joins it to the one before."""
    for block in filter(None, (b.strip("\n") for text in texts for b in text.split("\n\n"))):
        lines = [block] if length(block) <= MOST_CHARACTERS else block.split("\n")
        for number, part in enumerate(part for line in lines for part in _cut(line)):
            yield "\n" if number else "\n\n", part


def _cut(line: str) -> Iterator[str]:
    """The styles in force are closed at each cut, and opened again after it."""
    if length(line) <= MOST_CHARACTERS:
        yield line
        return
    quote = "> " if line.startswith("> ") else ""
    part, marks, is_after_mark = "", list[str](), False
    left = length(line)
    for span in _UNCUT.findall(line.removeprefix(quote)):
        is_mark = span in _MARKS.values()
        # A space is the place to cut. Without one, any place that isn't beside a mark will do.
        is_full = length(part + span) > (_ROOM - 200 if span == " " else _ROOM)
        is_full &= length(part) + left > MOST_CHARACTERS
        left -= length(span)
        if is_full and (span == " " or not (is_after_mark or span in marks)):
            yield quote + part + "".join(reversed(marks))
            part = "".join(marks) + GAP  # or the next word could begin a list
        if is_mark:
            marks = [mark for mark in marks if mark != span] if span in marks else [*marks, span]
        part += "" if is_full and span == " " else span
        is_after_mark = is_mark and span in marks
    yield quote + part


def _trimmed(message: str) -> str:
    return re.sub(r"(\n> *)+$", "", message)
