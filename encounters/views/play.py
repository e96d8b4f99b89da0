"""What a player posts from a table's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from encounters.actions import challenges, faults, play
from encounters.forms.choices import read_choice, read_nonce, read_prompt
from encounters.table.viewers import Viewer

from .table import table_action, table_move


@table_move
def choose(request: HttpRequest, viewer: Viewer, seat: int) -> Viewer:
    data = request.POST
    return play.choose(viewer, seat, read_prompt(data), read_choice(data), read_nonce(data))


@table_action
def give_orders(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    play.give_orders(viewer, seat, read_choice(request.POST))


@table_action
def yield_fight(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    play.yield_fight(viewer, seat)


@table_action
def offer_draw(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    play.offer_draw(viewer, seat)


@table_action
def refuse_draw(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    play.refuse_draw(viewer, seat)


@table_action
def confirm(request: HttpRequest, viewer: Viewer, seat: int) -> None:
    consents = "accepts_death" in request.POST
    challenges.confirm(viewer, seat, accepts_death=consents, nonce=read_nonce(request.POST))


@table_action
def call_off(request: HttpRequest, viewer: Viewer) -> None:
    challenges.call_off(viewer)


@table_action
def rematch(request: HttpRequest, viewer: Viewer, seat: int) -> HttpResponse:
    return redirect(challenges.rematch(viewer, seat, nonce=read_nonce(request.POST)))


@table_action
def undo_fault(request: HttpRequest, viewer: Viewer) -> None:
    faults.undo(viewer)


@table_action
def end_at_fault(request: HttpRequest, viewer: Viewer) -> None:
    faults.end(viewer)
