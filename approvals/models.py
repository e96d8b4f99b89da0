"""What a group asks of a system's sheets, and the characters that its members have put forward."""

from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse

from encounters.models import Character, Group, Membership, RulebookVersion
from encounters.models.fields import StructField, is_stored
from rulesets import registry
from rulesets.engine.runner import AnySystem

from .caps import Caps
from .changes import Change, Sheet, changes

NOTE_LENGTH = 500


def version_of(system: AnySystem) -> RulebookVersion | None:
    """Only a stored rulebook has versions."""
    if not is_stored(system.key):
        return None
    versions = RulebookVersion.objects.filter(key=system.key, digest=getattr(system, "digest", ""))
    return versions.order_by("number").last()


class StandardQuerySet(models.QuerySet["Standard"]):
    def in_force(self) -> Self:
        return self.filter(is_in_force=True)


class Standard(models.Model):
    """The row stays when it asks for nothing, so that turning approval off loses none given."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="standards")
    ruleset = models.CharField("system", max_length=30)
    caps = StructField(shape="approvals.caps.Caps", default=Caps)
    # Of a stored rulebook: the one whose fields the caps name.
    version = models.ForeignKey(
        RulebookVersion, models.CASCADE, null=True, blank=True, related_name="+"
    )
    needs_approval = models.BooleanField("approval", default=False)
    trusts_starters = models.BooleanField("trust in starters", default=False)
    is_in_force = models.BooleanField(default=False)

    objects = StandardQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["group", "ruleset"], name="one_standard")]

    def __str__(self) -> str:
        return f"{self.system.name} sheets in {self.group}"

    def get_absolute_url(self) -> str:
        return reverse("sheets", args=[self.group.code, self.ruleset])

    @property
    def system(self) -> AnySystem:
        return registry.find(self.ruleset)

    def caps_under(self, system: AnySystem) -> Caps:
        caps: Caps = self.caps
        return caps.carried(self.version.system if self.version else system, system)

    def breaches(self, sheet: Sheet) -> list[str]:
        return list(self.caps_under(sheet.system).breaches(sheet.system, sheet.values))

    def waves_through(self, sheet: Sheet) -> bool:
        """Whether it can do without a GM's word."""
        starters = sheet.system.starters.values() if self.trusts_starters else ()
        return not self.needs_approval or sheet.system.read_sheet(sheet.values) in starters


class State(models.TextChoices):
    WAITING = "waiting", "Waiting for a GM"
    APPROVED = "approved"
    SENT_BACK = "sent_back"


class Submission(models.Model):
    """`state` sorts a GM's list. Who may play is decided by comparing a sheet with `approved`."""

    standard = models.ForeignKey(Standard, models.CASCADE, related_name="submissions")
    member = models.ForeignKey(Membership, models.CASCADE, related_name="submissions")
    character = models.ForeignKey(Character, models.CASCADE, related_name="submissions")
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    approved = models.JSONField(null=True, blank=True)  # the last sheet that was
    version = models.ForeignKey(  # of that sheet
        RulebookVersion, models.CASCADE, null=True, blank=True, related_name="+"
    )
    note = models.TextField(blank=True)
    judged_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["updated_at", "pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["standard", "character"], name="one_submission")
        ]

    def __str__(self) -> str:
        return f"{self.character} in {self.standard.group}"

    def get_absolute_url(self) -> str:
        standard = self.standard
        return reverse("sheet", args=[standard.group.code, standard.ruleset, self.character_id])

    @property
    def sheet(self) -> Sheet:
        """As it is today."""
        return Sheet.of(self.character.system, self.character.sheet)

    @property
    def approved_sheet(self) -> Sheet | None:
        if self.approved is None:
            return None
        return Sheet(self.version.system if self.version else self.standard.system, self.approved)

    @property
    def changes(self) -> list[Change]:
        """Since it was approved."""
        return changes(was, self.sheet) if (was := self.approved_sheet) else []

    @property
    def is_as_approved(self) -> bool:
        return self.approved is not None and not self.changes
