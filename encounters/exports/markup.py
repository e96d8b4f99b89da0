"""Markdown and BBCode for other people's sites, in which players' text stays text.

A post is parsed and written out again, never copied: what is harmless here, such as raw HTML, an
image or a fence left open, may not be harmless there.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from urllib.parse import quote

from markdown_it.tree import SyntaxTreeNode

from encounters import prose

GAP = "\N{ZERO WIDTH SPACE}"  # parts what would otherwise be read together

_BREAKS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029]+")


class Markup(ABC):
    """`text`, `lines` and `post` take what a player wrote. The others take what those return."""

    name: str
    line_break: str
    rule: str

    @abstractmethod
    def text(self, text: str) -> str: ...

    @abstractmethod
    def styled(self, style: str, inner: str) -> str:
        """`style` is strong, em, u, s or spoiler."""

    def undone(self, inner: str) -> str:
        """In words too, since not every site strikes text through."""
        return f"(Undone) {self.styled('s', inner)}"

    @abstractmethod
    def heading(self, level: int, inner: str) -> str: ...

    @abstractmethod
    def items(self, items: Sequence[str], start: int | None = None) -> str:
        """A list, which is numbered if it has a `start`."""

    @abstractmethod
    def quoted(self, inner: str) -> str: ...

    @abstractmethod
    def link(self, address: str, inner: str) -> str: ...

    @abstractmethod
    def _code(self, text: str, *, is_block: bool) -> str: ...

    def lines(self, text: str) -> str:
        lines = filter(None, map(str.strip, text.split("\n")))
        return self.line_break.join(map(self.text, lines))

    def post(self, source: str) -> str:
        return self._blocks(SyntaxTreeNode(prose.MARKDOWN.parse(source)))

    def _blocks(self, parent: SyntaxTreeNode) -> str:
        return "\n\n".join(map(self._block, parent.children))

    def _block(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "heading":
                return self.heading(4, self._inline(node.children))
            case "blockquote":
                return self.quoted(self._blocks(node))
            case "bullet_list":
                return self.items([self._blocks(item) for item in node.children])
            case "fence":
                return self._code(node.content.removesuffix("\n"), is_block=True)
            case "hr":
                return self.rule
        return self._inline(node.children)

    def _inline(self, nodes: Iterable[SyntaxTreeNode]) -> str:
        written = ""
        for node in nodes:
            span = self._span(node)
            if written[-1:] + span[:1] in ("![", "**", "``"):  # an image, or one longer mark
                written += GAP
            written += span
        return written

    def _span(self, node: SyntaxTreeNode) -> str:
        match node.type:
            case "inline":
                return self._inline(node.children)
            case "strong" | "em" | "u" | "s" | "spoiler":
                return self.styled(node.type, self._inline(node.children))
            case "link":
                address = quote(str(node.attrs["href"]), safe="%/:?#=&+,;")
                return self.link(address, self._inline(node.children))
            case "code_inline":
                return self._code(node.content, is_block=False)
            case "softbreak" | "hardbreak":
                return self.line_break
        return self.text(node.content)


class _Markdown(Markup):
    name = "Markdown"
    line_break = "  \n"
    rule = "___"

    _MARKS = {"strong": "**", "em": "*", "u": "", "s": "~~", "spoiler": "||"}
    # Marks anywhere, the colon of an address or an emoji, and what starts a list or a heading.
    _SPECIAL = re.compile(r"[\\`*_\[\]>~|#$^]|:(?=[/A-Za-z])|^[-+=]")
    _NUMBERED = re.compile(r"^(\d+)([.)])(?!\S)")

    def text(self, text: str) -> str:
        text = unmentioned(flat(text))
        body = text.lstrip(" ")
        space = " " if body != text else ""
        # Entities, since not every Markdown lets a backslash escape these two.
        body = re.sub(r"&(?=#?\w+;)", "&amp;", body).replace("<", "&lt;")
        return space + self._NUMBERED.sub(r"\1\\\2", self._SPECIAL.sub(r"\\\g<0>", body))

    def styled(self, style: str, inner: str) -> str:
        return hugging(self._MARKS[style], inner)

    def heading(self, level: int, inner: str) -> str:
        return f"{'#' * level} {inner.replace(self.line_break, ' ')}"

    def items(self, items: Sequence[str], start: int | None = None) -> str:
        return listing(items, start)

    def quoted(self, inner: str) -> str:
        return "\n".join(f"> {line}" if line else ">" for line in inner.split("\n"))

    def link(self, address: str, inner: str) -> str:
        return f"[{inner}]({address})"

    def _code(self, text: str, *, is_block: bool) -> str:
        longest = max(map(len, re.findall("`+", text)), default=0)
        # Nothing can be escaped in code, and a site that reads fences otherwise mustn't find a tag.
        text = _untagged(unmentioned(text))
        if is_block:
            fence = "`" * max(3, longest + 1)
            return f"{fence}\n{text}\n{fence}"
        ticks, space = "`" * (longest + 1), " " if longest else ""
        return f"{ticks}{space}{text}{space}{ticks}"


class _BBCode(Markup):
    """Only the tags that both phpBB and SMF have as they are installed."""

    name = "BBCode"
    line_break = "\n"
    rule = "⁂"

    _TAGS = {"strong": "b", "em": "i", "u": "u"}
    _IN_WORDS = {"s": "struck out", "spoiler": "spoiler"}
    # Forums share no way to escape a bracket, so it becomes its full-width twin.
    _BRACKETS = str.maketrans("[]", "［］")

    def text(self, text: str) -> str:
        return _untagged(unmentioned(flat(text))).translate(self._BRACKETS)

    def styled(self, style: str, inner: str) -> str:
        if style in self._IN_WORDS:
            return f"({self._IN_WORDS[style]}: {inner})"
        return f"[{self._TAGS[style]}]{inner}[/{self._TAGS[style]}]"

    def undone(self, inner: str) -> str:
        return f"(Undone) {self.styled('em', inner)}"

    def heading(self, level: int, inner: str) -> str:
        return f"[b][u]{inner}[/u][/b]" if level < 3 else f"[b]{inner}[/b]"

    def items(self, items: Sequence[str], start: int | None = None) -> str:
        if start is not None:  # The two share no tag for a numbered list.
            return listing(items, start)
        lines = ("[*]" + item.replace("\n", "\n  ") for item in items)
        return "\n".join(["[list]", *lines, "[/list]"])

    def quoted(self, inner: str) -> str:
        return f"[quote]{inner}[/quote]"

    def link(self, address: str, inner: str) -> str:
        return f"[url={address}]{inner}[/url]"

    def _code(self, text: str, *, is_block: bool) -> str:
        text = "\n".join(map(self.text, text.split("\n")))
        return f"[code]{text}[/code]" if is_block else text


def flat(text: str) -> str:
    return _BREAKS.sub(" ", text)


def unmentioned(text: str) -> str:
    return text.replace("@", f"@{GAP}")


def hugging(mark: str, inner: str) -> str:
    """A mark of Markdown's counts only if it touches its words."""
    words = inner.strip()
    return inner.replace(words, f"{mark}{words}{mark}", 1) if words else inner


def listing(items: Sequence[str], start: int | None) -> str:
    lines = []
    for number, item in enumerate(items, start or 0):
        marker = "- " if start is None else f"{number}. "
        lines.append(marker + item.strip(" ").replace("\n", "\n" + " " * len(marker)))
    return "\n".join(lines)


def _untagged(text: str) -> str:
    return re.sub(r"<(?=[A-Za-z/!?#])", "＜", text)


MARKDOWN: Markup = _Markdown()
BBCODE: Markup = _BBCode()
