"""What is made for a system, and follows a stored rulebook from one version to the next."""

from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from django.db import models

from rulesets import registry
from rulesets.engine.contract import Illegal
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks import RulebookSystem, carrying

from .fields import is_stored
from .rulebooks import RulebookVersion

_MOST_TRIED = 20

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


def sheet_for(system: AnySystem, sheet: dict[str, Any]) -> dict[str, Any]:
    """A sheet that may be of another version of this rulebook, as a guest's from last week is.

    If it fits none of the latest few, it comes back as it is, for the rules to refuse.
    """
    if not (isinstance(system, RulebookSystem) and is_stored(system.key)):
        return sheet
    others = RulebookVersion.objects.filter(key=system.key).order_by("-number")[:_MOST_TRIED]
    with suppress(Illegal):
        system.read_sheet(sheet)
        return sheet
    for other in others:
        with suppress(Illegal):
            carried = carrying.sheet(sheet, other.system, system)
            if not carried.to_mend:
                return carried.data
    return sheet


def version_behind(system: AnySystem) -> RulebookVersion | None:
    """The `left_at` of something new that is made for this system."""
    if not (isinstance(system, RulebookSystem) and is_stored(system.key)):
        return None
    if system.digest == getattr(registry.find(system.key), "digest", ""):
        return None
    return RulebookVersion.objects.filter(key=system.key, digest=system.digest).last()
