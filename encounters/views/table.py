"""A table's page, the updates that keep it live, and the reply to anything done there."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters.display import updates
from encounters.guards import stamps
from encounters.guards.replies import is_strangers_form, show_refusal, with_way_on
from encounters.live import stream_url
from encounters.messaging.inbox import note_look
from encounters.refusals import Refused, SignedOut
from encounters.table import subjects
from encounters.table.viewers import Viewer

from . import doors

ActionView = Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponse | Viewer | None]


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        viewer = Viewer.of(request, code)
    except Http404:
        return doors.shut_out(request, code)
    note_look(request, viewer)
    context = updates.context(viewer) | {"stream_url": stream_url(viewer.encounter.channel)}
    return render(request, "encounters/table/page.html", context)


@require_safe
@never_cache
def live(request: HttpRequest, code: str) -> HttpResponse:
    try:
        viewer = Viewer.of(request, code, shares=True)
    except Http404:
        return doors.reload_page()
    note_look(request, viewer)
    return update(request, viewer)


def update(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """Whatever has changed since what the page says it has seen."""
    seen = updates.Seen.by(request)
    if seen.revision == viewer.encounter.revision:
        return HttpResponse(status=204)
    if viewer.snapshot.is_overtaken:
        viewer = Viewer.of(request, viewer.code, shares=True)
    html, seen = updates.draw(request, viewer, seen)
    return HttpResponse(html, headers={"Tabletop-Revision": seen.revision})


def table_action(view: ActionView, *, is_move: bool = False) -> Callable[..., HttpResponse]:
    """For a view that does one thing at a table. Unless it has a reply, the table is the reply.

    The view can return the viewer as its action left them, which saves reading the table again.
    """

    @require_POST
    @wraps(view)
    def act(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        remembered = Viewer.as_last_seated(request, code) if is_move else None
        viewer = remembered or Viewer.of(request, code, shares=True)
        is_htmx = "HX-Request" in request.headers
        viewer.drawn_for = _drawn_for(request, viewer)
        try:
            outcome = view(request, viewer, **kwargs)
        except Refused as refusal:
            if remembered:
                Viewer.of(request, code)  # Whoever may no longer watch isn't told why.
            if is_htmx:
                return _restamped(request, code, show_refusal(request, refusal))
            if is_strangers_form(request):
                raise SignedOut("Sign in first.") from None
            messages.error(request, with_way_on(refusal))
            outcome = None
        if isinstance(outcome, HttpResponse):
            return outcome
        if not is_htmx:
            return redirect("table", code)
        if outcome and "Tabletop-Following" in request.headers:  # Its stream brings the table.
            revision = {"Tabletop-Revision": outcome.encounter.revision}
            return HttpResponse(status=204, headers=revision)
        return _restamped(request, code, update(request, outcome or Viewer.of(request, code)))

    return act


def table_move(view: ActionView) -> Callable[..., HttpResponse]:
    """For one that looks at nothing until its action has the lock, so needs no read before that."""
    return table_action(view, is_move=True)


def _drawn_for(request: HttpRequest, viewer: Viewer) -> str:
    """A live page shows the last move even when it hasn't drawn this form again."""
    sent = request.POST.get(stamps.FIELD, "")
    revision, _, _ = request.headers.get("Tabletop-Seen", "").partition(" ")
    is_current = revision == str(viewer.encounter.revision)
    if is_current and subjects.subject_of(sent) == subjects.LAST_MOVE:
        return subjects.stamp(viewer, subjects.LAST_MOVE)
    return sent


def _restamped(request: HttpRequest, code: str, response: HttpResponse) -> HttpResponse:
    """For a form that keeps its typing through updates, so that it can be sent again."""
    if subject := subjects.subject_of(request.POST.get(stamps.FIELD, "")):
        viewer = Viewer.of(request, code)
        if viewer.is_at_table:
            response["Tabletop-Drawn-For"] = subjects.stamp(viewer, subject)
    return response
