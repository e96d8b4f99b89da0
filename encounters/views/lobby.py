"""Joining a GM's table by its link, and what is posted from its lobby."""

from datetime import timedelta

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from encounters.actions import claims, hunts, lobby
from encounters.forms.bots import LevelForm
from encounters.forms.choices import read_nonce
from encounters.forms.errors import cleaned
from encounters.forms.joining import AddStarterForm, SheetJoinForm
from encounters.forms.lobby import AccountForm, AddHunterForm, GuestForm, MonsterHpForm
from encounters.guards import stamps
from encounters.models import Encounter
from encounters.models.hunts import HUNT
from encounters.people import Person, User
from encounters.refusals import Refused
from encounters.table.viewers import Viewer
from encounters.throttle import client_address, payer, throttle

from . import doors
from .table import table_action

# Five full tables may share one address.
JOINS_AN_HOUR = 200
NEW_GUESTS_AN_HOUR = 600


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def join(request: HttpRequest, key: str) -> HttpResponse:
    encounter = Encounter.objects.filter(invite_key=key).first()
    if encounter is None or encounter.system.starts_by_challenge:
        return render(request, "encounters/lobby/gone.html", status=404)
    viewer = Viewer(encounter, admit(request))
    user, is_over = viewer.person.user, not (encounter.is_open or encounter.is_running)
    if any(s.belongs_to(viewer.person) for s in viewer.seats) or (is_over and viewer.may_watch):
        return redirect(encounter)
    if is_over:
        return render(request, "encounters/lobby/gone.html", status=410)
    if taker := doors.request_at(encounter, viewer.person):
        return redirect(taker)
    if encounter.needs_account and user is None:
        return redirect_to_login(request.path)

    form, status = _join_form(encounter, user, request.POST or None), 200
    stamps.guard(request, form, stamps.facts_of(encounter, *set(hunts.TERMS) - {"title", "group"}))
    if form.is_valid():
        try:
            count_join(request)
            taker = lobby.join(viewer, key, *form.hunter())
        except Refused as refusal:
            form.add_error(None, str(refusal))
            status = refusal.status
        else:
            return redirect(taker or encounter)
    context = {"encounter": encounter, "viewer": viewer, "form": form}
    return render(request, "encounters/lobby/join.html", context, status=status)


def _join_form(
    encounter: Encounter, user: User | None, data: QueryDict | None
) -> GuestForm | SheetJoinForm:
    system = encounter.system
    if system.key != HUNT:
        return SheetJoinForm(data, user=user, system=system)
    options = system.read_options(encounter.options)
    if user:
        return AccountForm(data, user=user, system=system, options=options)
    return GuestForm(data, options=options)


def admit(request: HttpRequest) -> Person:
    """A stranger is a guest before the form is posted, so that a double click takes one seat."""
    if not Person.of(request).keys:
        key = f"guest:{client_address(request)}"
        throttle(key, limit=NEW_GUESTS_AN_HOUR, per=timedelta(hours=1), what="new guests")
    return Person.admit(request)


def count_join(request: HttpRequest) -> None:
    who = payer(Person.of(request), client_address(request))
    throttle(f"join:{who}", limit=JOINS_AN_HOUR, per=timedelta(hours=1), what="joins")


@table_action
def add_hunter(request: HttpRequest, viewer: Viewer) -> None:
    system = viewer.encounter.system
    if system.starts_by_challenge:
        return lobby.add_hunter(viewer, "", {}, is_bot=False)  # which refuses, as befits the viewer
    seated = {s.name: system.read_sheet(s.sheet) for s in viewer.seats if s.sheet is not None}
    is_bot, bot = "bot" in request.POST, cleaned(LevelForm(request.POST))["level"]
    if system.key != HUNT:
        starter = AddStarterForm(request.POST, system=system, seated=seated)
        cleaned(starter)
        return lobby.add_hunter(viewer, *starter.hunter(), is_bot=is_bot, bot=bot)
    options = system.read_options(viewer.encounter.options)
    form = AddHunterForm(request.POST, sheets=seated.values(), options=options)
    sheet = cleaned(form)["role"]
    return lobby.add_hunter(viewer, form.name_in(system), sheet, is_bot=is_bot, bot=bot)


@table_action
def remove(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    lobby.remove(viewer, seat)


@table_action
def leave(request: HttpRequest, viewer: Viewer, seat: int) -> HttpResponse:
    """The table may be closed to them from now on."""
    lobby.remove(viewer, seat)
    return redirect("home")


@table_action
def revoke_link(request: HttpRequest, viewer: Viewer) -> None:
    lobby.revoke_link(viewer)


@table_action
def set_monster_hp(request: HttpRequest, viewer: Viewer) -> None:
    data = cleaned(MonsterHpForm(request.POST))
    lobby.set_monster_hp(viewer, data["seat"], data["hp"])


@table_action
def start(request: HttpRequest, viewer: Viewer) -> None:
    lobby.start(viewer, nonce=read_nonce(request.POST))


@table_action
def call_off(request: HttpRequest, viewer: Viewer) -> None:
    lobby.call_off(viewer)


@table_action
def claim(request: HttpRequest, viewer: Viewer) -> None:
    claims.claim(viewer)
