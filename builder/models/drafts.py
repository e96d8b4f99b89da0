"""A rulebook as its authors last left it, which may be broken."""

from typing import Any

from django.db import models
from msgspec import Struct

from encounters.models import StoredRulebook
from encounters.models.fields import StructField


class Content(Struct, frozen=True):
    # Its lists, dicts and keys are the format's, and its values are whatever was typed.
    data: dict[str, Any]
    # As typed in the text view, until a form is next used. If it can't be read, `data` is older.
    text: str = ""


class Draft(models.Model):
    """Change it only through `actions.drafts`."""

    rulebook = models.OneToOneField(StoredRulebook, models.CASCADE, related_name="draft")
    content = StructField(shape="builder.models.drafts.Content")
    passed = models.TextField(blank=True)  # the file, when it last passed its check
    revision = models.PositiveIntegerField(default=0)
    based_on = models.PositiveIntegerField(default=0)  # a version's number
    typing = models.CharField(max_length=64, blank=True)  # who last typed where: see `drafts.save`
    saved_at = models.DateTimeField(auto_now=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Draft of {self.rulebook}"

    @property
    def data(self) -> dict[str, Any]:
        data: dict[str, Any] = self.content.data
        return data

    @property
    def is_overtaken(self) -> bool:
        """Whether a version has been made without it, by a restore or an upload."""
        return self.based_on != self.rulebook.latest


class EarlierDraft(models.Model):
    """What Undo brings back or, once it is undone, Redo."""

    draft = models.ForeignKey(Draft, models.CASCADE, related_name="history")
    content = StructField(shape="builder.models.drafts.Content")
    based_on = models.PositiveIntegerField()
    is_undone = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"Earlier {self.draft}"
