"""Working out who should hear of an action, and putting it in their inbox and the mail queue."""

from collections.abc import Iterable
from datetime import timedelta

from django.conf import settings
from django.utils import timezone

from encounters.models import Encounter, Status
from encounters.models.notifications import Kind, Letter, Notification
from encounters.table.locking import Before, LockedTable
from encounters.table.seating import accounts_behind

# Time for an open page to show it, or for a quick player to move, before any mail goes.
NEWS_DELAY = timedelta(seconds=5)
MOVE_DELAY = timedelta(minutes=1)


def tell(
    table: LockedTable,
    users: Iterable[int | None],
    kind: Kind,
    text: str,
    about: Encounter | None = None,
) -> None:
    """Notify these users, except for the one who is acting."""
    encounter = about or table.encounter
    where = {"encounter": encounter, "asked_since": encounter.asked_since}
    _post(Notification(user_id=pk, kind=kind, text=text, **where) for pk in _others(table, users))


def tell_of(users: Iterable[int | None], text: str, *, about: str, path: str) -> None:
    """Notify these users of something that isn't a table, given its name and its page."""
    where = {"about": about, "path": path, "kind": Kind.ELSEWHERE, "asked_since": 0}
    _post(Notification(user_id=pk, text=text, **where) for pk in sorted(set(filter(None, users))))


def _post(lines: Iterable[Notification]) -> None:
    told = Notification.objects.bulk_create(lines)
    if settings.MAIL_ENABLED:
        Letter.objects.bulk_create(
            Letter(
                user_id=news.user_id,
                notification=news,
                encounter_id=news.encounter_id,
                asked_since=news.asked_since,
                due_at=timezone.now() + NEWS_DELAY,
            )
            for news in told
        )


def spread(table: LockedTable, before: Before) -> None:
    """Tell people what this action changed. A plain turn costs one insert, if mail is on."""
    encounter = table.encounter
    if before.status == Status.OPEN and encounter.system.starts_by_challenge:
        _tell_of_challenge(table, before)
    if encounter.is_finished and before.status != Status.FINISHED:
        everyone = [*accounts_behind(table.seats), encounter.gm_id]
        tell(table, everyone, Kind.RESULT, f"The fight is over. {encounter.verdict}.")
    if before.status == Status.FINISHED and not encounter.is_finished:
        encounter.notifications.filter(kind=Kind.RESULT).delete()
    if encounter.fault and encounter.fault != before.fault:
        everyone = [*accounts_behind(table.seats), encounter.gm_id]
        tell(table, everyone, Kind.CHANGED, encounter.hold)
    if encounter.rematch_id != before.rematch_id and table.viewer.own_seats:
        text = f"{table.viewer.own_seats[0].name} wants a rematch."
        tell(table, accounts_behind(table.seats), Kind.REMATCH, text, about=encounter.rematch)
    if settings.MAIL_ENABLED:
        due_at = timezone.now() + MOVE_DELAY
        Letter.objects.bulk_create(
            Letter(
                user_id=pk, encounter=encounter, asked_since=encounter.asked_since, due_at=due_at
            )
            for pk in _others(table, accounts_behind(table.newly_awaited))
        )


def _tell_of_challenge(table: LockedTable, before: Before) -> None:
    encounter, seats = table.encounter, table.seats
    if encounter.is_arranged and not before.seats:
        return  # Whoever arranged it has told them.
    if not before.seats and seats:
        text = f"{seats[0].name} challenges you to {encounter.system.a_name}."
        tell(table, [encounter.invited_id], Kind.CHALLENGE, text)
        tell(
            table,
            [encounter.gm_id],
            Kind.REFEREE,
            f"You have been named this {encounter.noun}'s referee.",
        )
    elif len(seats) > before.seats:
        text = f"{seats[-1].name} accepts your challenge."
        tell(table, accounts_behind(seats[:1]), Kind.ACCEPTED, text)
    elif encounter.is_melee and not encounter.is_open and encounter.prompt:
        tell(table, accounts_behind(seats), Kind.ACCEPTED, "The fight has begun.")
    elif encounter.status == Status.CALLED_OFF and table.viewer.person.keys:
        was_declined = len(seats) == 1 and not table.viewer.is_at_table
        called_off = f"The {encounter.noun} was called off."
        text = "Your challenge was declined." if was_declined else called_off
        tell(table, [*accounts_behind(seats), encounter.gm_id], Kind.DECLINED, text)


def _others(table: LockedTable, users: Iterable[int | None]) -> list[int]:
    actor = table.viewer.person.user
    return sorted({pk for pk in users if pk and not (actor and pk == actor.pk)})
