"""Signing up, checking in and withdrawing."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from encounters.guards.replies import with_way_on
from encounters.people import Person, account
from encounters.refusals import Refused
from tournaments.actions import entries
from tournaments.display import Board
from tournaments.forms import EntrantForm, EntryForm
from tournaments.models import Tournament

from .lookups import find, followed


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def enter(request: HttpRequest, code: str, key: str = "") -> HttpResponse:
    """A member needs no key. With one, entering also joins the group."""
    tournament, user = find(code), Person.of(request).user
    is_member = tournament.has_member(user)
    if user is None and (not key or request.method == "POST"):
        return redirect_to_login(request.path)
    if not (is_member or constant_time_compare(key, tournament.invite_key)):
        return _closed(request, tournament)
    if not tournament.is_open:
        if not (is_member or tournament.is_public):
            return _closed(request, tournament)
        messages.info(request, "Sign-up has closed.")
        return redirect(tournament)

    board = Board(tournament, user)
    form = user and EntryForm(request.POST or None, user=user, draw=board)
    if user and form and form.is_valid():
        try:
            entrant = entries.enter(user, tournament, form.cleaned_data["character"], key=key)
        except Refused as refusal:
            form.add_error(None, with_way_on(refusal))
        else:
            messages.success(request, f"{entrant} is entered.")
            return redirect(tournament)
    context = {"tournament": tournament, "board": board, "form": form, "is_member": is_member}
    return render(request, "tournaments/enter.html", context)


def _closed(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    shown = tournament if tournament.is_public else None
    return render(request, "tournaments/closed.html", {"tournament": shown}, status=404)


@require_POST
@login_required
def check_in(request: HttpRequest, code: str) -> HttpResponse:
    tournament, (entrant, _) = followed(request, code), _read(request)
    entries.check_in(account(request), tournament, entrant)
    return _back(request, tournament)


@require_POST
@login_required
def withdraw(request: HttpRequest, code: str) -> HttpResponse:
    tournament = followed(request, code)
    entries.withdraw(account(request), tournament, *_read(request))
    messages.success(request, "The entry is withdrawn.")
    return _back(request, tournament)


@require_POST
@login_required
def reinstate(request: HttpRequest, code: str) -> HttpResponse:
    tournament = followed(request, code)
    entries.reinstate(account(request), tournament, *_read(request))
    messages.success(request, "They are back in. To undo a walkover, have that match played again.")
    return _back(request, tournament)


def _read(request: HttpRequest) -> tuple[int, str]:
    form = EntrantForm(request.POST)
    if not form.is_valid():
        raise Refused(" ".join(f"The {name}: {errors[0]}" for name, errors in form.errors.items()))
    return form.cleaned_data["entrant"], form.cleaned_data["reason"]


def _back(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.POST.get("from") == "desk":
        return redirect("tournament-desk", tournament.code)
    return redirect(tournament)
