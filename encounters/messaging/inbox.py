"""What a person has yet to see."""

from collections.abc import Callable
from datetime import timedelta
from functools import cache

from django.conf import settings
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.http import HttpRequest
from django.utils import timezone

from encounters.models import Encounter, Status
from encounters.models.notifications import Letter, Notification
from encounters.people import Person, User
from encounters.table.listings import tables_of
from encounters.table.viewers import Viewer

KEPT_FOR = timedelta(days=90)
_BATCH = 500  # rows deleted at once, so that no move waits long for SQLite's lock


def waiting_on(user: User) -> QuerySet[Encounter]:
    return tables_of(Person(user)).filter(Q(is_waiting=True))


def count(user: User) -> int:
    """How many tables wait on this person or have news for them, and how much other news."""
    unread = Notification.objects.filter(user=user).unread()
    news = unread.values(counted_as=Coalesce("encounter_id", -F("pk")))
    return waiting_on(user).order_by().values("pk").union(news).count()


def context(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """A context processor. Only a template that prints `unread` pays for it, and only once."""

    @cache
    def unread() -> int:
        user = getattr(request, "user", None)
        return count(user) if user and user.is_authenticated else 0

    return {"unread": unread}


def note_look(request: HttpRequest, viewer: Viewer) -> None:
    """Whoever has a table before their eyes needs no mail about it, and has read its news."""
    if "Tabletop-Hidden" not in request.headers:
        note_seen(viewer, is_update="Tabletop-Seen" in request.headers)


def note_seen(viewer: Viewer, *, is_update: bool) -> None:
    user, encounter = viewer.person.user, viewer.encounter
    if user is None or not viewer.is_at_table:
        return
    if settings.MAIL_ENABLED:
        Letter.objects.filter(user=user, encounter=encounter).delete()
    is_plain_turn = (
        is_update
        and encounter.is_running
        and encounter.rewritten != encounter.revision
        and not encounter.time_limit
    )
    if not is_plain_turn:
        mark_read(viewer)


def mark_read(viewer: Viewer) -> None:
    news = viewer.encounter.notifications.filter(user=viewer.person.user, is_read=False)
    if news.exists():  # Seldom so, and on SQLite even an empty write waits its turn.
        news.update(is_read=True)


def forget_old_news() -> None:
    """Old news stays only while it stands, and is unread or about a table still in play."""
    old = Notification.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    in_play = Q(encounter__status__in=[Status.OPEN, Status.RUNNING])
    wanted = old.standing().filter(Q(is_read=False) | in_play)
    while batch := list(old.exclude(pk__in=wanted).values_list("pk", flat=True)[:_BATCH]):
        Notification.objects.filter(pk__in=batch).delete()
