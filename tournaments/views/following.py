"""The bracket, its updates and its exports, and a group's list."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.template import RequestContext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.exports.markup import BBCODE, MARKDOWN
from encounters.people import Person
from encounters.templatetags.tabletop import absolute
from encounters.views.doors import reload_page
from encounters.views.lookups import membership_or_404
from tournaments import exports, paging
from tournaments.display import Board
from tournaments.models import Tournament

from .lookups import followed

NOTES_SHOWN = 10
STANDINGS_SHOWN = 32
ROWS_A_PAGE = 25


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "tournaments/page.html", _context(request, followed(request, code)))


@require_safe
@never_cache
def live(request: HttpRequest, code: str) -> HttpResponse:
    """A page without its stream asks every few seconds, and mostly gets the empty answer."""
    try:
        tournament = followed(request, code)
    except Http404:
        return reload_page()
    if request.GET.get("seen") == str(tournament.revision):
        return HttpResponse(status=204)
    return render(request, "tournaments/board.html", _context(request, tournament))


def _context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    user = Person.of(request).user
    board = Board(tournament, user)
    log = tournament.log.select_related("by")
    shows_all = "log" in request.GET
    context = {
        "tournament": tournament,
        "board": board,
        "log": log if shows_all else log[:NOTES_SHOWN],
        "has_more_log": not shows_all and log[NOTES_SHOWN:].exists(),
        "is_member": tournament.has_member(user),
        "is_organiser": tournament.is_run_by(user),
    }
    if tournament.has_begun:
        part, tabs = paging.open_at(board, request.GET.get("page"))
        context |= {"part": part, "tabs": tabs, "stages": board.stages(part.rounds)}
        context["standings"] = [
            (standing, entrant)
            for row, (standing, entrant) in enumerate(board.standings)
            if row < STANDINGS_SHOWN or entrant == board.own or "standings" in request.GET
        ]
    return context


@require_safe
@never_cache
def export(request: HttpRequest, code: str) -> HttpResponse:
    board = Board(followed(request, code))
    site = absolute(RequestContext(request), "/").removesuffix("/")
    texts = {markup.name: exports.write(board, markup, site) for markup in (BBCODE, MARKDOWN)}
    context = {"tournament": board.tournament, "texts": texts}
    return render(request, "tournaments/export.html", context)


@require_safe
@login_required
def index(request: HttpRequest, code: str) -> HttpResponse:
    own = membership_or_404(request, code)
    listed = own.group.tournaments.listed(own.user)
    rows = Paginator(listed, ROWS_A_PAGE).get_page(request.GET.get("page"))
    context = {"group": own.group, "own": own, "tournaments": rows}
    return render(request, "tournaments/index.html", context)
