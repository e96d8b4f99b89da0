"""Inputs made of other inputs. Each takes, and gives back, a dict or a list of their values."""

from collections.abc import Mapping
from typing import Any

from django import forms

MOST_BLANK_ROWS = 10  # Saving the form brings more.
REMOVE = "-remove"


class Composite(forms.Widget):
    use_fieldset = True

    def id_for_label(self, id_: str) -> str:
        return ""

    def use_required_attribute(self, initial: Any) -> bool:
        return False

    def value_omitted_from_data(self, data: Mapping[str, Any], files: Any, name: str) -> bool:
        return False


class Group(Composite):
    """A few labelled inputs side by side."""

    template_name = "rulesets/widgets/group.html"

    def __init__(self, fields: Mapping[str, forms.Field]) -> None:
        super().__init__()
        self.fields = fields

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        return {
            key: field.widget.value_from_datadict(data, files, f"{name}-{key}")
            for key, field in self.fields.items()
        }

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        return {"cells": self.cells(name, value or {}, attrs or {})}

    def cells(
        self, name: str, value: Mapping[str, Any], attrs: Mapping[str, Any]
    ) -> list[dict[str, Any]]:
        cells = []
        for key, field in self.fields.items():
            own = {"id": f"{attrs.get('id', name)}-{key}", "disabled": attrs.get("disabled", False)}
            html = field.widget.render(f"{name}-{key}", field.prepare_value(value.get(key)), own)
            cells.append({"field": field, "id": own["id"], "input": html})
        return cells


class Rows(Composite):
    """The rows that are filled, then blank ones that open one at a time without a script."""

    template_name = "rulesets/widgets/rows.html"

    def __init__(self, row: Group, limit: int, noun: str) -> None:
        super().__init__()
        self.row, self.limit, self.noun = row, limit, noun

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> Any:
        rows = []
        for index in range(self.limit):
            row = self.row.value_from_datadict(data, files, f"{name}-{index}")
            if not is_blank(row) and not data.get(f"{name}-{index}{REMOVE}"):
                rows.append(row)
        return rows

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        attrs, filled = attrs or {}, value or []
        blanks = 0 if attrs.get("disabled") else min(self.limit - len(filled), MOST_BLANK_ROWS)
        rows = []
        for index, row in enumerate([*filled, *[{}] * blanks]):
            own = attrs | {"id": f"{attrs.get('id', name)}-{index}"}
            can_remove = index < len(filled) and not attrs.get("disabled")
            rows.append(
                {
                    "label": f"{self.noun} {index + 1}",
                    "cells": self.row.cells(f"{name}-{index}", row, own),
                    "remove": f"{name}-{index}{REMOVE}" if can_remove else "",
                }
            )
        return {
            "filled": rows[: len(filled)],
            "blank": rows[len(filled) :],
            "noun": self.noun,
            "hints": [field for field in self.row.fields.values() if field.help_text],
        }


def is_blank(value: Any) -> bool:
    """Whether nothing was typed, picked or ticked."""
    if isinstance(value, dict):
        return all(map(is_blank, value.values()))
    if isinstance(value, list):
        return all(map(is_blank, value))
    return value is None or value is False or (isinstance(value, str) and not value.strip())
