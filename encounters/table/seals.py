"""Keeping choices secret until the last one is in. The caller has checked who is asking."""

from encounters import quick_sql
from encounters.models import Seal, Seat
from encounters.refusals import TooFast
from rulesets.engine import dice
from rulesets.engine.contract import Choice, Question
from rulesets.engine.log import Answer, Hand, Sealed

from .locking import LockedTable

MOST_CHANGES = 50  # of one sealed choice; each leaves an entry in the log

_ASIDE = " aside"  # ends the place of a seal that a ruling made impossible, and an undo may restore


def questions(table: LockedTable) -> dict[str, Question]:
    prompt = table.progress.prompt
    return dict(prompt.questions) if prompt else {}


def current(table: LockedTable) -> dict[int, Seal]:
    """The open prompt's seals, by seat id."""
    return {seal.seat_id: seal for seal in table.seals if seal.place == table.encounter.place}


def unanswered(table: LockedTable) -> list[tuple[Seat, Question]]:
    asked, sealed = questions(table), current(table)
    return [(s, asked[s.name]) for s in table.seats if s.name in asked and s.pk not in sealed]


def put(
    table: LockedTable,
    seat: Seat,
    choice: Choice,
    *,
    by: Hand = "player",
    nonce: str = "",
    is_automatic: bool = False,
) -> None:
    """Seal a choice for the open prompt, in place of any that the seat had sealed."""
    encounter, asked = table.encounter, questions(table)
    choice = asked[seat.name].accept(choice)
    sealed_by = _sealer(table, seat, by, is_automatic)
    discard(table, [seal for seal in _set_aside(table) if seal.seat_id == seat.pk])
    seal = current(table).get(seat.pk)
    if seal is None:
        seal = quick_sql.new(Seal, encounter=encounter, seat=seat, place=encounter.place)
        table.seals.append(seal)
    elif seal.sealed_by == sealed_by and seal.answer.choice == choice:
        return
    elif (changes := seal.changes + 1) > MOST_CHANGES:
        raise TooFast(f"A sealed choice can be changed {MOST_CHANGES} times. This one stands.")
    else:
        seal.changes = changes

    nonce, salt = nonce or dice.new_secret(), dice.new_secret()
    commitment = dice.commitment(seat.name, choice, nonce, salt)
    label = asked[seat.name].describe(choice)
    seal.answer = Answer(seat.name, choice, label, nonce, salt, commitment, by)
    seal.sealed_by = sealed_by
    if seal.pk:
        seal.save(update_fields=["answer", "sealed_by", "changes"])
    table.change(seat, notice="")
    if len(asked) > 1:
        actor = (
            (seat.user if by == "player" else None) if is_automatic else table.viewer.person.user
        )
        table.append(Sealed(encounter.prompt, seat.name, commitment), actor=actor)


def store(table: LockedTable) -> None:
    """Write the new seals that still wait. Those revealed in the same action never need a row."""
    quick_sql.insert([seal for seal in table.seals if seal.pk is None])


def discard(table: LockedTable, seals: list[Seal]) -> None:
    if stored := [seal.pk for seal in seals if seal.pk]:
        quick_sql.delete(Seal, stored)
    table.seals[:] = [seal for seal in table.seals if seal not in seals]


def discard_lapsed(table: LockedTable) -> None:
    """Drop the seals that no prompt will open, and tell the owner of any that became illegal.

    Those from elsewhere in this turn stay: a command's own prompt may have come in between.
    Those that a ruling has cost are set aside until the next reveal, in case it is undone.
    """
    asked, lapsed, aside = questions(table), [], _set_aside(table)
    for seal in [seal for seal in table.seals if seal not in aside]:
        question = asked.get(seal.answer.seat)
        if not seal.place.startswith(f"{table.progress.fight.turn}."):
            lapsed.append(seal)
        elif seal.place == table.encounter.place and not (
            question and question.allows(seal.answer.choice)
        ):
            lapsed.append(seal)
            if question:
                notice = "The choice that you sealed is no longer possible. Choose again."
                table.change(table.seat(seal.seat_id), notice=notice)
    if asked and table.entries[-1].kind != "answered":
        for seal in lapsed:
            _move(seal, seal.place + _ASIDE)
    else:
        discard(table, lapsed + aside)


def discard_after(table: LockedTable, place: str) -> None:
    """For an undo. Seals for this place, or for one that it interrupted, were never opened."""
    turn, ask = place.split(".")
    kept = {f"{turn}.{number}" for number in range(1, int(ask) + 1)}
    for seal in _set_aside(table):
        if (first_place := seal.place.removesuffix(_ASIDE)) in kept:
            _move(seal, first_place)
            table.change(table.seat(seal.seat_id), notice="")
    later = [
        seal for seal in table.seals if seal.place not in kept and seal not in _set_aside(table)
    ]
    for seal in later:
        notice = "Play went back to before the choice that you sealed. It was never opened."
        table.change(table.seat(seal.seat_id), notice=notice)
    discard(table, later)


def _set_aside(table: LockedTable) -> list[Seal]:
    return [seal for seal in table.seals if seal.place.endswith(_ASIDE)]


def _move(seal: Seal, place: str) -> None:
    seal.place = place
    if seal.pk:
        seal.save(update_fields=["place"])


def _sealer(table: LockedTable, seat: Seat, by: Hand, is_automatic: bool) -> str:
    if by == "player" and seat.user_id:
        return f"user:{seat.user_id}"
    if by == "player":
        return f"guest:{seat.guest_key}"
    return "" if is_automatic else next(iter(table.viewer.person.keys), "")
