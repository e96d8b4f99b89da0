from datetime import timedelta

from django.db import models
from django.utils import timezone

from .encounters import Encounter

REMINDER_SHARE = 1 / 4  # of the time limit is left when the reminder goes out


class Clock(models.Model):
    """The deadline at a table that has a time limit. Change it only under the table's lock."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, primary_key=True)
    due_at = models.DateTimeField(null=True, blank=True)  # none while nobody is awaited
    # First the reminder, then the deadline, and none once that has been announced.
    rings_at = models.DateTimeField(null=True, blank=True, db_index=True)
    skips_absent = models.BooleanField(default=False)
    skipped = models.PositiveSmallIntegerField(default=0)  # seats, since a person last acted

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Due at {self.due_at}" if self.due_at else "Stopped"

    def start(self, limit: timedelta) -> None:
        self.due_at = timezone.now() + limit
        self.rings_at = self.due_at - limit * REMINDER_SHARE

    def stop(self) -> None:
        self.due_at = self.rings_at = None

    @property
    def has_run_out(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()

    @property
    def is_ringing(self) -> bool:
        return self.rings_at is not None and self.rings_at <= timezone.now()

    @property
    def seconds_left(self) -> int:
        return round((self.due_at - timezone.now()).total_seconds()) if self.due_at else 0
