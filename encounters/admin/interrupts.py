"""The page for one more interrupt, in a fight that has begun."""

from typing import Any

from django.contrib import messages
from django.forms import modelform_factory
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from encounters.actions import interrupts
from encounters.models import Hunt, PreparedInterrupt
from encounters.people import account
from encounters.refusals import Refused
from encounters.table.viewers import Viewer

from .lineup import InterruptForm, Lineup
from .site import panel


def prepare_interrupt(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    hunt, status = viewer.encounter, 200
    assert isinstance(hunt, Hunt)
    if hunt.is_open:
        return redirect("gm:encounters_hunt_change", hunt.pk)
    lineup = Lineup(account(request), [], [], hunt=hunt)
    row_form: Any = modelform_factory(PreparedInterrupt, InterruptForm)
    form = row_form(request.POST or None, lineup=lineup)
    if form.is_valid():
        try:
            interrupts.prepare(viewer, form.instance)
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            messages.success(request, "It is prepared, and listed in your private notes.")
            return redirect(hunt)
    context = panel.each_context(request) | {"hunt": hunt, "form": form}
    return render(request, "gm/hunts/interrupt.html", context, status=status)
