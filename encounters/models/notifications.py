"""The inbox, and the two queues: letters for the mail server, and bulletins for Discord."""

from typing import Self

from django.conf import settings
from django.db import models
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from .encounters import Encounter, Status
from .groups import Group
from .seats import Holder, Seat


class Kind(models.TextChoices):
    CHALLENGE = "challenge"
    ACCEPTED = "accepted"
    DECLINED = "declined"
    REMATCH = "rematch"
    REFEREE = "referee"
    OFFER = "offer"
    NUDGE = "nudge"
    REMINDER = "reminder"
    LATE = "late"  # to whoever missed a deadline
    KEPT_WAITING = "kept_waiting"  # to whoever may do something about it
    SKIPPED = "skipped"
    RESULT = "result"
    SHARING = "sharing"
    CHANGED = "changed"  # their place at the table, or whether it can go on
    ELSEWHERE = "elsewhere"  # about something that isn't a table


ABOUT_OWN_MOVE = (Kind.NUDGE, Kind.REMINDER, Kind.LATE)
LASTING = (Kind.DECLINED, Kind.REFEREE, Kind.SKIPPED, Kind.RESULT, Kind.SHARING, Kind.CHANGED)


class NotificationQuerySet(models.QuerySet["Notification"]):
    def unread(self) -> Self:
        return self.standing().filter(is_read=False)

    def standing(self) -> Self:
        """Most news lapses once play moves on. Asking that here spares every turn a write."""
        theirs = Q(user=OuterRef("user")) | Q(holder=Holder.GM, encounter__gm=OuterRef("user"))
        awaited = Seat.objects.filter(theirs, encounter=OuterRef("encounter"), is_awaited=True)
        still_stands = Q(
            ~Q(kind__in=ABOUT_OWN_MOVE) | Q(Exists(awaited)),
            asked_since=F("encounter__asked_since"),
            encounter__status__in=[Status.OPEN, Status.RUNNING],
        )
        return self.filter(Q(kind__in=LASTING) | Q(encounter=None) | still_stands)


class Notification(models.Model):
    """A line in an inbox. Whose move it is needs none: that is read from the seats."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="notifications")
    encounter = models.ForeignKey(
        Encounter, models.CASCADE, null=True, blank=True, related_name="notifications"
    )
    # What it is about and where that is, if not a table.
    about = models.TextField(blank=True)
    path = models.TextField(blank=True)
    kind = models.CharField(max_length=12, choices=Kind)
    text = models.TextField()
    asked_since = models.PositiveIntegerField()  # where the table stood
    is_read = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    objects = NotificationQuerySet.as_manager()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        if self.encounter is None:
            return self.path
        if self.kind == Kind.CHALLENGE:
            return self.encounter.get_invite_url()  # They have no seat yet, so may not watch.
        return self.encounter.get_absolute_url()

    @property
    def title(self) -> str:
        return self.encounter.title if self.encounter else self.about


class Unsubscribed(models.Model):
    """Somebody who wants no mail about their tables."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, primary_key=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.user)


class Leased(models.Model):
    """Work that one process at a time may do. See `messaging.leases`."""

    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    tries = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        default_permissions = ()


class Letter(Leased):
    """Mail that waits to be sent."""

    created_at = models.DateTimeField(default=timezone.now)

    # Mail about a table is written as it is sent. With no notification, it says "your move".
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    encounter = models.ForeignKey(
        Encounter, models.CASCADE, null=True, blank=True, related_name="+"
    )
    notification = models.ForeignKey(
        Notification, models.CASCADE, null=True, blank=True, related_name="+"
    )
    asked_since = models.PositiveIntegerField(default=0)

    # Mail about an account comes ready written.
    address = models.EmailField(blank=True)
    subject = models.TextField(blank=True)
    body = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Letter {self.pk}"


class Webhook(Leased):
    """A table's or a group's Discord channel. The lease is on this row, which keeps order.

    Removing one only clears its token, so that a turn can't lose the row that it is queueing for.
    """

    encounter = models.OneToOneField(Encounter, models.CASCADE, null=True, blank=True)
    group = models.OneToOneField(Group, models.CASCADE, null=True, blank=True)
    discord_id = models.CharField(max_length=20, blank=True)
    token = models.CharField(max_length=200, blank=True)  # a secret: never shown or logged
    thread_id = models.CharField(max_length=20, blank=True)
    set_at = models.DateTimeField(default=timezone.now)
    trouble = models.CharField(max_length=200, blank=True)

    def __str__(self) -> str:
        return f"Webhook {self.pk}"

    @property
    def is_on(self) -> bool:
        return bool(self.token)


class Bulletin(models.Model):
    """What one action has to tell a Discord channel, until it has been told."""

    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="bulletins")
    encounter = models.ForeignKey(
        Encounter, models.CASCADE, null=True, blank=True, related_name="+"
    )
    text = models.TextField()
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.text[:40]
