"""What a host asks of takers, and those who wait for the host's word."""

from datetime import timedelta

from django.db.models import QuerySet

from encounters.messaging.news import tell, tell_of
from encounters.models import Seat, Taker
from encounters.models.fields import new_key
from encounters.models.notifications import Kind
from encounters.models.takers import Reply
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.locking import LockedTable
from encounters.table.seating import accounts_behind, remove_seat
from encounters.throttle import throttle

MOST_WAITING = 30
ASKS_AN_HOUR = 10  # by one person at one table, since each tells the host
_ASKS = "asks for a seat."

SEAT_KEEPS = (
    *("name", "character", "sheet", "side", "colour"),
    *("holder", "user", "guest_key", "accepts_death"),
)


def require_account(table: LockedTable) -> None:
    """Or, where guests are welcome, a browser that can be known again."""
    person = table.viewer.person
    if person.user is None and table.encounter.needs_account:
        raise NotAllowed("This table seats no guests. Sign in first.")
    if not person.keys:
        raise NotAllowed("This browser must accept cookies to hold a seat.")


def must_ask(table: LockedTable) -> bool:
    encounter = table.encounter
    return encounter.approves_takers and encounter.is_open and not table.viewer.is_gm


def hold(table: LockedTable, seat: Seat) -> Taker:
    """Turn a seat into a request for it. Taking it first has shown that the rules allow it."""
    encounter, person = table.encounter, table.viewer.person
    theirs = encounter.takers.of(person)
    if theirs.filter(reply=Reply.TURNED_DOWN).exists():
        raise NotAllowed("The host has turned you down.")
    if theirs.waiting().exists():
        raise Stale("You have asked already, and the host has yet to answer.")
    if encounter.takers.waiting().count() >= MOST_WAITING:
        raise Refused(f"{MOST_WAITING} people are waiting for the host already. Try again later.")
    key = f"ask:{encounter.pk}:{person.keys[0]}"
    throttle(key, limit=ASKS_AN_HOUR, per=timedelta(hours=1), what="requests for this seat")
    taker = encounter.takers.create(**{name: getattr(seat, name) for name in SEAT_KEEPS})
    remove_seat(table, seat)
    # One unread line is enough, or strangers could fill a host's mailbox.
    unread = encounter.notifications.filter(is_read=False, text__endswith=_ASKS)
    hosts = _hosts(table) - set(unread.values_list("user", flat=True))
    tell(table, hosts, Kind.OFFER, f"{taker} {_ASKS}")
    return taker


def send_away(takers: QuerySet[Taker], why: str, reply: Reply = Reply.LAPSED) -> None:
    """They may not watch the table, so the news leaves out its title, which can name who plays."""
    for taker in takers.filter(reply=Reply.WAITING):
        about = f"{taker}'s request for a seat"
        tell_of([taker.user_id], why, about=about, path=taker.get_absolute_url())
    takers.filter(reply=Reply.WAITING).update(reply=reply)


def close_if_over(table: LockedTable) -> None:
    """After any action at an open table whose host approves each taker."""
    encounter, is_challenge = table.encounter, table.encounter.system.starts_by_challenge
    is_paired = is_challenge and not encounter.is_melee and len(table.seats) == 2
    if is_paired or not encounter.is_open:
        send_away(encounter.takers.all(), "The seat that you asked for is no longer open.")
    if encounter.is_running and not is_challenge:
        encounter.invite_key = new_key()  # A latecomer may watch, so the old link would let anyone.


def _hosts(table: LockedTable) -> set[int | None]:
    if table.encounter.system.starts_by_challenge:
        return {*accounts_behind(table.seats[:1])}
    return {table.encounter.gm_id, *table.viewer.snapshot.co_gm_ids}
