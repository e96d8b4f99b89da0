"""A form field for each shape. Every field starts from JSON data and cleans to JSON data."""

from collections.abc import Iterable, Mapping
from copy import deepcopy
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from msgspec import UNSET, Struct, structs

from rulesets.engine.contract import Illegal, read
from rulesets.engine.contract.shapes import Shape, shape_of

from .widgets import Group, Rows, is_blank

MOST_ROWS = 50  # where the type sets no limit
MOST_CHARACTERS = 2000  # likewise


def struct_fields(shape: type[Struct]) -> dict[str, forms.Field]:
    """New fields for the struct's own, by key."""
    return {part.key: field_for(part) for part in shape_of(shape).parts}


def field_for(shape: Shape) -> forms.Field:
    match shape.kind:
        case "bool" if not shape.optional:
            return forms.BooleanField(**_common(shape) | {"required": False})
        case "list" if shape.parts[0].kind == "choice":
            return Ticks(shape)
        case "list" if shape.parts[0].kind == "struct":
            return Records(shape)
    return _FIELDS[shape.kind](shape)


def _common(shape: Shape) -> dict[str, Any]:
    return {
        "label": shape.label,
        "label_suffix": "",
        "help_text": shape.description,
        "required": shape.required and not shape.optional,
        "initial": None if shape.required else deepcopy(shape.default),
    }


class Shaped(forms.Field):
    """A field that takes its shape's default when it is left blank."""

    def __init__(self, shape: Shape, **own: Any) -> None:
        self.shape = shape
        super().__init__(**_common(shape) | own)

    def clean(self, value: Any) -> Any:
        if not self.disabled and is_blank(value) and not self.required:
            means_none = self.shape.optional and value is not None
            return None if means_none or self.shape.required else deepcopy(self.shape.default)
        return super().clean(value)


class Typed(Shaped):
    """A box that shows, while empty, what that will mean."""

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        default = None if self.shape.required or self.shape.optional else self.shape.default
        hint = self.shape.extra.get("blank") if default is None else str(default)
        return super().widget_attrs(widget) | ({"placeholder": hint} if hint else {})


class Whole(Typed, forms.IntegerField):
    def __init__(self, shape: Shape) -> None:
        least = shape.ge if shape.gt is None else shape.gt + 1
        most = shape.le if shape.lt is None else shape.lt - 1
        super().__init__(shape, min_value=least, max_value=most)


class Number(Typed, forms.FloatField):
    def __init__(self, shape: Shape) -> None:
        super().__init__(shape, min_value=shape.ge, max_value=shape.le)


class Text(Typed, forms.CharField):
    def __init__(self, shape: Shape) -> None:
        most = shape.max_length or MOST_CHARACTERS
        super().__init__(shape, min_length=shape.min_length, max_length=most)


class Raw(Shaped, forms.JSONField):
    """For a type that has no better input."""


class OneOf(Shaped, forms.TypedChoiceField):
    def __init__(self, shape: Shape) -> None:
        values = (True, False) if shape.kind == "bool" else shape.values
        choices = [(_posted(value), shape.label_of(value)) for value in values]
        if shape.optional or shape.required or "blank" in shape.extra:
            choices.insert(0, ("", shape.extra.get("blank", "None" if shape.optional else "—")))
        super().__init__(shape, choices=choices, coerce={_posted(v): v for v in values}.get)

    def prepare_value(self, value: Any) -> Any:
        return _posted(value)

    def to_python(self, value: Any) -> Any:
        return super().to_python(_posted(value))

    def has_changed(self, initial: Any, data: Any) -> bool:
        return not self.disabled and bool(_posted(initial) != _posted(data))


class Ticks(forms.TypedMultipleChoiceField):
    def __init__(self, shape: Shape) -> None:
        [item] = shape.parts
        self.shape = shape
        super().__init__(
            **_common(shape) | {"required": bool(shape.min_length)},
            choices=[(str(value), item.label_of(value)) for value in item.values],
            coerce={str(value): value for value in item.values}.get,
            widget=forms.CheckboxSelectMultiple({"class": "sheet-ticks"}),
        )

    def clean(self, value: Any) -> list[Any]:
        ticked = list(dict.fromkeys(super().clean(value)))
        _check_count(len(ticked), self.shape)
        return ticked


class Nested(Shaped):
    """A struct, or a tuple of fixed length."""

    def __init__(self, shape: Shape) -> None:
        self.fields = {part.key: field_for(part) for part in _members(shape)}
        super().__init__(shape, widget=Group(self.fields))

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, list | tuple):
            return dict(zip(self.fields, value, strict=False))
        return value

    def to_python(self, value: Any) -> Any:
        cleaned = _clean_all(self.fields, self.prepare_value(value) or {})
        if self.shape.struct is None:
            return list(cleaned.values())
        try:
            read(cleaned, self.shape.struct)
        except Illegal as error:
            raise ValidationError(str(error), code="rules") from None
        return cleaned

    def has_changed(self, initial: Any, data: Any) -> bool:
        return _has_changed(self, initial, data)


class Items(Shaped):
    """A list, one row for each item. Subclasses say how an item and a row's inputs correspond."""

    def __init__(self, shape: Shape) -> None:
        self.fields = {part.key: field_for(_in_row(part)) for part in self.columns(shape)}
        self.noun = _noun(shape)
        rows = Rows(Group(self.fields), shape.max_length or MOST_ROWS, self.noun)
        super().__init__(shape, widget=rows)
        self.required = self.required and bool(shape.min_length)

    def columns(self, shape: Shape) -> Iterable[Shape]:
        return [structs.replace(shape.parts[0], key="value")]

    def prepare_value(self, value: Any) -> Any:
        return [v if isinstance(v, dict) else {"value": v} for v in value or ()]

    def item(self, row: dict[str, Any]) -> Any:
        return row["value"]

    def clean(self, value: Any) -> Any:
        if not value and not self.shape.required:
            return deepcopy(self.shape.default)
        items, errors = [], []
        for number, row in enumerate(self.prepare_value(value), 1):
            try:
                items.append(self.item(_clean_all(self.fields, row)))
            except ValidationError as error:
                errors += [f"{self.noun} {number} · {message}" for message in error.messages]
        if errors:
            raise ValidationError(errors)
        _check_count(len(items), self.shape)
        return self.gather(items)

    def gather(self, items: list[Any]) -> Any:
        return items

    def has_changed(self, initial: Any, data: Any) -> bool:
        return _has_changed(self, initial, data)


class Records(Items):
    """A list of structs."""

    def columns(self, shape: Shape) -> Iterable[Shape]:
        return shape.parts[0].parts

    def item(self, row: dict[str, Any]) -> Any:
        assert self.shape.parts[0].struct
        try:
            read(row, self.shape.parts[0].struct)
        except Illegal as error:
            raise ValidationError(str(error), code="rules") from None
        return row


class Pairs(Items):
    """A dict."""

    def columns(self, shape: Shape) -> Iterable[Shape]:
        key, value = shape.parts
        return (
            structs.replace(key, key="key", title=key.title or _noun(shape)),
            structs.replace(value, key="value"),
        )

    def prepare_value(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return [{"key": key, "value": item} for key, item in value.items()]
        return value or []

    def item(self, row: dict[str, Any]) -> Any:
        return row["key"], row["value"]

    def gather(self, items: list[Any]) -> Any:
        keys = [key for key, _ in items]
        for key in keys:
            if keys.count(key) > 1:
                label = self.shape.parts[0].label_of(key)
                raise ValidationError(f"{label} is listed twice.", code="twice")
        return dict(items)


_FIELDS: dict[str, type[Shaped]] = {
    "int": Whole,
    "float": Number,
    "str": Text,
    "bool": OneOf,
    "choice": OneOf,
    "struct": Nested,
    "tuple": Nested,
    "list": Items,
    "dict": Pairs,
    "any": Raw,
}


def _members(shape: Shape) -> Iterable[Shape]:
    """The parts of a struct or tuple, each defaulting to its share of the whole's default."""
    whole = None if shape.required else shape.default
    for index, part in enumerate(shape.parts):
        if shape.kind == "tuple":
            default = whole[index] if whole else UNSET
            title = part.title or f"No. {index + 1}"
            yield structs.replace(part, key=str(index), title=title, default=default)
        else:
            yield structs.replace(part, default=(whole or {}).get(part.key, part.default))


def _in_row(shape: Shape) -> Shape:
    """A menu in a row needs an empty choice, or no row could be left blank."""
    if shape.kind == "choice" and not shape.optional:
        return structs.replace(shape, extra={"blank": "—"} | shape.extra)
    return shape


def _noun(shape: Shape) -> str:
    """What one row holds."""
    first = shape.parts[0]
    return first.title or (first.struct.__name__ if first.struct else "Entry")


def _posted(value: Any) -> Any:
    return str(value).lower() if isinstance(value, bool) else "" if value is None else str(value)


def _clean_all(fields: Mapping[str, forms.Field], values: Mapping[str, Any]) -> dict[str, Any]:
    cleaned, errors = {}, []
    for key, field in fields.items():
        try:
            cleaned[key] = field.clean(values.get(key))
        except ValidationError as error:
            errors += [f"{field.label}: {message}" for message in error.messages]
    if errors:
        raise ValidationError(errors)
    return cleaned


def _check_count(count: int, shape: Shape) -> None:
    if shape.max_length is not None and count > shape.max_length:
        raise ValidationError(f"Choose at most {shape.max_length}.", code="too_many")
    if count < (shape.min_length or 0):
        raise ValidationError(f"Give at least {shape.min_length}.", code="too_few")


def _has_changed(field: forms.Field, initial: Any, data: Any) -> bool:
    try:
        return not field.disabled and bool(field.clean(data) != initial)
    except ValidationError:
        return True
