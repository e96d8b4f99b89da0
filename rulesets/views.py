"""The rules pages, which anyone may read."""

from collections.abc import Mapping
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from . import registry
from .engine import jsonfile
from .engine.contract import Illegal, Sheet
from .engine.differences import changed, differences
from .engine.runner import AnySystem
from .forms.describing import describe, reference
from .lab.comparisons import usual_under
from .rulebooks import RulebookSystem
from .systems.hunt import MonsterSheet

# Sheets that only a GM fills in, by system.
GM_SHEETS = {"hunt": {"A monster's sheet": MonsterSheet}}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rulesets/index.html", {"systems": registry.offered()})


@require_safe
def rules(request: HttpRequest, key: str) -> HttpResponse:
    try:
        system = registry.find(key)
    except registry.UnknownSystem:
        raise Http404("There is no such system.") from None
    return rules_page(request, system)


def rules_page(
    request: HttpRequest, system: AnySystem, more: Mapping[str, Any] | None = None
) -> HttpResponse:
    """`?options=`, as JSON, puts a table's own numbers in the text. `?download` gives the file."""
    if isinstance(system, RulebookSystem) and "download" in request.GET:
        return _file(system)
    try:
        options, fault = _options_asked_for(request, system), ""
    except Illegal as error:
        options, fault = system.read_options({}), str(error)
    changes = differences(options)
    plan = usual_under(system, changed(options)) if changes else None
    context = {
        "system": system,
        "options": options,
        "fault": fault,
        "changes": changes,
        "has_house_rules": any(change.is_house_rule for change in changes),
        "lab_setup": plan.pack() if plan and plan.fits_a_link else "",
        "book": system.read_options({}),
        "sheet_fields": reference(system.sheet_type),
        "gm_sheets": {name: reference(sheet) for name, sheet in _gm_sheets(system).items()},
        "option_fields": reference(system.options_type, options),
        "starters": {
            # A rulebook's sheet is short enough to give whole.
            name: describe(sheet, changed_only=not isinstance(system, RulebookSystem))
            for name, sheet in system.starters.items()
        },
        **(more or {}),
    }
    templates = [f"rulesets/rules/{system.key}.html", "rulesets/rules_page.html"]
    if isinstance(system, RulebookSystem):
        templates = ["rulesets/rulebook_page.html"]
        context["foes"] = {name: describe(sheet) for name, sheet in system.npcs.items()}
    return render(request, templates, context, status=400 if fault else 200)


def _gm_sheets(system: AnySystem) -> Mapping[str, type[Sheet]]:
    if system.foe_type is None or system.starts_by_challenge:
        return {}
    return GM_SHEETS.get(system.key) or {f"A {system.nouns.foe}'s sheet": system.foe_type}


def _file(system: RulebookSystem) -> HttpResponse:
    is_shipped = system.key in registry.offered_keys()
    stem = system.key if is_shipped else slugify(system.name, allow_unicode=True) or "rulebook"
    disposition = content_disposition_header(as_attachment=True, filename=f"{stem}.yaml")
    return HttpResponse(
        system.rulebook,
        content_type="application/yaml; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _options_asked_for(request: HttpRequest, system: AnySystem) -> Any:
    data = jsonfile.decode(request.GET.get("options", "{}").encode())
    jsonfile.check(data)
    return system.read_options(data)
