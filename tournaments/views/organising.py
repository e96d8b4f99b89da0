"""Announcing a tournament, changing its terms, and the organiser's desk."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from encounters.forms.table_rules import REDRAW, Preset, TableRulesForm
from encounters.guards import stamps
from encounters.people import account
from encounters.refusals import Refused
from encounters.views.lookups import membership_or_404
from encounters.views.matches import system_for_two
from tournaments.actions import organising
from tournaments.display import Board
from tournaments.forms import ReasonForm, StartForm, TournamentForm
from tournaments.models import Tournament

from .lookups import run

RULES_ALONE = "encounters/house_rules/table_rules.html"


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def announce(request: HttpRequest, code: str, ruleset: str) -> HttpResponse:
    group = membership_or_404(request, code, as_gm=True).group
    user, data = account(request), request.POST or None
    system, preset = system_for_two(group, ruleset), Preset.of_group(group, ruleset)
    tournament = Tournament(group=group, ruleset=system.key)
    form = TournamentForm(data, instance=tournament)
    rules = TableRulesForm(data, user, system, preset=preset)
    is_settled = rules.settle(preset)
    if REDRAW in request.POST:
        return render(request, RULES_ALONE, {"form": rules.redrawn()})
    if form.is_valid() and is_settled:
        tournament.options, tournament.house_rules = rules.value, rules.edition
        try:
            return redirect(organising.announce(user, tournament))
        except Refused as refusal:
            form.add_error(None, str(refusal))
    context = {"tournament": tournament, "form": form, "rules": rules}
    return render(request, "tournaments/edit.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
def edit(request: HttpRequest, code: str) -> HttpResponse:
    tournament, user, data = run(request, code), account(request), request.POST or None
    form, rules = TournamentForm(data, instance=tournament), None
    names = [*TournamentForm.Meta.fields, "options", "phase"]
    stamps.guard(request, form, stamps.facts_of(tournament, *names))
    changes, is_settled = {}, True
    if tournament.is_open:
        preset = Preset(tournament.options, tournament.house_rules)
        rules = TableRulesForm(data, user, tournament.system, preset=preset, is_new=False)
        if is_settled := rules.settle(preset):
            changes = {"options": rules.value, "house_rules": rules.edition}
        if REDRAW in request.POST:
            return render(request, RULES_ALONE, {"form": rules.redrawn()})
    if form.is_valid() and is_settled:
        try:
            with stamps.holding(request, tournament, *names):
                organising.revise(user, tournament, **form.cleaned_data, **changes)
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(tournament)
    context = {"tournament": tournament, "form": form, "rules": rules}
    return render(request, "tournaments/edit.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@login_required
@never_cache
def desk(request: HttpRequest, code: str) -> HttpResponse:
    """Its own form starts the tournament."""
    tournament = run(request, code)
    board = Board(tournament)
    left_out = organising.left_out(board) if tournament.is_open else {}
    form = StartForm(request.POST or None, entrants=board.entrants)
    if form.is_valid():
        try:
            organising.start(
                account(request), tournament, form.cleaned_data["seeding"], form.by_hand
            )
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return redirect(tournament)
    context = {
        "tournament": tournament,
        "board": board,
        "form": form,
        "left_out": left_out.values(),
        "open_matches": board.open_matches(),
        "calling_off": ReasonForm(auto_id="call-off-%s"),
    }
    return render(request, "tournaments/desk.html", context)


@require_POST
@login_required
def open_check_in(request: HttpRequest, code: str) -> HttpResponse:
    organising.open_check_in(account(request), run(request, code))
    return redirect("tournament", code)


@require_POST
@login_required
def call_off(request: HttpRequest, code: str) -> HttpResponse:
    tournament, form = run(request, code), ReasonForm(request.POST)
    if not form.is_valid():
        raise Refused(f"The reason: {form.errors['reason'][0]}")
    organising.call_off(account(request), tournament, form.cleaned_data["reason"])
    return redirect(tournament)
