from django.http import HttpRequest

from encounters.actions import rolls
from encounters.forms.choices import read_nonce
from encounters.forms.errors import cleaned
from encounters.forms.posts import RollForm
from encounters.table.viewers import Viewer

from .table import table_action


@table_action
def roll(request: HttpRequest, viewer: Viewer) -> None:
    data = cleaned(RollForm(request.POST))
    wish = rolls.read(data["roll"], is_secret=data["in_secret"])
    rolls.roll(viewer, [wish], None, read_nonce(request.POST))


@table_action
def call(request: HttpRequest, viewer: Viewer) -> None:
    wish = rolls.read(cleaned(RollForm(request.POST))["roll"])
    ticked = request.POST.getlist("seats")
    seats = [seat.pk for seat in viewer.seats if str(seat.pk) in ticked]
    rolls.call(viewer, wish, seats, read_nonce(request.POST))


@table_action
def answer(request: HttpRequest, viewer: Viewer, seat: int, number: int) -> None:
    rolls.answer(viewer, seat, number, read_nonce(request.POST))


@table_action
def withdraw(request: HttpRequest, viewer: Viewer, number: int) -> None:
    rolls.withdraw(viewer, number)
