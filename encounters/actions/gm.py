"""What a GM, or a duel's referee, does to a fight."""

from collections.abc import Mapping
from typing import Any

from encounters.messaging.news import tell
from encounters.models import Seat
from encounters.models.hunts import HUNT
from encounters.models.notifications import Kind
from encounters.names import free_name
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table import arrivals, seals, steps
from encounters.table.locking import LockedTable
from encounters.table.seating import accounts_behind, require_room, taken_names
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Choice, Command
from rulesets.engine.contract.shapes import plain
from rulesets.engine.runner import CARRIED, TYPE_ROLLS, TYPED_ROLL, AnySystem
from rulesets.engine.text import listed

from .acting import acting
from .handovers import undo_removals
from .lapses import show_out
from .play import require_asked, require_prompt

# Players send the first two, the next three bring a seat with them, and the last has its own page.
NOT_POWERS = ("yield", "agree_draw", "join", "add_monster", "add_foe", "set_rules")

ABSENT = "Away from the table"
LATE = "Arrived late"


def powers(system: AnySystem) -> dict[str, type[Command]]:
    return {tag: kind for tag, kind in system.command_types().items() if tag not in NOT_POWERS}


def adding_command(system: AnySystem) -> str:
    """The one that brings in a monster or a foe, if there is one."""
    return next((tag for tag in ("add_monster", "add_foe") if tag in system.command_types()), "")


def use_power(
    viewer: Viewer, seen: int, data: Mapping[str, Any], reason: str, nonce: str = ""
) -> None:
    """`seen` is the last log entry on the GM's page."""
    with acting(viewer) as table:
        _require_up_to_date(table, seen)
        if data["command"] not in powers(table.encounter.system):
            raise NotAllowed("That isn't one of the GM's powers.")
        named = [seat for seat in table.seats if seat.name == data.get("seat")]
        if data["command"] == "skip":
            for seat in named:
                require_unsealed(table.viewer, seat)
            own_up(table, named, "called a skip for you")
        elif data["command"] == "bench":
            is_back = data.get("benched") is False
            own_up(table, named, "brought you back from the bench" if is_back else "benched you")
        steps.command(table, data, reason=reason, nonce=nonce)


def add_monster(
    viewer: Viewer, seen: int, name: str, sheet: Mapping[str, Any], reason: str, nonce: str = ""
) -> None:
    with acting(viewer) as table:
        _require_up_to_date(table, seen)
        require_room(table)
        seat = free_name(name, taken_names(table))
        command = adding_command(table.encounter.system)
        data = {"command": command, "seat": seat, "sheet": dict(sheet)}
        steps.command(table, data, reason=reason, nonce=nonce)


def switch_typed_rolls(viewer: Viewer, *, on: bool, nonce: str = "") -> None:
    with acting(viewer) as table:
        table.require_gm()
        if not table.encounter.system.typed_die:
            raise Refused(f"No roll in {table.encounter.system.a_name} can be typed in.")
        steps.command(table, {"command": TYPE_ROLLS, "on": on}, nonce=nonce)


def undo(viewer: Viewer, prompt: int, reason: str = "") -> None:
    with acting(viewer) as table:
        table.require_gm()
        if prompt != table.encounter.prompt:
            raise Stale("The fight has moved on, so nothing was undone. This is the table now.")
        if table.encounter.system.is_refereed and not reason:
            raise Refused("Give your reason, which both duelists will see.")
        steps.undo(table, reason=reason)
        undo_removals(table)


def admit(viewer: Viewer, seat_id: int, *, scale_monsters: bool, nonce: str = "") -> None:
    with acting(viewer) as table:
        seat = _latecomer(table, seat_id)
        data = {"command": "join", "seat": seat.name, "sheet": seat.sheet}
        if table.encounter.ruleset == HUNT:
            data["scale_monsters"] = scale_monsters
        if carried := arrivals.brought_by(table, [seat]).get(seat.name):
            data[CARRIED] = plain(carried)
        steps.command(table, data, reason=LATE, nonce=nonce)
        tell(table, accounts_behind([seat]), Kind.CHANGED, f"The GM lets {seat} into the fight.")


def turn_away(viewer: Viewer, seat_id: int) -> None:
    with acting(viewer) as table:
        seat = _latecomer(table, seat_id)
        show_out(table, seat, f"The GM turns {seat.name} away.")


def act_for(viewer: Viewer, seat_id: int, prompt: int, choice: Choice, nonce: str = "") -> None:
    with acting(viewer) as table:
        seat = _absentee(table, seat_id, prompt)
        length = table.encounter.length
        was_sealed = seat.pk in seals.current(table)
        seals.put(table, seat, choice, by="gm", nonce=nonce)
        if not was_sealed or table.encounter.length > length:  # A second tap seals nothing new.
            own_up(table, [seat], "sealed a choice for you")


def skip(viewer: Viewer, seat_id: int, prompt: int, nonce: str = "") -> None:
    """Go on without a seat's answer. That costs it a turn only if the turn is what was asked.

    A rulebook has no way to miss a turn, so there the seat makes a safe choice.
    """
    with acting(viewer) as table:
        seat = _absentee(table, seat_id, prompt)
        question, board = seals.questions(table)[seat.name], table.progress.board
        whose_turn = board.facts.get("now") if board else None
        can_skip = "skip" in table.encounter.system.command_types()
        if can_skip and question.topic != TYPED_ROLL and whose_turn in (None, seat.name):
            own_up(table, [seat], "skipped your turn")
            steps.command(table, {"command": "skip", "seat": seat.name}, reason=ABSENT, nonce=nonce)
        else:
            seals.put(table, seat, question.safe_choice(), by="default", nonce=nonce)
            own_up(table, [seat], "went on without your choice")


def answer_for_the_rest(viewer: Viewer, prompt: int, nonce: str = "") -> None:
    """Roll for whoever hasn't typed a roll, or reveal now, with the absent playing safe."""
    with acting(viewer) as table:
        require_party_gm(table.viewer)
        require_prompt(table, prompt)
        missing = seals.unanswered(table)
        choosing = [seat for seat, question in missing if question.topic != TYPED_ROLL]
        if own := [s.name for s in choosing if table.viewer.plays(s) and not s.is_player]:
            raise Refused(f"Choose for {listed(own)} first.")
        for seat, question in missing:
            is_roll = question.topic == TYPED_ROLL
            choice = question.safe_choice()
            seals.put(table, seat, choice, by="gm" if is_roll else "default", nonce=nonce)
        own_up(table, choosing, "went on without your choice")


def require_party_gm(viewer: Viewer) -> None:
    if not viewer.is_gm:
        raise NotAllowed("Only this table's GM can do that.")
    if viewer.encounter.system.is_refereed:
        raise NotAllowed("A referee can't play for a duelist.")


def require_unsealed(viewer: Viewer, seat: Seat) -> None:
    if seat.pk in viewer.commitments and not viewer.own_answer(seat):
        raise Stale(f"{seat.name} has sealed a choice, and it stands.")


def own_up(table: LockedTable, seats: list[Seat], deed: str) -> None:
    """Beside their next move, which a guest sees too, and in their inbox. Never what was chosen."""
    encounter = table.encounter
    text = f"The GM {deed} in {encounter.system.round_name.lower()} {encounter.round}."
    theirs = [seat for seat in seats if seat.is_player and not table.viewer.plays(seat)]
    for seat in theirs:
        table.change(seat, notice=text)
    tell(table, accounts_behind(theirs), Kind.SKIPPED, text)


def _absentee(table: LockedTable, seat_id: int, prompt: int) -> Seat:
    require_party_gm(table.viewer)
    seat = table.seat(seat_id)
    require_asked(table, seat, prompt)
    require_unsealed(table.viewer, seat)
    return seat


def _latecomer(table: LockedTable, seat_id: int) -> Seat:
    table.require_gm()
    table.require_running()
    seat = table.seat(seat_id)
    if seat.in_fight:
        raise Stale(f"{seat.name} is already in the fight.")
    return seat


def _require_up_to_date(table: LockedTable, seen: int) -> None:
    """Players may move while a GM types. Only a ruling that the GM hasn't seen stops this one."""
    table.require_gm()
    table.require_running()
    rulings = table.encounter.entries.filter(sequence__gt=seen, kind__in=("commanded", "undone"))
    if seen != table.encounter.length and rulings.exists():
        raise Stale("There has just been another ruling, so this one wasn't made. Check the log.")
