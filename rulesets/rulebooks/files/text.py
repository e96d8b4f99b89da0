"""Reads a rulebook's YAML as people save and paste it. Every value comes out as text."""

import re
from collections.abc import Iterator
from textwrap import dedent
from typing import Any
from unicodedata import normalize

import yaml

from rulesets.engine import textfile
from rulesets.engine.contract import Illegal

from ..limits import MOST_BYTES, MOST_NESTING
from ..problems import BadRulebook, refusal

_FENCED = re.compile(r"^[ \t]*(```|~~~)[^\n]*\n(.*?)^[ \t]*\1", re.DOTALL | re.MULTILINE)
_BBCODE = re.compile(r"\[(code)(?:=[^\]\n]{0,20})?\](.*)", re.DOTALL | re.IGNORECASE)
_NUMBERED = re.compile(" #[0-9]")
_SPACES = str.maketrans(dict.fromkeys("\xa0\u2007\u202f", " ") | dict.fromkeys("\u200b\ufeff"))
_CURLY = {'"': "“”„", "'": "‘’"}
_STRAIGHT = str.maketrans({curly: plain for plain, some in _CURLY.items() for curly in some})
MOST_RAW = 4 * MOST_BYTES  # UTF-32 takes four bytes for each letter.
TOO_LARGE = f"The file is too large: a rulebook is at most {MOST_BYTES // 1000} KB."


def read(content: str | bytes) -> Any:
    """The file's lists, dicts and text. Raises `BadRulebook`."""
    if len(content) > MOST_RAW:
        raise refusal(TOO_LARGE)
    try:
        text = content if isinstance(content, str) else textfile.decode(content)
    except Illegal as error:
        raise refusal(str(error)) from None
    if len(text) > MOST_BYTES:
        raise refusal(TOO_LARGE)
    tidied = _tidy(text)
    try:
        return _document(yaml.parse(tidied, yaml.BaseLoader))
    except yaml.MarkedYAMLError as error:
        raise refusal(_cause(error, tidied, has_tabs="\t" in text)) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:
        if isinstance(error, BadRulebook):
            raise
        raise refusal("The file holds a character that isn't text. Save it as UTF-8.") from None


def straight(value: str) -> str:
    """A value is the same whether or not a forum has curled its quotes, or a Mac split its é."""
    return (
        normalize("NFC", value.translate(_SPACES).translate(_STRAIGHT)).replace("\t", "  ").strip()
    )


def _tidy(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\r", "\n").translate(_SPACES)
    found = _FENCED.search(text) or _BBCODE.search(text)
    if found and not re.search(r"^rulebook:", text[: found.start()], re.MULTILINE):
        # Blank lines stand for what came before, so that line numbers stay true.
        before = "\n" * text.count("\n", 0, found.start(2))
        text = before + re.split(r"(?i)\[/code\]", found[2])[0]
    return dedent("\n".join(map(_uncurl, _untabbed(text).split("\n"))))


def _untabbed(text: str) -> str:
    """Beside deep indents of spaces, a tab could stand for any of them."""
    tabbed = re.search(r"^\t[\t ]*[^\s#]", text, re.MULTILINE)
    if tabbed and re.search(r"^ {4,}[^\s#]", text, re.MULTILINE):
        line = text.count("\n", 0, tabbed.start()) + 1
        raise refusal(f"Line {line} is indented with a tab, and others with spaces. Use spaces.")
    return text.replace("\t", "  ")


def _uncurl(line: str) -> str:
    """Curly quotes beside straight ones are the author's own, and quote nothing."""
    for plain, curly in _CURLY.items():
        if plain not in line:
            line = re.sub(f"[{curly}]", plain, line)
    return line


def _document(events: Iterator[yaml.Event]) -> Any:
    documents = [
        _value(next(events), events, 0)
        for event in events
        if isinstance(event, yaml.DocumentStartEvent)
    ]
    documents = [document for document in documents if document]
    if len(documents) > 1:
        raise refusal("The file holds more than one rulebook, parted by “---”.")
    if not documents:
        raise refusal("The file is empty.")
    return documents[0]


def _value(event: Any, events: Iterator[yaml.Event], depth: int) -> Any:
    if depth > MOST_NESTING:
        raise _at(event, f"this is nested more than {MOST_NESTING} deep.")
    if event.anchor or event.tag:
        raise _at(event, "a value that starts with &, * or ! needs double quotes round it.")
    if isinstance(event, yaml.ScalarEvent):
        return _scalar(event)
    items = []
    while not isinstance(inner := next(events), yaml.CollectionEndEvent):
        items.append((inner, _value(inner, events, depth + 1)))
    if isinstance(event, yaml.SequenceStartEvent):
        return [item for _, item in items]
    mapping = {}
    for (at, key), (_, item) in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str):
            raise _at(at, "a value that starts with { or [ needs double quotes round it.")
        if key in mapping:
            raise _at(at, f"“{key:.40}” is given twice.")
        mapping[key] = item
    return mapping


def _scalar(event: Any) -> Any:
    """YAML would silently drop the “>3” of “when: >3”, and the “#2” of “name: Duel #2”."""
    if event.style in (">", "|") and not event.value:
        raise _at(event, f"a value can't start with {event.style}. Write a test whole: hp > 3.")
    if not event.style and _NUMBERED.match(event.end_mark.buffer, event.end_mark.pointer):
        raise _at(event, "a # starts a comment, so put double quotes round a value that holds one.")
    return event.value


def _at(event: Any, message: str) -> BadRulebook:
    return refusal(f"Line {event.start_mark.line + 1}: {message}")


def _cause(error: yaml.MarkedYAMLError, text: str, *, has_tabs: bool) -> str:
    problem, context = error.problem or "", error.context or ""
    is_unclosed = "quoted" in context or "simple key" in context or "flow" in context
    mark = (error.context_mark if is_unclosed else None) or error.problem_mark
    number = mark.line if mark else 0
    line = "".join(text.split("\n")[number : number + 1]).strip()
    if line.startswith(("```", "[/")):
        cause = "take out what came with it from the forum."
    elif "quoted" in context:
        cause = "a quotation mark isn't closed, or a \\ inside the quotes isn't doubled."
    elif "flow" in context:
        cause = "a bracket isn't closed, or a value inside it needs double quotes."
    elif "simple key" in context:
        cause = "a line needs a name, a colon and a space, as in “name: Duel”."
    elif line.startswith(">"):
        cause = "take out the > that quotes each line."
    elif re.match(r"-? ?\w+:[^ ]", "".join(text.split("\n")[number - 1 : number]).strip()):
        cause = "the line above it needs a space after its colon."
    elif re.search(r": .*:$", line):
        cause = "take out the colon at its end, or put double quotes round the value."
    elif re.search(r": +[{\[@%`>|*&!]", line) or (line.count(": ") > 1 and "mapping" in problem):
        cause = "put double quotes round a value that holds “: ” or starts with a sign such as {."
    else:
        cause = "it isn't indented like the lines that it belongs with, or has a stray quote."
        cause += " Indent with spaces, not tabs." if has_tabs else ""
    return f"Line {number + 1} (“{line:.60}”): {cause}"
