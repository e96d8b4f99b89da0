"""Where somebody goes who asks for a table that they may not watch."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from encounters.models import Encounter, Taker
from encounters.models.takers import Reply
from encounters.people import Person


def request_at(encounter: Encounter, person: Person) -> Taker | None:
    """Theirs, if it keeps them from asking this table's host again."""
    if not (encounter.approves_takers and encounter.is_open):
        return None
    theirs = encounter.takers.of(person)
    return theirs.filter(reply__in=[Reply.WAITING, Reply.TURNED_DOWN]).first()


def shut_out(request: HttpRequest, code: str) -> HttpResponse:
    """To anybody with no business there, it is just like a table that doesn't exist."""
    encounter = get_object_or_404(Encounter.objects.defer("fight"), code=code)
    person = Person.of(request)
    if set(person.keys) & set(encounter.turned_away):
        return removed(request, encounter)
    # A challenger often sends what is in their address bar, rather than the invitation. A hunt's
    # address is no way in, or its GM could never revoke the link.
    is_for_anyone = encounter.is_open and not (encounter.invited_id or encounter.widest)
    is_for_them = person.user_id is not None and encounter.invited_id == person.user_id
    if encounter.system.starts_by_challenge and (is_for_anyone or is_for_them):
        return redirect(encounter.get_invite_url())
    raise Http404


def removed(request: HttpRequest, encounter: Encounter) -> HttpResponse:
    context = {"is_melee": encounter.is_melee}
    return render(request, "encounters/lobby/removed.html", context, status=404)


def reload_page() -> HttpResponse:
    """For a page that has lost what it follows. Loaded afresh, it says why and stops asking."""
    return HttpResponse(status=404, headers={"HX-Refresh": "true"})
