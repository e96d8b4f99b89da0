"""Stepping through a solved duel. The line of play is in the address, so nothing is stored."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from msgspec import structs

from encounters.display.faces import face_of
from encounters.lab.charts import SEAT_COLOURS
from encounters.refusals import Refused
from encounters.throttle import client_address, throttle
from rulesets import registry
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Roll, Setup
from rulesets.engine.text import captions
from rulesets.lab.solver import shelf
from rulesets.lab.solver.worth import Move
from rulesets.lab.stepping import Standing, Step, read_line, written

POSITIONS_A_MINUTE = 120  # from one address
MOST_LINES = 20  # of the log


class Side(NamedTuple):
    seat: str
    colour: str
    score: float | None
    moves: list[Move]  # none unless it has a choice
    field: str

    @property
    def likeliest(self) -> Move:
        return max(self.moves, key=lambda move: move.share)


def position_page(request: HttpRequest, setup: Setup, context: Mapping[str, Any]) -> HttpResponse:
    """The caller has checked who asks, and gives a `title` and the address to go `back` to."""
    address = client_address(request)
    throttle(
        f"positions:{address}", limit=POSITIONS_A_MINUTE, per=timedelta(minutes=1), what="positions"
    )
    system = registry.system_of(setup)
    if not (playbook := shelf.find(system, setup)):
        return render(request, "encounters/lab/position.html", context)
    query = request.GET
    try:
        line = read_line(query.get("line", ""))
        if "play" in query:
            line += read_line(f"{query.get('first', 0)}.{query.get('second', 0)}.0")
            return redirect(f"{request.path}?line={written(line)}")
        standing = Standing(system, setup, playbook, line)
    except Illegal as error:
        raise Refused(str(error)) from None
    progress, last = standing.progress, line[-1]
    colours = dict(zip(standing.seats, SEAT_COLOURS, strict=True))
    shown = {
        "system": system,
        "standing": standing,
        "sides": [
            Side(seat, colours[seat], standing.score(seat), standing.moves(seat), field)
            for seat, field in zip(standing.seats, Step._fields, strict=False)
        ],
        "faces": [
            structs.replace(face_of(card, None, system), colour=colours[card.seat])
            for card in progress.cards
        ],
        "told": captions(system, standing.lines)[-MOST_LINES:],
        "line": written(line),
        "earlier": written(line[:-1]),
    }
    if any(isinstance(each, Roll) for each in standing.lines):
        shown["rolled_again"] = written([*line[:-1], last._replace(throw=last.throw + 1)])
    return render(request, "encounters/lab/position.html", {**context, **shown})
