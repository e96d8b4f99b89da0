from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import Count, Q
from django.urls import reverse

from .fields import NAME_LENGTH, SystemField, ruleset_choices, validate_one_line
from .followers import Follower


class Colour(models.TextChoices):
    CRIMSON = "crimson"
    AZURE = "azure"
    MOSS = "moss"
    AMBER = "amber"
    VIOLET = "violet"
    TEAL = "teal"
    ROSE = "rose"
    SLATE = "slate"


class CharacterQuerySet(models.QuerySet["Character"]):
    def able_to_fight(self) -> Self:
        return self.filter(is_retired=False).exclude(seats__is_dead=True)

    def with_record(self) -> Self:
        """A record is counted from seats, so that an undo takes a death or a win back with it."""
        return self.annotate(
            wins=Count("seats", filter=Q(seats__outcome="won")),
            losses=Count("seats", filter=Q(seats__outcome="lost")),
            draws=Count("seats", filter=Q(seats__outcome="drew")),
            deaths=Count("seats", filter=Q(seats__is_dead=True)),
        )


class Character(Follower):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=NAME_LENGTH, validators=[validate_one_line])
    ruleset = SystemField("system", max_length=30, choices=ruleset_choices)
    sheet = models.JSONField(default=dict, blank=True)
    colour = models.CharField(max_length=10, choices=Colour, default=Colour.CRIMSON)
    portrait = models.FileField(upload_to="portraits/", blank=True, db_index=True)
    is_npc = models.BooleanField("NPC", default=False)
    is_retired = models.BooleanField("retired", default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        indexes = [models.Index(fields=["ruleset"], name="characters_by_system")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("character", args=[self.pk])

    def read_sheet(self) -> Any:
        return self.system.read_sheet(self.sheet)

    @property
    def needs_gm(self) -> bool:
        return self.is_npc or self.system.is_npc(self.read_sheet())

    @property
    def is_dead(self) -> bool:
        return self.pk is not None and self.seats.filter(is_dead=True).exists()
