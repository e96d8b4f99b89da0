from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from encounters.actions import challenges, standing
from encounters.forms.challenges import SeatForm, TermsForm
from encounters.forms.choices import read_nonce
from encounters.forms.table_rules import REDRAW, TableRulesForm
from encounters.forms.takers import TakersForm
from encounters.guards.replies import with_way_on
from encounters.models import Encounter, Visibility
from encounters.people import Person, account
from encounters.refusals import Refused
from encounters.table.melees import seats_under
from encounters.table.terms import Matchup
from encounters.table.vetting import is_shut_to_outsiders
from encounters.table.viewers import Viewer

from . import doors
from .lobby import admit, count_join
from .lookups import options_asked_for
from .systems import note_invitation, offered, system_for


@require_safe
def choose_system(request: HttpRequest) -> HttpResponse:
    duels = [system for system in offered(request) if system.starts_by_challenge]
    context = {"systems": duels, "link_query": "?is_listed=on" * ("is_listed" in request.GET)}
    return render(request, "encounters/challenges/systems.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def issue(request: HttpRequest, ruleset: str) -> HttpResponse:
    """The query can fill the form in: any of its fields by name, and `options` as JSON."""
    system, user, data = system_for(request, ruleset), account(request), request.POST or None
    if not system.starts_by_challenge:
        raise Http404
    seat = SeatForm(data, user=user, system=system, initial=_asked_for(request, "character"))
    members = {"visibility": Visibility.GROUP.value} if "group" in request.GET else {}
    terms = TermsForm(data, user=user, system=system, initial=members | request.GET.dict())
    can_stand = 2 in seats_under(system)
    takers = TakersForm(data, can_stand=can_stand, initial=request.GET.dict())
    linked, picked = options_asked_for(request, system), request.GET.get("house_rules", "")
    drawn = terms.preset(system, linked, as_drawn=True)
    rules = TableRulesForm(data, user, system, picked=picked, preset=drawn)
    is_settled = rules.settle(terms.preset(system, linked, as_drawn=False))
    if REDRAW in request.POST:
        return render(request, "encounters/house_rules/table_rules.html", {"form": rules.redrawn()})
    if seat.is_valid() & terms.is_valid() & takers.is_valid() & is_settled:
        try:
            encounter = challenges.issue(
                Person.of(request),
                takers.fill(terms.encounter(system, rules.value, rules.edition)),
                seat.cleaned_data["character"],
                accepts_death=seat.consents,
            )
        except Refused as refusal:
            seat.add_error(None, with_way_on(refusal))
        else:
            return redirect(encounter)
    context = {"system": system, "seat": seat, "terms": terms, "takers": takers, "rules": rules}
    return render(request, "encounters/challenges/issue.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    viewer = _invitee(request, key)
    encounter, user = viewer.encounter, viewer.person.user
    if encounter.invited_id and user is None:
        return redirect_to_login(request.path)
    is_taken = not encounter.is_open or len(viewer.seats) >= encounter.most_seats
    if viewer.own_seats or (is_taken and viewer.may_watch):
        return redirect(encounter)
    if viewer.was_turned_away:
        return doors.removed(request, encounter)
    if is_taken:
        return render(request, "encounters/challenges/gone.html", status=410)
    if theirs := doors.request_at(encounter, viewer.person) or _taken_already(viewer):
        return redirect(theirs)

    note_invitation(request, encounter.ruleset)
    challenger, data = viewer.seats[0], request.POST or None
    context: dict[str, Any] = {
        "encounter": encounter,
        "challenger": challenger,
        "seats": viewer.seats,
    }
    form = SeatForm(data, user=user, system=encounter.system, with_npcs=viewer.is_gm)
    form.start_unlike(*(seat.name for seat in viewer.seats))
    form.start_fit_for(encounter)
    fighters = [
        (key, character, Matchup.against(challenger, character))
        for key, character in form.characters.items()
    ]
    is_lethal = any(matchup.is_lethal for _, _, matchup in fighters)
    context["is_shut"] = is_shut = not viewer.is_in_group and is_shut_to_outsiders(encounter)
    if (is_shut and not viewer.is_gm) or (
        user is None and (encounter.needs_account or not fighters)
    ):
        return render(request, "encounters/challenges/invitation.html", context)

    viewer = Viewer(encounter, admit(request))
    if form.is_valid():
        try:
            count_join(request)
            taken = challenges.accept(
                viewer,
                form.fighter,
                accepts_death=form.consents,
                nonce=read_nonce(request.POST),
                team=request.POST.get("team", ""),
            )
        except Refused as refusal:
            form.add_error(None, with_way_on(refusal))
        else:
            return redirect(taken)
    context |= {"form": form, "fighters": fighters, "is_lethal": is_lethal}
    return render(request, "encounters/challenges/invitation.html", context)


def _taken_already(viewer: Viewer) -> Encounter | None:
    encounter = viewer.encounter
    return standing.table_of(encounter, viewer.person) if encounter.is_standing else None


@require_POST
@login_required
def decline(request: HttpRequest, key: str) -> HttpResponse:
    challenges.decline(_invitee(request, key))
    messages.info(request, "You declined the challenge.")
    return redirect("home")


def _invitee(request: HttpRequest, key: str) -> Viewer:
    viewer = Viewer(get_object_or_404(Encounter, invite_key=key), Person.of(request))
    invited, user = viewer.encounter.invited_id, viewer.person.user
    is_for_another = user and invited and invited != user.pk and not viewer.own_seats
    if is_for_another or not viewer.encounter.system.starts_by_challenge:
        raise Http404
    return viewer


def _asked_for(request: HttpRequest, name: str) -> dict[str, Any]:
    return {name: request.GET[name]} if name in request.GET else {}
