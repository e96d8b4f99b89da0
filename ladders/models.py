"""What a ladder is worked out from. No rating is stored, and nor is a title's holder."""

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from encounters.models import Character, Encounter, Group
from encounters.models.characters import CharacterQuerySet
from encounters.models.fields import NAME_LENGTH, validate_one_line

REASON_LENGTH = 200


class Bout(models.Model):
    """A fight that counts on its group's ladder. Its seats say who won, unless a GM has ruled."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, primary_key=True)
    ended_at = models.DateTimeField(null=True, blank=True)  # none while its ending is undone
    changed_at = models.DateTimeField(auto_now=True)

    is_void = models.BooleanField(default=False)
    is_overruled = models.BooleanField(default=False)
    winner = models.CharField(max_length=NAME_LENGTH + 4, blank=True)  # if so; blank is a draw
    reason = models.TextField(blank=True)
    ruled_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.encounter)


class Season(models.Model):
    """Every ladder of the group starts afresh here. The first season needs no row."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons")
    number = models.PositiveSmallIntegerField()
    name = models.CharField(max_length=NAME_LENGTH, blank=True, validators=[validate_one_line])
    started_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["number"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["group", "number"], name="one_season")]

    def __str__(self) -> str:
        return self.name or f"Season {self.number}"


class Title(models.Model):
    group = models.ForeignKey(Group, models.CASCADE, related_name="titles")
    ruleset = models.CharField("system", max_length=30)
    name = models.CharField(max_length=NAME_LENGTH, validators=[validate_one_line])

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["group", "ruleset", "name"], name="one_title_name")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("title", args=[self.group.code, self.pk])

    def eligible(self) -> CharacterQuerySet:
        """The characters who could hold it."""
        members = Character.objects.filter(owner__memberships__group=self.group_id)
        return members.filter(ruleset=self.ruleset, is_npc=False).able_to_fight()


class Award(models.Model):
    """A GM gives a title to a character, or leaves it vacant."""

    title = models.ForeignKey(Title, models.CASCADE, related_name="awards")
    # Like a seat's, the id outlives the character.
    character = models.ForeignKey(
        Character, models.DO_NOTHING, null=True, blank=True, db_constraint=False, related_name="+"
    )
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    reason = models.CharField(max_length=REASON_LENGTH, blank=True, validators=[validate_one_line])
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.title}: {self.name or 'vacant'}"


class TitleMatch(models.Model):
    """A table whose winner takes a title, if it hasn't changed hands since the challenge."""

    encounter = models.OneToOneField(Encounter, models.CASCADE, primary_key=True)
    title = models.ForeignKey(Title, models.CASCADE, related_name="matches")
    last_holder = models.PositiveBigIntegerField(null=True, blank=True)  # a character's id

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.encounter}, for {self.title}"
