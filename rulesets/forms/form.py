"""One form for a whole struct."""

from collections.abc import Collection, Mapping
from typing import Any

from django import forms
from msgspec import Struct

from rulesets.engine.contract.shapes import plain, shape_of

from .fields import checked, struct_fields


class StructForm(forms.Form):
    """A form for a sheet, a table's options or a command. Once valid, `value` is its JSON data.

    The struct's own checks see an excluded key as it is in `initial`, or else its default. If it
    has neither they can't be run, and whoever supplies that key must read the whole.
    """

    template_name = "rulesets/widgets/form.html"

    value: dict[str, Any]

    def __init__(
        self,
        shape: type[Struct],
        data: Mapping[str, Any] | None = None,
        *,
        initial: Mapping[str, Any] | None = None,
        prefix: str | None = None,
        exclude: Collection[str] = (),
    ) -> None:
        super().__init__(data, initial=plain(dict(initial or {})), prefix=prefix)
        self.shape = shape
        own = {key: field for key, field in struct_fields(shape).items() if key not in exclude}
        self.fields.update(own)
        self._keys = list(own)

    def clean(self) -> None:
        if self.errors:
            return
        value = {key: self.cleaned_data[key] for key in self._keys if key in self.fields}
        parts = shape_of(self.shape).parts
        whole = {p.key: self.initial[p.key] for p in parts if p.key in self.initial} | value
        if all(part.key in whole for part in parts if part.required):
            checked(whole, shape_of(self.shape))
        self.value = value
