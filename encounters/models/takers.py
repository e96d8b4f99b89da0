from typing import Any, Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from encounters.people import Person

from .characters import Character, Colour
from .encounters import Encounter
from .fields import NAME_LENGTH
from .seats import Holder

# The fields of a table by which its host says who may take a seat.
CHOICES = ("is_listed", "approves_takers", "is_standing", "needs_account")


class Reply(models.TextChoices):
    WAITING = "waiting"
    SEATED = "seated"
    TURNED_DOWN = "turned_down"
    LAPSED = "lapsed"  # the table went on, or their character couldn't


class TakerQuerySet(models.QuerySet["Taker"]):
    def waiting(self) -> Self:
        return self.filter(reply=Reply.WAITING)

    def of(self, person: Person) -> Self:
        theirs = models.Q(user=person.user) if person.user else models.Q(pk__in=[])
        if person.guest_key:
            theirs |= models.Q(guest_key=person.guest_key)
        return self.filter(theirs)


class Taker(models.Model):
    """Somebody who has asked a host for a seat. It is no seat, so it lets them see nothing."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="takers")
    created_at = models.DateTimeField(auto_now_add=True)
    reply = models.CharField(max_length=12, choices=Reply, default=Reply.WAITING)
    seated_at = models.ForeignKey(
        Encounter, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    # The seat that they would have. Its sheet is a copy, so the host gets what they approve.
    name = models.CharField(max_length=NAME_LENGTH + 4)
    character = models.ForeignKey(
        Character, models.CASCADE, null=True, blank=True, related_name="takers"
    )
    sheet: Any = models.JSONField()
    side = models.CharField(max_length=NAME_LENGTH, blank=True)
    colour = models.CharField(max_length=10, choices=Colour)
    holder = models.CharField(max_length=10, choices=Holder)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="takers"
    )
    guest_key = models.CharField(max_length=32, blank=True)
    accepts_death = models.BooleanField(default=False)

    objects = TakerQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("taker", args=[self.pk])

    @property
    def person(self) -> Person:
        return Person(self.user, self.guest_key)
