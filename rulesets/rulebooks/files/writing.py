"""Writes a rulebook in the one way that Tabletop always does."""

import re
from hashlib import sha256
from typing import Any

import yaml
from msgspec import json, structs

from rulesets.engine.contract.shapes import Shape, shape_of

from ..format import Piece, Rulebook
from ..limits import MOST_BYTES

_SHORT = 72  # of what is written on one line, in brackets
_WHOLE = re.compile(r"0|-?[1-9][0-9]{0,9}")


def to_data(book: Rulebook) -> dict[str, Any]:
    """Plain data, less whatever is at its default. The order of its keys matters."""
    data: dict[str, Any] = _data(book, shape_of(Rulebook))
    return data


def digest(book: Rulebook) -> str:
    """Names this version. Layout, comments and spelt-out defaults don't count."""
    return sha256(json.encode(to_data(book))).hexdigest()


def save(book: Rulebook) -> str:
    return save_data(to_data(book))


def save_data(data: dict[str, Any]) -> str:
    """Plain data, which needn't pass its check."""
    node = _node(data)
    text: str = yaml.serialize(node, Dumper=yaml.SafeDumper, allow_unicode=True, width=MOST_BYTES)
    return text


def _data(value: Any, shape: Shape) -> Any:
    if isinstance(value, Piece):
        pairs = zip(shape_of(type(value)).parts, structs.astuple(value), strict=True)
        return {
            part.key: _data(item, part)
            for part, item in pairs
            if part.required or not _is_default(item, part)
        }
    if isinstance(value, dict):
        return {key: _data(item, shape.parts[1]) for key, item in value.items()}
    if isinstance(value, tuple | list):
        return [_data(item, shape.parts[0]) for item in value]
    return int(value) if "formula" in shape.extra and _WHOLE.fullmatch(str(value)) else value


def _is_default(value: Any, shape: Shape) -> bool:
    return json.encode(value) == json.encode(shape.default)  # As JSON, where false isn't 0.


def _node(value: Any) -> yaml.Node:
    if isinstance(value, dict):
        pairs = [
            (_node(int(key) if _WHOLE.fullmatch(key) else key), _node(item))
            for key, item in value.items()
        ]
        is_short = len(value) > 1 and _is_short([*value, *value.values()])
        return yaml.MappingNode("tag:yaml.org,2002:map", pairs, flow_style=is_short)
    if isinstance(value, list):
        items = [_node(item) for item in value]
        return yaml.SequenceNode("tag:yaml.org,2002:seq", items, flow_style=_is_short(value))
    if not isinstance(value, str):
        kind = "bool" if isinstance(value, bool) else "int"
        return yaml.ScalarNode(f"tag:yaml.org,2002:{kind}", str(value).lower())
    # Double quotes, since an apostrophe inside single ones would have to be doubled.
    style = "|" if "\n" in value else '"' if re.search(r"^[^\w(.-]|: |:$| #", value) else None
    return yaml.ScalarNode("tag:yaml.org,2002:str", value, style=style)


def _is_short(items: list[Any]) -> bool:
    if any(isinstance(item, dict | list) for item in items):
        return False
    texts = list(map(str, items))
    return sum(len(t) + 2 for t in texts) <= _SHORT and not re.search(
        r"[][{},:?\n]", "".join(texts)
    )
