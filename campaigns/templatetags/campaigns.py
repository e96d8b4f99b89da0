"""What campaigns add to the pages of groups, characters and tables."""

from typing import Any

from django import template
from django.db.models import Count, Q

from campaigns import party
from campaigns.actions.chapters import table_after
from campaigns.models import Chapter, PartyMember
from campaigns.recaps import recap_of
from encounters.models import Character, Group, Status
from encounters.table.viewers import Viewer

register = template.Library()


@register.inclusion_tag("campaigns/of_group.html")
def campaigns_of(group: Group, is_gm: bool) -> dict[str, Any]:
    begun = Q(chapters__encounter__status__in=[Status.RUNNING, Status.FINISHED])
    campaigns = group.campaigns.annotate(length=Count("chapters", filter=begun)).order_by("-pk")
    return {"group": group, "is_gm": is_gm, "campaigns": campaigns}


@register.inclusion_tag("campaigns/of_character.html")
def campaigns_played(character: Character) -> dict[str, Any]:
    members = PartyMember.objects.filter(character=character).select_related("campaign")
    return {"members": party.with_awards(members)}


@register.simple_tag
def chapter_at(viewer: Viewer) -> Chapter | None:
    return Chapter.objects.at(viewer.encounter)


@register.filter
def is_open_to(chapter: Chapter | None, viewer: Viewer) -> bool:
    """A live update may know of a spectator only that they are in the table's group."""
    if chapter is None:
        return False
    is_groups = chapter.campaign.group_id == viewer.encounter.group_id
    return (is_groups and viewer.is_in_group) or chapter.campaign.is_open_to(viewer.person)


@register.simple_tag
def party_at(viewer: Viewer, chapter: Chapter) -> dict[str, Any]:
    """In a chapter's lobby: who brings anything, and who has no seat."""
    campaign, encounter = chapter.campaign, viewer.encounter
    everyone = list(party.with_awards(campaign.party.filter(ruleset=encounter.ruleset)))
    known = party.recognise(party.strangers(encounter, viewer.seats), everyone)
    chapters = campaign.chapters_in_order()
    carried = party.brought(campaign, chapters, known.values())
    return {
        "bringing": [
            (seat, member, carried.get(member.pk))
            for seat in viewer.seats
            if (member := known.get(seat)) and (carried.get(member.pk) or member.held)
        ],
        "absent": [m for m in everyone if m.is_in_party and m not in known.values()],
        "unfinished": next((c for c in chapters if c.encounter.is_running), None),
    }


@register.simple_tag
def ending_of(viewer: Viewer, chapter: Chapter | None) -> dict[str, Any]:
    after = table_after(viewer.encounter, chapter)
    ending = {"next": after, "sees_next": after and Viewer(after, viewer.person).may_watch}
    if chapter:
        return ending | {
            "is_gm": chapter.campaign.is_run_by(viewer.person.user),
            "awards": chapter.awards.filter(is_held=True).select_related("member"),
        }
    return ending


register.filter("recap", recap_of)
