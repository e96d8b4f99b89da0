import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream

_BREAK = r"\s*\n\s*"
# A browser draws no space beside these.
_BESIDE_A_BLOCK = re.compile(
    rf"(?:{_BREAK})?(</?(?:div|form|h[12]|header|li|p|section|ul)\b[^<>]*>)(?:{_BREAK})?"
)


class Unindented(Extension):
    """A template's own line breaks and indents would be a fifth of every update."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        """A statement on a line of its own leaves no space. The line before has left one."""
        return re.sub(r"(?m)^( *\{%[^%\n]*[^-%\n])%\}$", r"\1-%}", source)

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            yield token._replace(value=_closed_up(token.value)) if token.type == "data" else token


def _closed_up(text: str) -> str:
    return re.sub(_BREAK, " ", _BESIDE_A_BLOCK.sub(r"\1", text))
