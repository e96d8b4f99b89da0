"""The board of open tables, and what passes between a host and those who ask for a seat."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from encounters.actions import listing, takers
from encounters.forms.choices import read_nonce
from encounters.forms.errors import cleaned
from encounters.forms.takers import TakersForm
from encounters.models import Taker
from encounters.models.takers import Reply
from encounters.people import Person
from encounters.refusals import Refused
from encounters.table import board
from encounters.table.viewers import Viewer

from .table import table_action


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    person, query = Person.of(request), request.GET
    context = {
        "in_groups": board.in_groups(person, page=query.get("in-groups")),
        "for_everyone": board.for_everyone(person, page=query.get("for-everyone")),
        "own": board.own(person, page=query.get("own")),
    }
    return render(request, "encounters/board/page.html", context)


@table_action
def choose(request: HttpRequest, viewer: Viewer) -> None:
    listing.choose(viewer, **cleaned(TakersForm.at(viewer.encounter, request.POST)))


@table_action
def approve(request: HttpRequest, viewer: Viewer, pk: int) -> None:
    takers.approve(viewer, pk, nonce=read_nonce(request.POST))


@table_action
def turn_down(request: HttpRequest, viewer: Viewer, pk: int) -> None:
    takers.turn_down(viewer, pk)


@require_safe
@never_cache
def taker(request: HttpRequest, pk: int) -> HttpResponse:
    """Where a taker waits. The page asks again every few seconds, and loads afresh on an answer."""
    own = _own(request, pk)
    if "HX-Request" in request.headers:
        is_answered = own.reply != Reply.WAITING
        return HttpResponse(status=204, headers={"HX-Refresh": "true"} if is_answered else {})
    if own.seated_at:
        return redirect(own.seated_at)
    return render(request, "encounters/board/taker.html", {"taker": own})


@require_POST
def withdraw(request: HttpRequest, pk: int) -> HttpResponse:
    own = _own(request, pk)
    try:
        takers.withdraw(Person.of(request), own)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect(own)
    messages.info(request, "You have taken your request back.")
    return redirect("board")


def _own(request: HttpRequest, pk: int) -> Taker:
    return get_object_or_404(Taker.objects.of(Person.of(request)), pk=pk)
