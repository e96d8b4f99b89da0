"""Whether a sheet may play at a group's rated tables."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.db.models import Exists, OuterRef, Q
from django.dispatch import receiver

from encounters.models import Character, Encounter
from encounters.table.listings import SHARED
from encounters.table.vetting import Unfit, shutting, vetting
from rulesets.engine.text import listed
from rulesets.rulebooks import RulebookSystem, carrying

from .changes import Change, Sheet, changes
from .models import Standard, State, Submission, version_of

_MOST_SAID = 3  # breaches or changes, in one sentence


class Verdict(NamedTuple):
    badge: str
    why_not: str = ""  # empty if it may play
    is_refusal: bool = False  # rather than a step yet to be taken


def standard_at(encounter: Encounter) -> Standard | None:
    found = Standard.objects.in_force().filter(group=encounter.group_id, ruleset=encounter.ruleset)
    return found.select_related("group", "version").first()


def submission_of(standard: Standard, character: Character | None) -> Submission | None:
    """A guest has no character, and a starter isn't saved until it sits down."""
    if not (character and character.pk):
        return None
    return standard.submissions.filter(character=character).first()


def last_approved(encounter: Encounter, character: Character) -> dict[str, Any] | None:
    """Its sheet as a GM last approved it, if that could still play at this table."""
    standard = standard_at(encounter)
    submission = submission_of(standard, character) if standard else None
    if not (standard and submission) or submission.version != version_of(encounter.system):
        return None
    sheet = submission.approved_sheet
    return sheet.values if sheet and not standard.breaches(sheet) else None


def judge(standard: Standard, name: str, sheet: Sheet, submission: Submission | None) -> Verdict:
    if why := over_the_caps(standard, name, sheet):
        return Verdict("Over the caps", why, is_refusal=True)
    since = _changes_since_approval(submission, sheet) if submission else None
    if since == []:
        return Verdict("Approved")
    if standard.waves_through(sheet):
        return Verdict("May play")
    rule = f"Only approved sheets play at the rated tables of {standard.group}"
    if submission is None:
        return Verdict("Not submitted", f"{rule}, and {name} hasn't been submitted.")
    if submission.state == State.SENT_BACK:
        return Verdict("Sent back", f"{rule}, and a GM has sent {name} back.", is_refusal=True)
    if since:
        why = f"{rule}, and {name} differs from what was approved: {in_brief(since)}."
        return Verdict("Changed, and waiting", why)
    return Verdict("Waiting for a GM", f"{rule}, and {name} is waiting for a GM.")


def over_the_caps(standard: Standard, name: str, sheet: Sheet) -> str:
    if not (breaches := standard.breaches(sheet)):
        return ""
    more = ["There is more besides."] if breaches[_MOST_SAID:] else []
    return " ".join(
        [f"{name} is over the caps of {standard.group}.", *breaches[:_MOST_SAID], *more]
    )


def in_brief(since: list[Change]) -> str:
    more = [f"{len(rest)} more"] if (rest := since[_MOST_SAID:]) else []
    return listed([*map(str, since[:_MOST_SAID]), *more])


def _changes_since_approval(submission: Submission, sheet: Sheet) -> list[Change] | None:
    if (approved := submission.approved_sheet) is None:
        return None
    old, new, approved_under = approved.system, sheet.system, submission.version
    if approved_under and isinstance(old, RulebookSystem) and isinstance(new, RulebookSystem):
        # A rematch keeps its version, and nobody can submit a sheet for an earlier one.
        played_under = version_of(new) if old.digest != new.digest else None
        if played_under and played_under.number < approved_under.number:
            approved = Sheet(new, carrying.sheet(approved.values, old, new).data)
    return changes(approved, sheet)


@receiver(vetting)
def _vet(
    encounter: Encounter,
    name: str,
    sheet: Mapping[str, Any],
    character: Character | None,
    **kwargs: Any,
) -> None:
    if (standard := standard_at(encounter)) is None:
        return
    submission = submission_of(standard, character)
    if why := judge(standard, name, Sheet.of(encounter.system, sheet), submission).why_not:
        if character is None or not standard.group.members.filter(pk=character.owner_id).exists():
            outsider = " That takes a member: sign in as one, or ask a GM for the invite link."
            raise Unfit(why + outsider * standard.needs_approval)
        raise Unfit(why, way_on=("See the group's sheets", standard.get_absolute_url()))


@receiver(shutting)
def _shut(**kwargs: Any) -> Q:
    """Only a member can submit a sheet."""
    strict = Standard.objects.filter(needs_approval=True, trusts_starters=False)
    here = strict.filter(group=OuterRef("group"), ruleset=OuterRef("ruleset"))
    return Q(Exists(here), visibility__in=SHARED)
