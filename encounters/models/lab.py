from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from rulesets.lab.tasks import Findings, Solving

from .fields import StructField, new_key


class Stage(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    FINISHED = "finished"  # perhaps at one of its limits
    CANCELLED = "cancelled"
    FAILED = "failed"


LIVE = Q(stage__in=["queued", "running"])


class Run(models.Model):
    """One task for the Lab's worker: a person's run, or an estimate for a table."""

    # A run's is random, and is its link. An estimate's is a hash of its task, so it is done once.
    key = models.CharField(max_length=64, unique=True, default=new_key, editable=False)
    is_estimate = models.BooleanField(default=False)
    owner = models.CharField(max_length=50, db_index=True)  # one of Person.keys, or a table
    task = StructField(shape="rulesets.lab.tasks.Task")
    most_seconds = models.PositiveSmallIntegerField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    stage = models.CharField(max_length=10, choices=Stage, default=Stage.QUEUED, db_index=True)
    findings = StructField(shape="rulesets.lab.tasks.Findings", default=Findings)
    seconds = models.FloatField(default=0)  # spent on it so far

    host = models.CharField(max_length=255, blank=True)
    claims = models.PositiveIntegerField(default=0)  # only the latest claimant may write
    seen_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["host"], condition=Q(stage="running"), name="one_run_a_host"
            )
        ]

    def __str__(self) -> str:
        return f"Run {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("lab-run", args=[self.key])

    @property
    def is_solving(self) -> bool:
        return isinstance(self.task, Solving)

    @property
    def ahead(self) -> int:
        """How many runs it waits behind."""
        return Run.objects.filter(LIVE, is_estimate=False, pk__lt=self.pk).count()

    @property
    def is_live(self) -> bool:
        return self.stage in (Stage.QUEUED, Stage.RUNNING)
