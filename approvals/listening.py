"""A sheet that changes goes back to the GMs, and one that is changed back is approved again."""

from typing import Any

from django.db.models import QuerySet
from django.db.models.signals import post_save
from django.dispatch import receiver

from encounters.actions.rulebooks import published
from encounters.models import Character, RulebookVersion

from . import gate, news
from .models import State, Submission


@receiver(post_save, sender=Character)
def _follow_edit(instance: Character, created: bool, raw: bool, **kwargs: Any) -> None:
    if not (created or raw):
        _review(instance.submissions.all())


@receiver(published)
def _follow_rulebook(version: RulebookVersion, **kwargs: Any) -> None:
    _review(Submission.objects.filter(standard__ruleset=version.key))


def _review(submissions: QuerySet[Submission]) -> None:
    once_approved = submissions.filter(approved__isnull=False)
    for submission in once_approved.select_related("standard__group", "character", "version"):
        since, was_approved = submission.changes, submission.state == State.APPROVED
        if was_approved == (not since):
            continue
        state = State.WAITING if since else State.APPROVED
        submission.state, submission.note = state, ""
        submission.save(update_fields=["state", "note", "updated_at"])
        if since and submission.standard.needs_approval:
            text = f"{submission.character} needs approval again: {gate.in_brief(since)}."
            news.tell_owner(submission, text)
            news.tell_gms(submission, text)
