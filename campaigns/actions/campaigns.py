"""Starting a campaign, changing its terms, and ending it."""

from django.db import transaction
from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from encounters.actions import groups
from encounters.messaging.news import tell_of
from encounters.models import Encounter, Group, Membership
from encounters.people import User
from encounters.refusals import NotAllowed, Refused
from encounters.table.viewers import Viewer

from . import chapters
from .locking import running

MOST_CAMPAIGNS = 50  # in a group


def homes(user: User, first: Encounter | None = None) -> QuerySet[Group]:
    """Where they may start one: as a group's GM, or as a member who has run its first chapter."""
    own_group = Q(group=first.group_id) if first and first.group_id else Q(pk__in=[])
    memberships = Membership.objects.filter(Q(is_gm=True) | own_group, user=user)
    return Group.objects.filter(pk__in=memberships.values("group")).order_by("name")


@transaction.atomic
def start(user: User, campaign: Campaign, first: Viewer | None = None) -> None:
    """With no group, it gets a new one of its own name. The `first` table becomes chapter one."""
    if first:
        Encounter.objects.select_for_update().filter(pk=first.encounter.pk).first()
    if campaign.group_id is None:
        campaign.group = Group(name=campaign.name)
        groups.found(user, campaign.group)
    allowed = homes(user, first.encounter if first else None).select_for_update(no_key=True)
    if not allowed.filter(pk=campaign.group.pk):
        raise NotAllowed("Only this group's GMs can start a campaign in it.")
    if campaign.group.campaigns.count() >= MOST_CAMPAIGNS:
        raise Refused(f"A group can have {MOST_CAMPAIGNS} campaigns. Delete one first.")
    campaign.save()
    if first:
        chapters.append(campaign, first)


def revise(user: User, campaign: Campaign, *, name: str, carries: str) -> None:
    """What carries over counts from the next chapter to begin."""
    with running(user, campaign) as campaign:
        is_news = campaign.carries != carries
        campaign.name, campaign.carries = name, carries
        campaign.save()
        if is_news:
            text = f"The GM changed what carries over. {campaign.get_carries_display()}."
            _tell_party(user, campaign, text, campaign.get_absolute_url())


def delete(user: User, campaign: Campaign) -> None:
    """Its tables and their logs stay."""
    with running(user, campaign) as campaign:
        if not homes(user).filter(pk=campaign.group_id).exists():
            raise NotAllowed("Only the group's GMs can delete a campaign.")
        _tell_party(user, campaign, "The GM deleted this campaign. Its logs are still there.", "/")
        campaign.delete()


def _tell_party(user: User, campaign: Campaign, text: str, path: str) -> None:
    party = campaign.party.filter(is_in_party=True).select_related("character")
    tell_of({m.player_id for m in party} - {user.pk}, text, about=campaign.name, path=path)
