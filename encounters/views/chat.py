"""A round, and how the party stands, as lines for a game's chat."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.exports import chat
from encounters.table.viewers import Viewer

from .log import read_number

A_YEAR = 365 * 24 * 60 * 60


@require_safe
@never_cache
def copy(request: HttpRequest, code: str) -> HttpResponse:
    viewer = Viewer.of(request, code)
    if not viewer.encounter.prompt:
        raise Http404
    asked = (request.GET.get("game"), request.COOKIES.get("game"), *chat.GAMES)
    game = next(key for key in asked if key in chat.GAMES)
    latest = chat.latest_round(viewer)
    number, most = min(read_number(request.GET.get("round")) or latest, latest), chat.GAMES[game][1]
    context = {
        "viewer": viewer,
        "encounter": viewer.encounter,
        "games": chat.GAMES,
        "game": game,
        "number": number,
        "latest": latest,
        "round_lines": chat.round_lines(viewer, number, most),
        "state_lines": chat.state_lines(viewer, most),
    }
    name = "chat" if "HX-Request" in request.headers else "chat_page"
    response = render(request, f"encounters/console/{name}.html", context)
    if "game" in request.GET:
        response.set_cookie("game", game, max_age=A_YEAR, samesite="Lax")
    return response
