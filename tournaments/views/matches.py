"""One match: its games, and for the organiser, the form that settles it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from encounters.guards import stamps
from encounters.people import Person, User
from encounters.refusals import NotAllowed, Refused
from encounters.views.doors import reload_page
from tournaments.actions import rulings
from tournaments.display import Board
from tournaments.forms import RulingForm
from tournaments.models import How, Pairing, Phase

from .lookups import followed


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def match(request: HttpRequest, code: str, number: int) -> HttpResponse:
    tournament, user = followed(request, code), Person.of(request).user
    board, may_rule = Board(tournament, user), tournament.is_run_by(user)
    if request.method == "POST" and not may_rule:
        raise NotAllowed("Only the group's GMs can settle a match.")
    if (pairing := board.pairings.get(number)) is None:
        if "HX-Request" in request.headers:
            return reload_page()  # An open page's match has been taken back.
        if not any(each.number == number for each in board.matches) and request.method != "POST":
            raise Http404
        messages.warning(request, f"Match {number} waits for an earlier result.")
        return redirect(tournament)

    form = None
    if user and may_rule and pairing.how != How.BYE and tournament.phase != Phase.CALLED_OFF:
        form = RulingForm(request.POST or None, draw=board, pairing=pairing)
        stamps.guard(request, form, _facts(board, pairing))
        if form.is_valid():
            try:
                _rule(user, pairing, form)
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                return redirect(tournament)
    context = {
        "tournament": tournament,
        "board": board,
        "pairing": pairing,
        "title": board.title_of(pairing),
        "card": board.card(pairing.match),
        "games": pairing.games.exclude(table=None).prefetch_related("table__seats"),
        "form": form,
    }
    return render(request, "tournaments/match.html", context)


def _facts(board: Board, pairing: Pairing) -> stamps.Facts:
    games = [(game.pk, game.table and game.table.status) for game in board.games[pairing.pk]]
    return {
        "The match has been drawn again.": pairing.pk,
        "Its result has changed.": pairing.result,
        "A game has begun or ended.": games,
        "Its deadline has changed.": pairing.due_at,
    }


def _rule(user: User, pairing: Pairing, form: RulingForm) -> None:
    ruling, reason = form.cleaned_data["ruling"], form.cleaned_data["reason"]
    voids = form.cleaned_data.get("voids", False)
    if ruling == "time":
        rulings.give_more_time(user, pairing, reason)
    elif ruling == "replay":
        rulings.replay(user, pairing, reason, voids=voids)
    else:
        rulings.settle(user, pairing, form.results[ruling], reason, voids=voids)
