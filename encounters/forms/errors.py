from typing import Any

from django import forms

from encounters.refusals import Refused


def cleaned(form: forms.BaseForm) -> dict[str, Any]:
    """For a small form with no page of its own to show errors on: they become a refusal."""
    if not form.is_valid():
        errors = [f"{field.label}: {error}" for field in form for error in field.errors]
        raise Refused(" ".join([*errors, *map(str, form.non_field_errors())]))
    return form.cleaned_data
