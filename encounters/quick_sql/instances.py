"""Making a model's instances without its `__init__`, which costs more than their query."""

from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, models
from django.db.models.base import ModelState

M = TypeVar("M", bound=models.Model)


def new(model: type[M], **values: Any) -> M:
    """`model(**values)`, with each relation given as a saved instance or None."""
    row, related = {}, {}
    for field in model._meta.concrete_fields:
        value = values.pop(field.name) if field.name in values else field.get_default()
        if field.is_relation and value:
            related[field.name], value = value, value.pk
        row[field.attname] = value
    if values:
        raise TypeError(f"{model.__name__} has no {', '.join(values)}.")
    instance = instance_of(model, row)
    instance._state.fields_cache = related
    return instance


def instance_of(model: type[M], values: dict[str, Any]) -> M:
    """As unpickling would make it."""
    instance = model.__new__(model)
    instance.__dict__ = values
    instance._state = ModelState()
    instance._state.db = DEFAULT_DB_ALIAS
    return instance
