"""What a GM, or a duel's referee, posts from a table's page."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.actions import gm, handovers
from encounters.display.panel import Panel
from encounters.display.powers import for_seat
from encounters.forms.choices import read_choice, read_nonce, read_prompt
from encounters.forms.console import (
    ConsoleForm,
    HandoverForm,
    PowerForm,
    RemovalForm,
    UndoForm,
    read_seen,
)
from encounters.forms.reinforcements import MonsterForm
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.viewers import Viewer
from rulesets.lab.bots import LEVELS

from .table import table_action


def gm_action(
    view: Callable[Concatenate[HttpRequest, Viewer, ...], HttpResponse | None],
) -> Callable[..., HttpResponse]:
    """Turns others away before a form can tell them anything. The action checks again."""

    @wraps(view)
    def act(request: HttpRequest, viewer: Viewer, **kwargs: Any) -> HttpResponse | None:
        if not viewer.is_gm:
            raise NotAllowed("Only this table's GM can do that.")
        return view(request, viewer, **kwargs)

    return table_action(act)


@gm_action
def use_power(request: HttpRequest, viewer: Viewer, power: str) -> HttpResponse | None:
    kind = gm.powers(viewer.encounter.system).get(power)
    if kind is None:
        raise Http404
    form = PowerForm(viewer, kind, request.POST)
    try:
        command, reason = form.command, form.cleaned_data.get("reason", "")
        gm.use_power(viewer, read_seen(request), command, reason, read_nonce(request.POST))
    except Refused as refusal:
        return _ask_again(request, viewer, form, refusal)
    return None


@gm_action
def add_monster(request: HttpRequest, viewer: Viewer) -> HttpResponse | None:
    form = MonsterForm(viewer, request.POST)
    try:
        (name, sheet), reason = form.newcomer, form.cleaned_data["reason"]
        gm.add_monster(viewer, read_seen(request), name, sheet, reason, read_nonce(request.POST))
    except Refused as refusal:
        return _ask_again(request, viewer, form, refusal)
    return None


@gm_action
def hand_over(request: HttpRequest, viewer: Viewer) -> HttpResponse | None:
    form = HandoverForm(viewer, request.POST)
    try:
        data = form.require_valid()
        match data["to"]:
            case "gm":
                handovers.give_to_gm(viewer, data["seat"])
            case "bot":
                handovers.give_to_bot(viewer, data["seat"])
            case level if level in LEVELS:
                handovers.give_to_bot(viewer, data["seat"], level)
            case "back":
                handovers.give_back(viewer, data["seat"])
            case "account":
                handovers.give_to_account(viewer, data["seat"], data["account"])
            case neighbour:
                handovers.give_to_neighbour(viewer, data["seat"], int(neighbour))
    except Refused as refusal:
        return _ask_again(request, viewer, form, refusal)
    return None


@gm_action
def remove_hunter(request: HttpRequest, viewer: Viewer) -> HttpResponse | None:
    form = RemovalForm(viewer, request.POST)
    try:
        data = form.require_valid()
        handovers.remove(viewer, data["seat"], data["reason"], read_nonce(request.POST))
    except Refused as refusal:
        return _ask_again(request, viewer, form, refusal)
    return None


def _ask_again(
    request: HttpRequest, viewer: Viewer, form: ConsoleForm, refusal: Refused
) -> HttpResponse:
    """A live page still holds what was typed. A plain one is given it back."""
    if "HX-Request" in request.headers:
        raise refusal
    context = {"viewer": viewer, "encounter": viewer.encounter, "form": form, "why": str(refusal)}
    return render(request, "encounters/console/again.html", context, status=refusal.status)


@gm_action
def undo(request: HttpRequest, viewer: Viewer) -> None:
    gm.undo(viewer, read_prompt(request.POST), UndoForm(request.POST).require_valid()["reason"])


@gm_action
def typed_rolls(request: HttpRequest, viewer: Viewer) -> None:
    gm.switch_typed_rolls(viewer, on="on" in request.POST, nonce=read_nonce(request.POST))


@gm_action
def admit(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    data = request.POST
    gm.admit(viewer, seat, scale_monsters="scale_monsters" in data, nonce=read_nonce(data))


@gm_action
def turn_away(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    gm.turn_away(viewer, seat)


@gm_action
def skip(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    gm.skip(viewer, seat, read_prompt(request.POST), read_nonce(request.POST))


@gm_action
def answer_for_the_rest(request: HttpRequest, viewer: Viewer) -> None:
    gm.answer_for_the_rest(viewer, read_prompt(request.POST), read_nonce(request.POST))


@gm_action
def act_for(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    data = request.POST
    gm.act_for(viewer, seat, read_prompt(data), read_choice(data), read_nonce(data))


@require_safe
@never_cache
def question(request: HttpRequest, code: str, seat: int) -> HttpResponse:
    """A player's question, for the GM to answer."""
    viewer = Viewer.of(request, code)
    gm.require_party_gm(viewer)
    asked = next((s for s in viewer.seats if s.pk == seat and s.name in viewer.asked), None)
    if asked is None:
        raise Stale("That seat has nothing to answer now.")
    gm.require_unsealed(viewer, asked)
    context = {"viewer": viewer, "encounter": viewer.encounter, "move": Panel(viewer).move(asked)}
    name = "question" if "HX-Request" in request.headers else "question_page"
    return render(request, f"encounters/console/{name}.html", context)


@require_safe
@never_cache
def seat_powers(request: HttpRequest, code: str, seat: int) -> HttpResponse:
    """What opens on a seat's card."""
    viewer = Viewer.of(request, code)
    gm.require_party_gm(viewer)
    cards = {card.seat: card for card in viewer.cards} if viewer.encounter.is_running else {}
    whose = next((s for s in viewer.seats if s.pk == seat and s.name in cards), None)
    if whose is None:
        raise Stale("That seat isn't in a fight that is going on.")
    powers = for_seat(viewer, whose, cards[whose.name])
    context = {"viewer": viewer, "encounter": viewer.encounter, "seat": whose, "powers": powers}
    name = "seat" if "HX-Request" in request.headers else "seat_page"
    return render(request, f"encounters/console/{name}.html", context)
