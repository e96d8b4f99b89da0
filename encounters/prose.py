"""Players' Markdown: no raw HTML, no images, and only links that are safe to follow."""

from functools import lru_cache

import nh3
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

SCHEMES = {"http", "https", "mailto"}

_TAGS = {"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"}


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:  # noqa: N802
        scheme, colon, _ = url.partition(":")
        return bool(colon) and scheme.lower() in SCHEMES


def _demote_headings(state: StateCore) -> None:
    """A post stands under a round's heading, an h3, and must not outrank it."""
    for token in state.tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = "h4"


# Forum writers expect a new line where they typed one, and indent paragraphs without meaning code.
MARKDOWN = _Markdown("commonmark", {"html": False, "breaks": True})
MARKDOWN.enable("strikethrough").disable(["image", "code", "reference"])
MARKDOWN.core.ruler.push("demote_headings", _demote_headings)

_CLEANER = nh3.Cleaner(
    tags={*_TAGS, "h4"},
    attributes={"a": {"href"}, "ol": {"start"}, "*": set()},
    url_schemes=SCHEMES,
    # Without noreferrer, following a link could hand an unlisted table's address to a stranger.
    link_rel="nofollow ugc noopener noreferrer",
)


@lru_cache(maxsize=512)
def render(text: str) -> SafeString:
    return mark_safe(_CLEANER.clean(MARKDOWN.render(text)))
