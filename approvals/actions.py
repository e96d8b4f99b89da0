"""A GM says what a sheet must be. A member submits one, and a GM approves it or sends it back."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.urls import reverse

from encounters.actions import characters
from encounters.actions.groups import as_gm, as_member
from encounters.models import Character, Group
from encounters.people import User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.vetting import Unfit
from encounters.throttle import throttle
from rulesets.engine.runner import AnySystem

from . import gate, news
from .caps import Caps
from .changes import Sheet, changes
from .models import NOTE_LENGTH, Standard, State, Submission, version_of

MOST_STANDARDS = 50  # in a group
MOST_SUBMITTED = 30  # by one member, for one system
CHANGES_AN_HOUR = 20  # to a group's standards, each of which every member hears of
SUBMISSIONS_AN_HOUR = 30
_HOUR = timedelta(hours=1)


def set_standard(
    user: User,
    group: Group,
    system: AnySystem,
    caps: Caps,
    *,
    needs_approval: bool = False,
    trusts_starters: bool = False,
) -> Standard:
    with as_gm(user, group) as group:
        if not system.starts_by_challenge:
            raise Refused(f"{system.name} has no rated tables. Its GM admits each character.")
        standard, is_new = group.standards.get_or_create(ruleset=system.key)
        if is_new and group.standards.count() > MOST_STANDARDS:
            raise Refused(f"A group can have rules for the sheets of {MOST_STANDARDS} systems.")
        before = standard.caps_under(system), standard.needs_approval, standard.trusts_starters
        if before == (caps, needs_approval, trusts_starters):
            return standard
        throttle(f"standards:{group.pk}", limit=CHANGES_AN_HOUR, per=_HOUR, what="changes to caps")
        standard.caps, standard.version = caps, version_of(system)
        standard.needs_approval, standard.trusts_starters = needs_approval, trusts_starters
        standard.is_in_force = needs_approval or bool(caps)
        standard.save()
        news.tell_members(standard, user)
        news.tell_those_held_up(standard)
    return standard


def submit(user: User, standard: Standard, character: Character) -> Submission:
    """This lets the group's GMs read the sheet. A starter becomes its player's here."""
    with as_member(user, standard.group) as member:
        standard = member.group.standards.get(pk=standard.pk)
        if not standard.needs_approval:
            raise Stale(f"{member.group} doesn't ask for approval of these sheets.")
        if character.owner != user:
            raise NotAllowed("That character isn't yours.")
        if character.ruleset != standard.ruleset:
            raise Refused(f"{character} isn't made for {standard.system.a_name}.")
        _require_within_caps(user, standard, character)
        submission = gate.submission_of(standard, character)
        if submission and submission.state != State.SENT_BACK:
            return submission
        able = user.characters.able_to_fight().filter(submissions__standard=standard)
        if not submission and able.count() >= MOST_SUBMITTED:
            raise Refused(f"You can have {MOST_SUBMITTED} submitted. Withdraw one first.")
        throttle(f"sheets:{user.pk}", limit=SUBMISSIONS_AN_HOUR, per=_HOUR, what="submissions")
        if character.pk is None:
            characters.save(character)
        submission, _ = standard.submissions.update_or_create(
            member=member, character=character, defaults={"state": State.WAITING}
        )
        news.tell_gms(submission, f"{user} has submitted {character} for approval.")
    return submission


def put_forward(user: User, group: Group, character: Character) -> None:
    """For something that starts later, so that a newcomer signs up and submits in one step."""
    standard = group.standards.in_force().filter(ruleset=character.ruleset).first()
    if standard is None:
        return
    _require_within_caps(user, standard, character)
    submission = gate.submission_of(standard, character)
    sheet = Sheet.of(character.system, character.sheet)
    if why := gate.judge(standard, character.name, sheet, submission).why_not:
        if submission and submission.state == State.SENT_BACK:
            raise Unfit(why, way_on=("Read the GM's note", submission.get_absolute_url()))
        submit(user, standard, character)


def withdraw(user: User, submission: Submission) -> None:
    """Its approval goes, and the GMs can no longer read it."""
    with as_member(user, submission.standard.group) as member:
        if submission.member_id != member.pk:
            raise NotAllowed("That character isn't yours.")
        submission.delete()
        news.tell_those_held_up(submission.standard, submission)


def approve(user: User, submission: Submission, note: str = "") -> None:
    with _judging(user, submission, note) as fresh:
        _require_within_caps(user, fresh.standard, fresh.character)
        fresh.state = State.APPROVED
        fresh.approved, fresh.version = fresh.sheet.values, version_of(fresh.sheet.system)


def send_back(user: User, submission: Submission, note: str = "") -> None:
    """Turning down a change leaves the approved sheet good, should its player go back to it."""
    with _judging(user, submission, note) as fresh:
        if not note.strip():
            raise Refused("Write a note, so that its player knows what to change.")
        if fresh.is_as_approved:
            fresh.approved = fresh.version = None
        fresh.state = State.SENT_BACK


@contextmanager
def _judging(user: User, seen: Submission, note: str) -> Iterator[Submission]:
    """A GM's word is for the sheet that they read, and no other."""
    with as_gm(user, seen.standard.group):
        if len(note) > NOTE_LENGTH:
            raise Refused(f"A note can have {NOTE_LENGTH} characters.")
        # An edit waits for this, and then finds the verdict.
        Character.objects.select_for_update(no_key=True).filter(pk=seen.character_id).first()
        fresh = Submission.objects.filter(pk=seen.pk).first()
        if fresh is None:
            raise Stale(f"{seen.character} is no longer submitted.")
        if since := changes(seen.sheet, fresh.sheet):
            raise Stale(f"{fresh.character} has just changed: {gate.in_brief(since)}. Look again.")
        yield fresh
        fresh.note, fresh.judged_by = note, user
        fresh.save()
        if fresh.character.owner != user:
            verdict = fresh.get_state_display().lower()
            news.tell_owner(fresh, f"{fresh.character} is {verdict}. {note}".strip())
        news.tell_those_held_up(fresh.standard, fresh)


def _require_within_caps(user: User, standard: Standard, character: Character) -> None:
    if character.left_at_id:
        raise Refused(f"{character} must first be mended to fit {standard.system.name}.")
    sheet = Sheet.of(character.system, character.sheet)
    if why := gate.over_the_caps(standard, character.name, sheet):
        if character.pk and character.owner == user:
            raise Unfit(why, (f"Edit {character}", reverse("character-edit", args=[character.pk])))
        raise Unfit(why)
