"""Founding, joining and running a group. While it has members, it has a GM."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction

from encounters.models import Group, Membership, Visibility
from encounters.models.fields import new_key
from encounters.people import User
from encounters.refusals import NotAllowed, Refused, Stale
from rulesets.engine.runner import AnySystem

from . import house_rules, partings

MOST_GROUPS = 50  # that one account is in
MOST_MEMBERS = 2000


@transaction.atomic
def found(user: User, group: Group) -> None:
    """Save a new group, with its founder as GM."""
    _require_room(user)
    group.save()
    group.memberships.create(user=user, is_gm=True)


def join(user: User, key: str) -> Group:
    with transaction.atomic():
        group = Group.objects.select_for_update().filter(invite_key=key).first()
        if group is None:
            raise Stale("This invitation has been withdrawn.")
        if not group.memberships.filter(user=user).exists():
            _require_room(user)
            if group.memberships.count() >= MOST_MEMBERS:
                raise Refused(f"This group is full: it holds {MOST_MEMBERS:,} members.")
            group.memberships.create(user=user)
            group.removed.remove(user)
    return group


def describe(user: User, group: Group, *, name: str, description: str) -> None:
    with as_gm(user, group) as group:
        group.name, group.description = name, description
        group.save()


def set_options(user: User, group: Group, system: AnySystem, options: dict[str, Any]) -> None:
    """Saved as a version of its default house rules."""
    house_rules.set_usual(user, group, system, options)


def revoke_invitation(user: User, group: Group) -> None:
    with as_gm(user, group) as group:
        group.invite_key = new_key()
        group.save()


def set_gm(user: User, group: Group, member_id: int, *, is_gm: bool) -> Membership:
    with as_gm(user, group) as group:
        member = _member(group, member_id)
        if not is_gm:
            _require_another_gm(member)
        member.is_gm = is_gm
        member.save()
    return member


def remove(user: User, group: Group, member_id: int) -> Membership:
    """The invite link changes too, or they could walk straight back in."""
    with as_gm(user, group) as group:
        member = _member(group, member_id)
        if member.user_id == user.pk:
            raise Refused("You can't remove yourself. Leave the group instead.")
        group.invite_key = new_key()
        group.save()
        _part(member)
        partings.expel(member.user, group)
    return member


def leave(user: User, group: Group, *, appoints_heir: bool = False) -> None:
    """The last GM must name another first, or have the longest-standing member appointed."""
    with as_member(user, group) as member:
        others = member.group.memberships.exclude(pk=member.pk)
        heir = others.order_by("-is_gm", "pk").first()
        if heir and appoints_heir:
            others.filter(pk=heir.pk).update(is_gm=True)
        if heir:
            _require_another_gm(member)
            _part(member)
        else:
            _disband(member.group, user)


@contextmanager
def as_member(user: User, group: Group) -> Iterator[Membership]:
    """One change at a time, so that two GMs can't demote each other at once."""
    with transaction.atomic():
        fresh = Group.objects.select_for_update().filter(pk=group.pk).first()
        member = fresh.memberships.filter(user=user).first() if fresh else None
        if member is None:
            raise NotAllowed("You aren't in this group.")
        yield member


@contextmanager
def as_gm(user: User, group: Group) -> Iterator[Group]:
    with as_member(user, group) as member:
        if not member.is_gm:
            raise NotAllowed("Only this group's GMs can do that.")
        yield member.group


def _member(group: Group, pk: int) -> Membership:
    member = group.memberships.filter(pk=pk).first()
    if member is None:
        raise Stale("They are no longer in this group.")
    return member


def _require_room(user: User) -> None:
    if user.memberships.count() >= MOST_GROUPS:
        raise Refused(f"An account can be in {MOST_GROUPS} groups. Leave one first.")


def _require_another_gm(member: Membership) -> None:
    if not member.group.memberships.filter(is_gm=True).exclude(pk=member.pk).exists():
        raise Refused("A group needs a GM. Make another member one first.")


def _part(member: Membership) -> None:
    member.group.bestiary.filter(owner=member.user).update(group=None)
    member.delete()
    partings.part(member.user, member.group)


def _disband(group: Group, last_member: User) -> None:
    group.house_rules.update(group=None, owner=last_member, is_default=False)
    group.rulebooks.update(group=None, owner=last_member)
    group.encounters.filter(visibility=Visibility.GROUP).update(visibility=Visibility.PRIVATE)
    group.delete()
