"""A GM looking after the party."""

from campaigns.models import Campaign, PartyMember
from encounters.messaging.news import tell_of
from encounters.models import Holder
from encounters.people import User
from encounters.refusals import Refused, Stale
from rulesets.engine.contract import Carried

from .locking import running

MOST_ENLISTED = 200


def set_in_party(user: User, member: PartyMember, *, is_in_party: bool) -> None:
    """One who is out isn't seated with the rest, and keeps their history."""
    with running(user, member.campaign) as campaign:
        member = afresh(campaign, member.pk)
        if member.is_in_party != is_in_party:
            member.is_in_party = is_in_party
            member.save()
            text = f"{member} is {'back in' if is_in_party else 'no longer in'} the party."
            tell_player(user, member, text)


def heal(user: User, member: PartyMember, chapter_id: int) -> None:
    """Of what they left this chapter with, which must be their last. Awarded wounds stay."""
    with running(user, member.campaign) as campaign:
        member = afresh(campaign, member.pk)
        last = member.attendance.counted().exclude(left_with=None).last()
        if last is None or last.chapter_id != chapter_id:
            raise Stale(f"What {member} carries has changed since. Look again.")
        if last.left_with:
            last.left_with = Carried()
            last.save()
            tell_player(user, member, f"{member} is healed, and starts the next chapter fresh.")


def merge(user: User, member: PartyMember, other_id: int) -> None:
    """`member` takes on the history of another, such as the guest that they used to be."""
    with running(user, member.campaign) as campaign:
        member, other = afresh(campaign, member.pk), afresh(campaign, other_id)
        together = other.attendance.filter(chapter__in=member.attendance.values("chapter"))
        if member == other or together.counted().exists():
            raise Refused(f"{member} and {other} have fought side by side, so they aren't one.")
        tell_player(user, member, f"{member} has taken on {other}'s history.")
        if other.player_id not in (member.player_id, user.pk):
            text = f"The GM has given {other}'s history to {member}."
            tell_of([other.player_id], text, about=campaign.name, path="/")
        fold(other, into=member)


def enlist(member: PartyMember) -> PartyMember:
    """A GM's character, who may be in the party already under their name alone."""
    character, everyone = member.character, member.campaign.party
    assert character
    same = {"name": character.name, "ruleset": character.ruleset, "character": None}
    member = everyone.filter(holder=Holder.GM, **same).first() or member
    if member.pk is None and everyone.filter(is_in_party=True).count() >= MOST_ENLISTED:
        raise Refused(f"A roster can bring a party up to {MOST_ENLISTED}, and this is more.")
    member.character, member.name = character, character.name
    member.ruleset, member.sheet = character.ruleset, character.sheet
    member.save()
    return member


def fold(member: PartyMember, *, into: PartyMember) -> None:
    member.attendance.update(member=into)
    member.awards.update(member=into)
    member.delete()


def afresh(campaign: Campaign, pk: int) -> PartyMember:
    if (member := campaign.party.filter(pk=pk).first()) is None:
        raise Stale("They have been merged with another of the party.")
    return member


def tell_player(actor: User | None, member: PartyMember, text: str) -> None:
    campaign, player_id = member.campaign, member.player_id
    is_actor = actor is not None and actor.pk == player_id
    if player_id and not is_actor and not campaign.group.removed.filter(pk=player_id).exists():
        tell_of([player_id], text, about=campaign.name, path=member.get_absolute_url())
