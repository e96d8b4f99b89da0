"""Named sets of options that an account or a group keeps, and each set's versions."""

import re
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse

from encounters.people import User
from rulesets import registry
from rulesets.engine.differences import Difference, differences
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem, carrying

from .editions import Edition
from .fields import NAME_LENGTH, new_key, validate_one_line
from .followers import Pinned
from .groups import Group

NOTE_LENGTH = 1000


class HouseRules(models.Model):
    """Change them only through `actions.house_rules`."""

    key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)  # its link
    ruleset = models.CharField("system", max_length=30)
    name = models.CharField(max_length=NAME_LENGTH, validators=[validate_one_line])
    note = models.TextField(max_length=NOTE_LENGTH, blank=True)
    owner = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="house_rules"
    )
    group = models.ForeignKey(
        Group, models.CASCADE, null=True, blank=True, related_name="house_rules"
    )
    is_default = models.BooleanField(default=False)  # for its group's new tables
    latest = models.PositiveIntegerField("latest version", default=0)

    class Meta:
        verbose_name_plural = "house rules"
        default_permissions = ()
        constraints = [
            models.CheckConstraint(
                condition=Q(owner__isnull=False, group__isnull=True, is_default=False)
                | Q(owner__isnull=True, group__isnull=False),
                name="house_rules_have_one_keeper",
            ),
            models.UniqueConstraint(
                fields=["group", "ruleset"], condition=Q(is_default=True), name="one_default"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("house-rules", args=[self.key])

    @property
    def system(self) -> AnySystem:
        return registry.find(self.ruleset)

    @property
    def keeper(self) -> User | Group:
        keeper = self.group or self.owner
        assert keeper
        return keeper

    @property
    def current(self) -> "Version":
        return self.versions.get(number=self.latest)

    def is_kept_by(self, user: User) -> bool:
        """Whether they may change it."""
        if self.group:
            return self.group.memberships.filter(user=user, is_gm=True).exists()
        return self.owner_id == user.pk


class VersionQuerySet(models.QuerySet["Version"]):
    def current(self) -> Self:
        """The latest of each set, by the set's name."""
        latest = self.filter(number=F("rules__latest")).select_related("rules__group")
        return latest.order_by("rules__name", "rules_id")

    def known_to(self, user: User) -> Self:
        """Of their own sets, and their groups'."""
        groups = user.memberships.values("group_id")
        return self.filter(Q(rules__owner=user) | Q(rules__group__in=groups))

    def default_of(self, group: Group, ruleset: str) -> "Version | None":
        default = self.filter(rules__group=group, rules__ruleset=ruleset, rules__is_default=True)
        return default.current().first()

    def by_token(self, token: str, ruleset: str) -> "Version | None":
        if not (match := re.fullmatch(r"([0-9a-f]{32})\.([0-9]{1,9})", token)):
            return None
        found = self.filter(rules__key=match[1], number=match[2], rules__ruleset=ruleset)
        return found.filter(left_at=None).select_related("rules__group").first()


class Version(Pinned):
    """Never changed, once saved."""

    rules = models.ForeignKey(HouseRules, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    options = models.JSONField(default=dict, blank=True)  # only what differs from the book
    note = models.TextField(max_length=NOTE_LENGTH, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = VersionQuerySet.as_manager()

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["rules", "number"], name="one_version")]

    def __str__(self) -> str:
        return str(self.edition)

    def get_absolute_url(self) -> str:
        return reverse("house-rules", args=[self.rules.key], query={"version": self.number})

    @property
    def token(self) -> str:
        """Names it in a form or a query. It holds the set's link, which is all that use takes."""
        return f"{self.rules.key}.{self.number}"

    @property
    def edition(self) -> Edition:
        return Edition(self.rules.name, self.number, self.options)

    @property
    def system(self) -> AnySystem:
        return self._system(self.rules.ruleset)

    @property
    def options_today(self) -> dict[str, Any]:
        """Its options, or the nearest that its rulebook's latest version allows."""
        latest = self.rules.system
        if self.left_at and isinstance(latest, RulebookSystem):
            return carrying.options(self.options, self.left_at.system, latest).data
        return dict(self.options)

    def read_options(self) -> Any:
        return self.system.read_options(self.options)

    def changes(self, since: "Version | None" = None) -> list[Difference]:
        """From an earlier version, or else from the book."""
        if since and since.left_at_id != self.left_at_id:  # Their options aren't the same ones.
            since = None
        return differences(self.read_options(), since.read_options() if since else None)
