"""Seating characters, or the last party, from a lobby."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.actions import gm, parties
from encounters.display.parties import Recruits
from encounters.forms.errors import cleaned
from encounters.forms.parties import PartyForm
from encounters.table.viewers import Viewer

from .console import gm_action
from .table import table_action


@gm_action
def seat(request: HttpRequest, viewer: Viewer) -> None:
    form = PartyForm(viewer, request.POST)
    cleaned(form)
    parties.seat_party(viewer, form.party)


@require_safe
@never_cache
def find(request: HttpRequest, code: str) -> HttpResponse:
    """For a guild with more characters than its lobby lists."""
    viewer = Viewer.of(request, code)
    gm.require_party_gm(viewer)
    if not viewer.encounter.is_open:
        return redirect("table", code)
    recruits = Recruits(viewer, request.GET.get("name", ""))
    context = {"viewer": viewer, "encounter": viewer.encounter, "recruits": recruits}
    return render(request, "encounters/lobby/find.html", context)


@table_action
def take_over(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    parties.take_over(viewer, seat)
