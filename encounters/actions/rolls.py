"""Free rolls: making one, in a post or by itself, and a GM's call for one."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction

from encounters.messaging.news import tell
from encounters.models import Seat
from encounters.models.notifications import Kind
from encounters.refusals import Refused, Stale
from encounters.table import free_rolls
from encounters.table.locking import LockedTable
from encounters.table.seating import accounts_behind
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Illegal
from rulesets.engine.text import listed
from rulesets.rulebooks.formulas import free

from . import posts
from .acting import acting

LONGEST_LABEL = 200
MOST_IN_A_POST = 5
MOST_CALLS = 3  # that one seat has yet to answer
THE_GM = "The GM"

# Within a line it takes dice to make a command, so that one can still write of “/roll”.
_COMMAND = re.compile(
    r"(?:^[ \t]*|(?<=\s)(?=/\w+ \d*d\d))/(?P<secret>gm)?r(?:oll)?(?!\S)(?P<text>.*)",
    re.IGNORECASE | re.MULTILINE,
)


class Wish(NamedTuple):
    dice: str
    label: str
    is_secret: bool = False

    def __str__(self) -> str:
        return f"{self.dice} {self.label}".rstrip()


def read(text: str, *, is_secret: bool = False) -> Wish:
    """From something like “2d6+3 to leap the gap”."""
    try:
        dice, label = free.split("".join(filter(str.isprintable, " ".join(text.split()))))
    except Illegal as error:
        raise Refused(str(error)) from None
    if len(label) > LONGEST_LABEL:
        raise Refused(
            f"A roll's label holds {LONGEST_LABEL} characters. Put the rest on a new line."
        )
    return Wish(dice, label, is_secret)


def in_post(text: str) -> tuple[str, list[Wish]]:
    """A post's words without its rolls, and the rolls."""
    text = posts.tidy(text)
    commands = list(_COMMAND.finditer(text))
    if len(commands) > MOST_IN_A_POST:
        raise Refused(f"A post can have {MOST_IN_A_POST} rolls.")
    wishes = [read(found["text"], is_secret=bool(found["secret"])) for found in commands]
    return _COMMAND.sub("", text).strip(), wishes


@transaction.atomic
def write(viewer: Viewer, text: str, *, voice: str, seat_id: int | None, nonce: str = "") -> None:
    """Post the words, and then make the rolls. If either is refused, neither is done."""
    words, wishes = in_post(text)
    if words:
        posts.write(viewer, words, voice=voice, seat_id=seat_id)
    if wishes:
        roll(viewer, wishes, seat_id, nonce)


def roll(viewer: Viewer, wishes: Sequence[Wish], seat_id: int | None, nonce: str = "") -> None:
    """With no seat named, it is the GM's roll, or else that of the player's first seat."""
    with acting(viewer) as table:
        posts.admit(table, "roll")
        if seat_id is not None:
            name = table.own_seat(seat_id).name
        else:
            name = THE_GM if table.viewer.is_gm else table.viewer.own_seats[0].name
        if shown := [(name, *wish[:2]) for wish in wishes if not wish.is_secret]:
            free_rolls.throw(table, shown, nonce)
        if hidden := [(name, *wish[:2]) for wish in wishes if wish.is_secret]:
            if not table.viewer.is_gm:
                raise Refused("Only the GM can roll in secret.")
            # A nonce that the open rolls have published would give these away.
            free_rolls.throw(table, hidden, "" if shown else nonce, is_secret=True)


def call(viewer: Viewer, wish: Wish, seat_ids: Sequence[int], nonce: str = "") -> None:
    """Players get a button, and nothing waits for them. Any other seat rolls at once."""
    with acting(viewer) as table:
        table.require_gm()
        posts.admit(table, "roll")
        seats = [table.seat(pk) for pk in dict.fromkeys(seat_ids)]
        if not seats:
            raise Refused("Tick the seats that are to roll.")
        free.roll("", wish.dice, "", lambda seat, sides: 1)  # so that nobody gets one that can't be
        table.notice(f"The GM calls on {listed([seat.name for seat in seats])} to roll {wish}")
        asked = {"number": table.encounter.length, "dice": wish.dice, "label": wish.label}
        players = [seat for seat in seats if seat.is_player]
        for seat in players:
            if len(seat.called_rolls) >= MOST_CALLS:
                raise Refused(f"{seat} has {MOST_CALLS} rolls to make already.")
            table.change(seat, called_rolls=[*seat.called_rolls, asked])
        tell(table, accounts_behind(players), Kind.CHANGED, f"The GM calls for a roll: {wish}")
        if others := [(seat.name, *wish[:2]) for seat in seats if not seat.is_player]:
            free_rolls.throw(table, others, nonce)


def answer(viewer: Viewer, seat_id: int, number: int, nonce: str = "") -> None:
    with acting(viewer) as table:
        seat = table.own_seat(seat_id)
        posts.admit(table, "roll")
        asked = next((each for each in seat.called_rolls if each["number"] == number), None)
        if asked is None:
            raise Stale("That roll has been made, or the GM has withdrawn the call.")
        _strike(table, seat, number)
        free_rolls.throw(table, [(seat.name, asked["dice"], asked["label"])], nonce)


def withdraw(viewer: Viewer, number: int) -> None:
    with acting(viewer) as table:
        table.require_gm()
        owing = [s for s in table.seats if any(each["number"] == number for each in s.called_rolls)]
        if not owing:
            raise Stale("Nobody has that roll left to make.")
        for seat in owing:
            _strike(table, seat, number)
        table.notice(
            f"The GM withdraws the call for a roll from {listed([s.name for s in owing])}."
        )


def _strike(table: LockedTable, seat: Seat, number: int) -> None:
    table.change(
        seat, called_rolls=[each for each in seat.called_rolls if each["number"] != number]
    )
