import re
from collections.abc import Iterator

from jinja2.ext import Extension
from jinja2.lexer import Token, TokenStream


class Unindented(Extension):
    """A template's own line breaks and indents would be a fifth of every update."""

    def filter_stream(self, stream: TokenStream) -> Iterator[Token]:
        for token in stream:
            is_text = token.type == "data"
            yield token._replace(value=re.sub(r"\s*\n\s*", " ", token.value)) if is_text else token
