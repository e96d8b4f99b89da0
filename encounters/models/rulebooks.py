"""Rulebooks that an account or a group keeps, and each one's versions."""

import re
from typing import Any, Self

from asgiref.local import Local
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.db import models
from django.db.models import F, Q
from django.dispatch import receiver
from django.urls import reverse

from encounters.people import User
from rulesets import registry, rulebooks
from rulesets.rulebooks import RulebookSystem

from .fields import is_stored, new_rulebook_key, validate_one_line
from .groups import Group

NAME_LENGTH = 44  # as in the file
CREDIT_LENGTH = 300
NOTE_LENGTH = 1000

# A page may ask for one system for each of its rows, so a request remembers what it has found.
_request = Local()


class Sharing(models.TextChoices):
    PRIVATE = "private", "Private"
    LINK = "link", "By link"
    LISTED = "listed", "Listed"


class StoredRulebookQuerySet(models.QuerySet["StoredRulebook"]):
    def published(self) -> Self:
        return self.filter(latest__gt=0)

    def listed(self) -> Self:
        return self.published().filter(sharing=Sharing.LISTED)

    def kept_by(self, user: User) -> Self:
        """Those that they may change."""
        groups = user.memberships.filter(is_gm=True).values("group_id")
        return self.filter(Q(owner=user) | Q(group__in=groups))

    def known_to(self, user: User) -> Self:
        """Those that they may change, and what their other groups have published."""
        run = user.memberships.filter(is_gm=True).values("group_id")
        joined = Q(group__in=user.memberships.values("group_id"), latest__gt=0)
        return self.filter(Q(owner=user) | Q(group__in=run) | joined)


class StoredRulebook(models.Model):
    """Change it only through `actions.rulebooks`."""

    # Its link, and the `ruleset` of whatever is made for it.
    key = models.CharField(max_length=30, unique=True, default=new_rulebook_key, editable=False)
    name = models.CharField(max_length=NAME_LENGTH, validators=[validate_one_line])
    blurb = models.CharField(max_length=300, blank=True)  # like the name, its latest version's
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="rulebooks"
    )
    group = models.ForeignKey(
        Group, models.CASCADE, null=True, blank=True, related_name="rulebooks"
    )
    sharing = models.CharField(max_length=10, choices=Sharing, default=Sharing.PRIVATE)
    is_barred = models.BooleanField("unlisted by the operator", default=False)
    copied_from = models.CharField(max_length=30, blank=True)  # a shipped or a stored one's key
    credit = models.CharField(max_length=CREDIT_LENGTH, blank=True)  # which outlives that one
    latest = models.PositiveIntegerField("latest version", default=0)
    updated_at = models.DateTimeField("updated", auto_now=True)

    objects = StoredRulebookQuerySet.as_manager()

    class Meta:
        verbose_name = "rulebook"
        default_permissions = ("view", "change")  # for the operator's staff
        indexes = [
            models.Index(fields=["-updated_at"], condition=Q(sharing="listed"), name="library")
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(owner__isnull=False, group__isnull=True)
                | Q(owner__isnull=True, group__isnull=False),
                name="rulebooks_have_one_keeper",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("rulebook", args=[self.key])

    @property
    def keeper(self) -> User | Group:
        keeper = self.group or self.owner
        assert keeper
        return keeper

    @property
    def current(self) -> "RulebookVersion | None":
        return self.versions.filter(number=self.latest).first()

    def may_change(self, user: User | None) -> bool:
        if user and self.group:
            return self.group.memberships.filter(user=user, is_gm=True).exists()
        return user is not None and self.owner_id == user.pk

    def may_see(self, user: User | None) -> bool:
        """And so start a table with it, or copy it. Whoever asks has its link."""
        if not self.latest:
            return self.may_change(user)
        if self.sharing != Sharing.PRIVATE:
            return True
        if user and self.group:
            return self.group.memberships.filter(user=user).exists()
        return self.may_change(user)


class RulebookVersionQuerySet(models.QuerySet["RulebookVersion"]):
    def current(self) -> Self:
        return self.filter(number=F("rulebook__latest"))


class RulebookVersion(models.Model):
    """Its text never changes. It outlives its rulebook while anything is made for it."""

    rulebook = models.ForeignKey(
        StoredRulebook, models.SET_NULL, null=True, blank=True, related_name="versions"
    )
    key = models.CharField(max_length=30)  # its rulebook's
    number = models.PositiveIntegerField()
    text = models.TextField()
    digest = models.CharField(max_length=64)
    note = models.TextField(max_length=NOTE_LENGTH, blank=True)
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    created_at = models.DateTimeField(auto_now_add=True)

    objects = RulebookVersionQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["key", "number"], name="one_rulebook_version")
        ]

    def __str__(self) -> str:
        return f"Version {self.number}"

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        getattr(_request, "found", {}).clear()

    def get_absolute_url(self) -> str:
        return reverse("rulebook-version", args=[self.key, self.number])

    @property
    def system(self) -> RulebookSystem:
        return rulebooks.system_for(self.text, self.key)


def stored_system(key: str) -> RulebookSystem | None:
    """The registry's source. No move comes here, since a table has its own copy."""
    stem, _, digest = key.partition(registry.AT)
    if not (is_stored(stem) and re.fullmatch("[0-9a-f]*", digest)):
        return None
    found: dict[str, RulebookSystem | None] = getattr(_request, "found", {})
    if key not in found:
        versions = RulebookVersion.objects.filter(key=stem, digest__startswith=digest)
        version = versions.order_by("-number").first()
        found[key] = version.system if version else None
    return found[key]


@receiver(request_started)
def _remember(**signal: Any) -> None:
    _request.found = {}


@receiver(request_finished)
def _forget(**signal: Any) -> None:
    if hasattr(_request, "found"):
        del _request.found
