"""A seat changing hands in mid-fight. A choice that a person has sealed for it stays sealed."""

from datetime import timedelta
from typing import Any

from encounters.messaging.news import tell
from encounters.models import Holder, Seat
from encounters.models.loans import Loan
from encounters.models.notifications import Kind
from encounters.people import Person, User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table import seals, steps
from encounters.table.locking import LockedTable
from encounters.table.seating import held_by, require_welcome, see_off
from encounters.table.viewers import Viewer
from encounters.throttle import throttle
from rulesets.engine.contract import Illegal

from .acting import acting

BOT = "expert"
GIFTS_AN_HOUR = 60


def give_to_gm(viewer: Viewer, seat_id: int) -> None:
    with acting(viewer) as table:
        seat = _seat(table, seat_id)
        _hand_over(table, seat, _unmanned(Holder.GM), f"The GM takes over {seat.name}.")


def give_to_bot(viewer: Viewer, seat_id: int, bot: str = BOT) -> None:
    """The GM's own seat stays the GM's, and runs itself."""
    with acting(viewer) as table:
        seat = _seat(table, seat_id)
        holder = Holder.GM if seat.holder == Holder.GM else Holder.BOT
        which = "a bot" if bot == BOT else f"the {bot} bot"
        _hand_over(table, seat, _unmanned(holder, bot), f"The GM lets {which} play {seat.name}.")


def give_to_account(viewer: Viewer, seat_id: int, user: User) -> None:
    with acting(viewer) as table:
        seat = _players_seat(table, seat_id)
        require_welcome(table.encounter, user)
        key = f"seat-gift:{viewer.person.keys[0]}"
        throttle(key, limit=GIFTS_AN_HOUR, per=timedelta(hours=1), what="seats given away")
        _hand_over(table, seat, held_by(Person(user)), f"The GM gives {seat.name} to ", user, ".")


def give_to_neighbour(viewer: Viewer, seat_id: int, other_id: int) -> None:
    """To whoever plays another seat, which is the only way to name a guest."""
    with acting(viewer) as table:
        seat, other = _players_seat(table, seat_id), table.seat(other_id)
        if not (other.user or other.guest_key):
            raise Refused(f"No player holds {other.name}.")
        holder = held_by(Person(other.user, other.guest_key))
        _hand_over(table, seat, holder, f"The GM gives {seat.name} to {other.name}'s player.")


def give_back(viewer: Viewer, seat_id: int) -> None:
    with acting(viewer) as table:
        seat = _seat(table, seat_id)
        loan = Loan.objects.filter(seat=seat).first()
        if loan is None:
            raise Stale(f"{seat.name} has no earlier player to go back to.")
        _give_back(table, seat, loan)


def reclaim(table: LockedTable, seat: Seat) -> None:
    """A player takes over their own character, which the GM seated."""
    encounter, person = table.encounter, table.viewer.person
    if not (person.user and seat.is_run_for(person)):
        raise NotAllowed(f"The GM isn't running {seat.name} for you.")
    has_left = any(card.seat == seat.name and card.has_left for card in encounter.cards)
    if has_left or not (encounter.is_open or encounter.is_running):
        raise Stale(f"This {encounter.system.nouns.fight} is over for {seat.name}.")
    require_welcome(encounter, person.user)
    _hand_over(table, seat, held_by(person), f"{seat.name} is now played by ", person.user, ".")
    tell(table, [encounter.gm_id], Kind.CHANGED, f"{seat.name}'s own player takes over.")


def remove(viewer: Viewer, seat_id: int, reason: str, nonce: str = "") -> None:
    """Put a hunter out of the fight, and whoever plays or owns the seat out of the table."""
    with acting(viewer) as table:
        seat = _players_seat(table, seat_id)
        encounter, why = table.encounter, f"The GM removes {seat.name}."
        keys = Person(seat.user, seat.guest_key).keys
        keys += [loan.lender for loan in Loan.objects.filter(seat=seat)]
        newly_out = [key for key in keys if key not in encounter.turned_away]
        encounter.turned_away = [*encounter.turned_away, *newly_out]
        if seat.user or seat.guest_key:
            tell(table, [seat.user_id], Kind.CHANGED, why)
            _pass_on(table, seat, _unmanned(Holder.GM))
        table.notice(why)
        table.rewrite()
        try:
            steps.command(
                table, {"command": "yield", "seat": seat.name}, reason=reason, nonce=nonce
            )
        except Illegal:  # The hunter has left the fight, and only the player was still here.
            if not newly_out:
                raise Stale(f"{seat.name} has left the fight already.") from None


def undo_removals(table: LockedTable) -> None:
    """After an undo, give back the seat of any hunter whose removal it took back."""
    encounter = table.encounter
    if not encounter.turned_away:
        return
    undone = encounter.entries.filter(kind="commanded", sequence__range=encounter.undone[-1])
    commands = [entry.record.command for entry in undone.defer("checkpoint")]
    back = [data["seat"] for data in commands if data["command"] == "yield"]
    for loan in Loan.objects.filter(seat__encounter=encounter, seat__name__in=back):
        if loan.lender in encounter.turned_away:
            _give_back(table, table.seat(loan.seat_id), loan)


def _give_back(table: LockedTable, seat: Seat, loan: Loan) -> None:
    holder = held_by(Person(loan.user, loan.guest_key))
    _hand_over(table, seat, holder, f"The GM gives {seat.name} back to their player.")


def _seat(table: LockedTable, seat_id: int) -> Seat:
    table.require_gm()
    table.require_running()
    seat = table.seat(seat_id)
    if table.encounter.system.is_refereed and seat.holder != Holder.GM:
        raise NotAllowed("A referee can't take a duelist's seat.")
    if not seat.in_fight:
        raise Refused(f"{seat.name} hasn't been admitted yet.")
    return seat


def _players_seat(table: LockedTable, seat_id: int) -> Seat:
    seat = _seat(table, seat_id)
    if is_npc(seat):
        raise Refused(f"Only the GM or a bot can play {seat.name}.")
    return seat


def is_npc(seat: Seat) -> bool:
    """Whether only the GM may play this seat."""
    return seat.holder == Holder.GM and (seat.encounter.system.is_refereed or seat.is_foe)


def _unmanned(holder: Holder, bot: str = "") -> dict[str, Any]:
    return {"holder": holder, "user": None, "guest_key": "", "bot": bot}


def _hand_over(table: LockedTable, seat: Seat, holder: dict[str, Any], *notice: str | User) -> None:
    if all(getattr(seat, name) == value for name, value in holder.items()):
        raise Stale(f"{seat.name} is already played by {seat.played_by}.")
    was_with = Person(seat.user, seat.guest_key)
    _pass_on(table, seat, holder)
    see_off(table, was_with)
    table.notice(*notice)
    tell(table, [was_with.user_id, seat.user_id], Kind.CHANGED, f"{seat.name} has changed hands.")
    table.rewrite()


def _pass_on(table: LockedTable, seat: Seat, holder: dict[str, Any]) -> None:
    encounter, keys = table.encounter, Person(holder["user"], holder["guest_key"]).keys
    encounter.turned_away = [key for key in encounter.turned_away if key not in keys]
    loan = Loan.objects.filter(seat=seat).first()
    if loan and loan.lender in keys:
        table.change(seat, character=loan.character)
        loan.delete()
    elif seat.is_player:
        if not loan and (seat.user or seat.guest_key):
            lent = {"user": seat.user, "guest_key": seat.guest_key, "character": seat.character}
            Loan.objects.create(seat=seat, **lent)
        table.change(seat, character=None)
    # No longer awaited, so that the new holder is told of their move afresh.
    table.change(seat, **holder, orders={}, offers={}, notice="", is_awaited=False)
    seals.discard(table, [s for s in table.seals if s.seat_id == seat.pk and s.answer.by == "bot"])
