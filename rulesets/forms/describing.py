"""A sheet or a set of options in words."""

from typing import Any

from msgspec import Struct

from rulesets.engine.contract.shapes import Shape, plain, shape_of


def describe(value: Struct, *, changed_only: bool = False) -> list[tuple[str, str]]:
    """Each field's label and value. With `changed_only`, those that differ from the default."""
    data = plain(value)
    values = ((part, data.get(part.key, part.default)) for part in shape_of(type(value)).parts)
    return [
        (part.label, in_words(item, part))
        for part, item in values
        if not changed_only or item != part.default
    ]


def in_words(value: Any, shape: Shape) -> str:
    """JSON data of this shape, as a player would say it."""
    if value is None or shape.kind in ("bool", "choice"):
        return shape.label_of(value)
    match shape.kind:
        case "list":
            return ", ".join(in_words(item, shape.parts[0]) for item in value) or "None"
        case "tuple":
            return " / ".join(map(in_words, value, shape.parts))
        case "dict":
            keys, values = shape.parts
            pairs = (f"{in_words(k, keys)} {in_words(v, values)}" for k, v in value.items())
            return ", ".join(pairs) or "None"
        case "struct":
            return _struct_in_words(value, shape)
        case "float":
            return str(value).removesuffix(".0")
    return str(value)


def _struct_in_words(value: dict[str, Any], shape: Shape) -> str:
    """As in “Sword (Kind: Direct; Power: 2; Dual)”. Noughts and noes go without saying."""
    name = value.get("name")
    details = "; ".join(
        part.label if item is True else f"{part.label}: {in_words(item, part)}"
        for part in shape.parts
        if part.key != "name"
        and ((item := value.get(part.key, part.default)) or item != part.default)
    )
    return f"{name} ({details})" if name and details else name or details or "None"
