"""Who may watch a table: narrowing it, widening it by consent, and revoking its link."""

from datetime import timedelta

from encounters.messaging.news import tell
from encounters.models import Encounter, Holder, Seat, Visibility
from encounters.models.fields import new_key
from encounters.models.notifications import Kind
from encounters.refusals import NotAllowed, Stale
from encounters.table.locking import LockedTable
from encounters.table.pace import Pace
from encounters.table.seating import accounts_behind, require_admitted
from encounters.table.viewers import Viewer
from encounters.throttle import throttle

from .acting import acting

MOST_AN_HOUR = 30  # each leaves an entry in the log

WORDS: dict[str, str] = {
    Visibility.PRIVATE: "private",
    Visibility.GROUP: "open to its group",
    Visibility.UNLISTED: "unlisted",
    Visibility.PUBLIC: "public",
}


def narrow(viewer: Viewer, visibility: str) -> None:
    with acting(viewer) as table:
        who = _member(table)
        if visibility not in narrower(table.encounter):
            raise Stale(f"This table is {WORDS[table.encounter.visibility]}: that is no narrower.")
        set_visibility(table, visibility)
        table.notice(f"{who} makes this table {WORDS[visibility]}.")


def widen(viewer: Viewer, visibility: str) -> bool:
    """Ask for a wider audience or agree to one, and say whether that settled it.

    In a hunt that has a GM, their word is enough.
    """
    with acting(viewer) as table:
        who = _member(table)
        if objection := why_not_widen(table.viewer):
            raise NotAllowed(objection)
        if visibility not in wider(table.encounter):
            raise Stale(f"This table is {WORDS[table.encounter.visibility]}: that is no wider.")
        _count_towards_the_limit(table)
        if not needs_consent(table.encounter) or _all_consent(table, visibility):
            _grant(table, visibility)
        else:
            text = f"{who} asks to make this table {WORDS[visibility]}."
            table.notice(text)
            tell(table, accounts_behind(undecided(table.seats)), Kind.SHARING, text)
    return table.encounter.visibility == visibility


def go_on_without(table: LockedTable, seats: list[Seat]) -> None:
    """These seats' player has gone, so nobody waits for their consent or on their request."""
    for seat in seats:
        table.change(seat, offers={k: v for k, v in seat.offers.items() if k != "visibility"})
    others = [seat for seat in table.seats if seat not in seats]
    if (wishes := [wish(seat) for seat in others if wish(seat)]) and not undecided(others):
        _grant(table, wishes[0])


def decline(viewer: Viewer) -> None:
    """Turn down a request to widen, or take back one's own."""
    with acting(viewer) as table:
        who = _member(table)
        if not any(wish(seat) for seat in table.seats):
            raise Stale("Nobody is asking for that any more.")
        text = f"{who} keeps this table {WORDS[table.encounter.visibility]}."
        askers = accounts_behind(filter(wish, table.seats))
        _forget_wishes(table)
        table.notice(text)
        tell(table, askers, Kind.SHARING, text)


def revoke(viewer: Viewer) -> None:
    """Replace an unlisted table's link, so that the old one finds nothing."""
    with acting(viewer) as table:
        who = _member(table)
        if table.encounter.visibility != Visibility.UNLISTED:
            raise Stale("Only an unlisted table has a link to revoke.")
        _count_towards_the_limit(table)
        table.encounter.share_key = new_key()
        table.notice(f"{who} replaces this table's link.")
        table.rewrite()


def narrower(encounter: Encounter) -> list[str]:
    scale = _scale(encounter)
    below = scale[: scale.index(encounter.visibility)]
    if encounter.is_arranged and encounter.is_open and encounter.group_id:
        return [each for each in below if each == Visibility.GROUP]  # or it would be on no ladder
    return below


def wider(encounter: Encounter) -> list[str]:
    scale = _scale(encounter)
    above = scale[scale.index(encounter.visibility) + 1 :]
    return [each for each in above if _is_allowed(encounter, each)]


def wish(seat: Seat) -> str:
    """The wider audience that this seat has agreed to, if any."""
    return str(seat.offers.get("visibility") or "")


def undecided(seats: list[Seat]) -> list[Seat]:
    """Those whose consent is still needed. Nobody is left to ask for a bot or a former player."""
    return [s for s in seats if not wish(s) and _has_a_person(s)]


def _has_a_person(seat: Seat) -> bool:
    if seat.holder == Holder.GM:
        return seat.encounter.gm_id is not None
    is_latecomer = seat.encounter.prompt and not seat.in_fight
    return not is_latecomer and bool(seat.user_id or seat.guest_key)


def needs_consent(encounter: Encounter) -> bool:
    return encounter.system.is_refereed or encounter.gm_id is None


def why_not_widen(viewer: Viewer) -> str:
    if (widest := viewer.encounter.widest) and not wider(viewer.encounter):
        return f"The site's operator made this table {WORDS[widest]}, and only they can widen it."
    if viewer.encounter.in_tournament and not wider(viewer.encounter):
        return "A tournament's table has the same audience as its bracket."
    if not needs_consent(viewer.encounter):
        return "" if viewer.is_gm else "Only the GM can open this table to more people."
    if viewer.encounter.is_open:
        # Or someone could accept a challenge whose terms had changed since they read them.
        return "A challenge can be opened to more people once the fight has begun."
    return "" if viewer.own_seats else "Only the duelists can open this table to more people."


def _scale(encounter: Encounter) -> list[str]:
    if encounter.in_tournament and encounter.group_id:  # Its bracket links to the log.
        return [encounter.visibility]
    has_group = encounter.group_id or encounter.visibility == Visibility.GROUP
    return [value for value in Visibility.values if has_group or value != Visibility.GROUP]


def _is_allowed(encounter: Encounter, visibility: str) -> bool:
    """Whether it is within any limit that the site's operator has set."""
    widths = Visibility.values
    return widths.index(visibility) <= widths.index(encounter.widest or Visibility.PUBLIC)


def _grant(table: LockedTable, visibility: str) -> None:
    askers, text = (
        accounts_behind(filter(wish, table.seats)),
        f"This table is now {WORDS[visibility]}.",
    )
    set_visibility(table, visibility)
    table.notice(text)
    tell(table, askers, Kind.SHARING, text)


def _member(table: LockedTable) -> str:
    viewer = table.viewer
    if not viewer.is_at_table:
        raise NotAllowed("Only those at this table can change who may watch.")
    require_admitted(viewer)
    return Pace(viewer).name


def _all_consent(table: LockedTable, visibility: str) -> bool:
    """Record the viewer's consent, in place of any request for something else."""
    if any(wish(seat) not in ("", visibility) for seat in table.seats):
        _forget_wishes(table)
    for seat in table.viewer.own_seats:
        table.change(seat, offers={**seat.offers, "visibility": visibility})
    return not undecided(table.seats)


def set_visibility(table: LockedTable, visibility: str) -> None:
    """The caller has checked who is asking."""
    encounter = table.encounter
    if not _is_allowed(encounter, visibility):
        raise NotAllowed(f"The site's operator keeps this table {WORDS[encounter.widest]}.")
    if visibility in (Visibility.PRIVATE, Visibility.GROUP):
        encounter.share_key = new_key()  # so that widening again doesn't revive an old link
    encounter.visibility = visibility
    _forget_wishes(table)
    table.rewrite()


def _forget_wishes(table: LockedTable) -> None:
    table.encounter.notifications.filter(kind=Kind.SHARING).update(is_read=True)
    for seat in table.seats:
        table.change(seat, offers={k: v for k, v in seat.offers.items() if k != "visibility"})


def _count_towards_the_limit(table: LockedTable) -> None:
    key = f"sharing {table.encounter.pk} {table.viewer.person.keys[0]}"
    throttle(key, limit=MOST_AN_HOUR, per=timedelta(hours=1), what="changes to sharing")
