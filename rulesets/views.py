"""The rules pages, which anyone may read."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from .forms.describing import describe, reference
from .registry import SYSTEMS
from .systems.hunt import MonsterSheet

# Sheets that only a GM fills in, by system.
GM_SHEETS = {"hunt": {"A monster's sheet": MonsterSheet}}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rulesets/index.html", {"systems": SYSTEMS.values()})


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    if (system := SYSTEMS.get(key)) is None:
        raise Http404("There is no such system.")
    context = {
        "system": system,
        "sheet_fields": reference(system.sheet_type),
        "gm_sheets": {name: reference(sheet) for name, sheet in GM_SHEETS.get(key, {}).items()},
        "option_fields": reference(system.options_type),
        "starters": {
            name: describe(sheet, changed_only=True) for name, sheet in system.starters.items()
        },
    }
    return render(request, [f"rulesets/rules/{key}.html", "rulesets/rules_page.html"], context)
