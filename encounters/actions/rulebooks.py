"""Keeping rulebooks. No table is touched: each has its own copy of the version it began under."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.dispatch import Signal
from django.utils.text import Truncator
from msgspec import structs

from encounters.models import Group, RulebookVersion, StoredRulebook
from encounters.models.rulebooks import CREDIT_LENGTH, NAME_LENGTH, NOTE_LENGTH
from encounters.names import name_for_copy
from encounters.people import User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.throttle import throttle
from rulesets import rulebooks
from rulesets.rulebooks import RulebookSystem

from . import following

MOST_RULEBOOKS = 50  # that one account or one group keeps
MOST_VERSIONS = 200  # of one rulebook
VERSIONS_AN_HOUR = 60  # by one account

# A rulebook has a new version. Receivers get `version`, any `previous` one and `user`, within the
# transaction.
published = Signal()

Keeper = User | Group


def create(user: User, name: str, group: Group | None = None) -> StoredRulebook:
    """A private rulebook, with no version yet."""
    keeper = group or user
    with holding_room(user, keeper):
        return keeper.rulebooks.create(name=name[:NAME_LENGTH])


def publish(
    user: User, rulebook: StoredRulebook, text: str | bytes, note: str = ""
) -> RulebookVersion:
    """Raises `BadRulebook` unless the text passes its check, and refuses one that is no change."""
    system = rulebooks.system_for(text)
    if len(note) > NOTE_LENGTH:
        raise Refused(f"A version's note can have {NOTE_LENGTH:,} characters.")
    with changing(user, rulebook) as fresh:
        previous = fresh.current
        if previous and previous.digest == system.digest:
            raise Refused(f"Nothing has changed since version {previous.number}.")
        if fresh.latest >= MOST_VERSIONS:
            raise Refused(f"A rulebook holds {MOST_VERSIONS} versions. Go on with a copy of it.")
        per = timedelta(hours=1)
        throttle(f"rulebooks:{user.pk}", limit=VERSIONS_AN_HOUR, per=per, what="new versions")
        fresh.latest, fresh.name, fresh.blurb = fresh.latest + 1, system.name, system.blurb
        fresh.save()
        version = fresh.versions.create(
            key=fresh.key,
            number=fresh.latest,
            text=system.rulebook,
            digest=system.digest,
            note=note,
            author=user,
        )
        if previous:
            following.follow(previous, version)
        published.send(StoredRulebook, version=version, previous=previous, user=user)
    rulebook.refresh_from_db()
    return version


def restore(user: User, rulebook: StoredRulebook, version: RulebookVersion) -> RulebookVersion:
    """Publish an earlier version again, so that the history loses nothing."""
    return publish(user, rulebook, version.text, f"Restored version {version.number}.")


@transaction.atomic
def upload(user: User, content: str | bytes, group: Group | None = None) -> StoredRulebook:
    """Raises `BadRulebook` unless the file passes its check."""
    rulebook = create(user, rulebooks.load(content).name, group)
    publish(user, rulebook, content, "Uploaded.")
    return rulebook


@transaction.atomic
def copy(user: User, system: RulebookSystem, group: Group | None = None) -> StoredRulebook:
    """The caller has checked that they may see it. The copy is private, and at version 1."""
    source = StoredRulebook.objects.filter(key=system.key).first()
    credit = system.name
    if source:
        credit += f" by {source.keeper}" + (f", from {source.credit}" if source.credit else "")
    taken = [system.name, *(group or user).rulebooks.values_list("name", flat=True)]
    rulebook = create(user, name_for_copy(system.name, taken), group)
    rulebook.copied_from, rulebook.credit = system.key, Truncator(credit).chars(CREDIT_LENGTH)
    rulebook.save()
    # In the file too, so that a download and a log's export carry it.
    in_file = system.book.credit or (rulebook.credit if source else "")
    book = structs.replace(system.book, name=rulebook.name, credit=in_file)
    publish(user, rulebook, rulebooks.save(book), f"Copied from “{system.name}”.")
    return rulebook


@contextmanager
def changing(user: User, rulebook: StoredRulebook) -> Iterator[StoredRulebook]:
    """Lock it, check that they may change it, and give it as it is under the lock."""
    with transaction.atomic():
        fresh = StoredRulebook.objects.select_for_update().filter(pk=rulebook.pk).first()
        if fresh is None:
            raise Stale("This rulebook has been deleted.")
        if not fresh.may_change(user):
            raise NotAllowed("This rulebook isn't yours to change. You can change a copy.")
        yield fresh


@contextmanager
def holding_room(user: User, keeper: Keeper) -> Iterator[None]:
    """One new rulebook at a time for each keeper, so that the limit holds."""
    with transaction.atomic():
        keepers = keeper._meta.model._default_manager
        keepers.select_for_update(no_key=True).filter(pk=keeper.pk).first()
        if isinstance(keeper, Group) and not keeper.memberships.filter(user=user, is_gm=True):
            raise NotAllowed("Only this group's GMs can do that.")
        if keeper.rulebooks.count() >= MOST_RULEBOOKS:
            raise Refused(f"{keeper} has {MOST_RULEBOOKS} rulebooks, the most. Delete one first.")
        yield
