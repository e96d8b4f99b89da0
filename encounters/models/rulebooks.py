"""Rulebooks that an account or a group keeps, and each one's versions."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self, TypeVar

from asgiref.local import Local
from django.conf import settings
from django.core.signals import request_finished, request_started
from django.db import models
from django.db.models import F, Q
from django.dispatch import receiver
from django.urls import reverse

from encounters.people import User
from rulesets import registry, rulebooks
from rulesets.engine.contract import Illegal
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem, carrying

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


H = TypeVar("H", bound="Follower")


class Pinned(models.Model):
    # The last version that it fitted, if that isn't the latest.
    left_at = models.ForeignKey(
        RulebookVersion, models.PROTECT, null=True, blank=True, editable=False, related_name="+"
    )

    class Meta:
        abstract = True

    def _system(self, ruleset: str) -> AnySystem:
        return self.left_at.system if self.left_at else registry.find(ruleset)


class Follower(Pinned):
    """A character or a monster. Its `system` can always read its sheet."""

    # The values of fields that a version took away, in case a later one brings them back.
    set_aside = models.JSONField(default=dict, blank=True, editable=False)

    if TYPE_CHECKING:
        name: Any
        ruleset: Any
        sheet: Any

    class Meta:
        abstract = True

    @property
    def system(self) -> AnySystem:
        return self._system(self.ruleset)

    @property
    def to_mend(self) -> list[str]:
        """What keeps it from its rulebook's latest version."""
        return self.carried_to(registry.find(self.ruleset)).to_mend if self.left_at_id else []

    def carried_to(self, system: AnySystem) -> carrying.Carried:
        """Its sheet for another version of its system, such as the one that a table keeps."""
        if isinstance(system, RulebookSystem) and is_stored(system.key):
            own = self.system
            if isinstance(own, RulebookSystem) and own.digest != system.digest:
                return carrying.sheet(self.sheet, own, system, self.set_aside)
        return carrying.Carried(self.sheet, [], self.set_aside)

    def sheet_under(self, system: AnySystem) -> dict[str, Any]:
        """Raises `Illegal`, with what to mend, unless it fits."""
        sheet, to_mend, _ = self.carried_to(system)
        if to_mend:
            raise Illegal(
                f"{self.name} doesn't fit this version of {system.name}. {' '.join(to_mend)}"
            )
        return sheet

    def bring_forward(self) -> list[str]:
        """Give it the nearest sheet of the latest version, unsaved, and say what was amiss."""
        if not self.left_at:
            return []
        self.sheet, to_mend, self.set_aside = self.carried_to(registry.find(self.ruleset))
        self.left_at = None
        return to_mend

    def catch_up(self) -> None:
        """Bring it forward if it fits. Saves nothing."""
        if not self.to_mend:
            self.bring_forward()


def fitting(rows: Iterable[H], system: AnySystem) -> list[H]:
    """Those that fit this version, each as it would be under it. None is to be saved so."""
    if not is_stored(system.key):
        return list(rows)
    found, behind = [], version_behind(system)
    for row in rows:
        sheet, to_mend, set_aside = row.carried_to(system)
        if not to_mend:
            row.sheet, row.set_aside, row.left_at = sheet, set_aside, behind
            found.append(row)
    return found


def version_behind(system: AnySystem) -> RulebookVersion | None:
    """The `left_at` of something new that is made for this system."""
    if not (isinstance(system, RulebookSystem) and is_stored(system.key)):
        return None
    if system.digest == getattr(registry.find(system.key), "digest", ""):
        return None
    return RulebookVersion.objects.filter(key=system.key, digest=system.digest).last()
