"""Sharing a rulebook, handing it on, and deleting it."""

from django.apps import apps
from django.db import transaction
from django.db.models import Exists, OuterRef

from encounters.messaging.news import tell_of
from encounters.models import Group, RulebookVersion, Sharing, StoredRulebook
from encounters.people import User
from encounters.refusals import NotAllowed, Refused

from .following import keepers
from .rulebooks import changing, holding_room


def share(user: User, rulebook: StoredRulebook, sharing: Sharing) -> None:
    with changing(user, rulebook) as fresh:
        if sharing == Sharing.LISTED and fresh.is_barred:
            raise Refused("This site's operator has unlisted it. You can still share it by link.")
        if sharing != Sharing.PRIVATE and not fresh.latest:
            raise Refused("Publish a version first.")
        fresh.sharing = sharing
        fresh.save(update_fields=["sharing"])


def hand_over(user: User, rulebook: StoredRulebook, group: Group | None) -> None:
    """To a group of which they are a GM or, from such a group, to themself."""
    keeper = group or user
    with changing(user, rulebook) as fresh:
        if keeper == fresh.keeper:
            return
        with holding_room(user, keeper):
            were = keepers(fresh)
            fresh.owner, fresh.group = None if group else user, group
            fresh.save(update_fields=["owner", "group"])
        # A group that has lost it may have lost its page too.
        page = rulebook.group.get_absolute_url() if rulebook.group else fresh.get_absolute_url()
        others = {*were, *keepers(fresh)} - {user.pk}
        tell_of(others, f"{fresh} is now kept by {keeper}.", about=fresh.name, path=page)


def delete(user: User, rulebook: StoredRulebook) -> None:
    with changing(user, rulebook) as fresh:
        if fresh.group:
            others, page = set(keepers(fresh)) - {user.pk}, fresh.group.get_absolute_url()
            tell_of(others, f"The group's {fresh} has been deleted.", about=fresh.name, path=page)
        fresh.delete()
        clear_away()


def clear_away() -> None:
    """Of deleted rulebooks, keep only the rules themselves, and only while anything uses them."""
    orphans = RulebookVersion.objects.filter(rulebook=None)
    if not orphans.exists():
        return
    unused = orphans
    for model in apps.get_models():
        if not model._meta.proxy and any(f.name == "ruleset" for f in model._meta.fields):
            unused = unused.exclude(Exists(model._default_manager.filter(ruleset=OuterRef("key"))))
    unused.delete()
    orphans.exclude(note="", author=None).update(note="", author=None)


@transaction.atomic
def bar(operator: User, rulebook: StoredRulebook, *, is_barred: bool = True) -> bool:
    """Take it out of the library, or let it be listed again. Gives whether that was a change."""
    if not operator.has_perm("encounters.change_storedrulebook"):
        raise NotAllowed("Only this site's operator can do that.")
    fresh = StoredRulebook.objects.select_for_update().filter(pk=rulebook.pk).first()
    if fresh is None or fresh.is_barred == is_barred:
        return False
    fresh.is_barred = is_barred
    if fresh.sharing == Sharing.LISTED:
        fresh.sharing = Sharing.LINK
    fresh.save(update_fields=["is_barred", "sharing"])
    text = (
        f"This site's operator has taken {fresh} out of the library. Its tables go on."
        if is_barred
        else f"This site's operator lets you list {fresh} again."
    )
    tell_of(keepers(fresh), text, about=fresh.name, path=fresh.get_absolute_url())
    return True
