"""The next hunt with the same party, and which tables are a campaign's chapters."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction

from campaigns import party
from campaigns.models import Campaign, Chapter, PartyMember, Sequel
from encounters.actions import hunts
from encounters.actions.acting import acting
from encounters.models import Encounter, Status, Visibility
from encounters.models.house_rules import Version
from encounters.models.hunts import Monster
from encounters.people import Person, User
from encounters.refusals import NotAllowed, Refused, Stale
from encounters.table.viewers import Viewer
from rulesets.engine import runner

from . import attendance, seating
from .locking import redraw, running

MOST_CHAPTERS = 200


def table_after(encounter: Encounter, chapter: Chapter | None) -> Encounter | None:
    if chapter:
        later = chapter.campaign.chapters.standing().filter(pk__gt=chapter.pk).first()
        return later.encounter if later else None
    sequels = Sequel.objects.exclude(encounter__status=Status.CALLED_OFF)
    sequel = sequels.filter(after=encounter).first()
    return sequel.encounter if sequel else None


@transaction.atomic
def next_hunt(viewer: Viewer) -> Encounter:
    """A lobby with the same monsters, terms and party, or the one that has been opened already."""
    viewer, user = _as_gm(viewer)
    old, chapter = viewer.encounter, Chapter.objects.at(viewer.encounter)
    if not old.is_finished:
        raise Stale(f"This {old.system.nouns.fight} isn't over.")
    if chapter is None:
        return table_after(old, None) or _sequel(viewer)
    with running(user, chapter.campaign) as campaign:
        if later := table_after(old, chapter):
            return later
        hunt = hunts.copy(viewer)
        came = chapter.attendance.counted().select_related("member").order_by("seat")
        members = [row.member for row in came if row.member.is_in_party]
        _open(campaign, Viewer(hunt, viewer.person), _still_welcome(old, members))
    return hunt


def _sequel(viewer: Viewer) -> Encounter:
    old, hunt = viewer.encounter, hunts.copy(viewer)
    Sequel.objects.update_or_create(after=old, defaults={"encounter": hunt})
    fought = (seat for seat in viewer.seats if seat.in_fight)
    members = _still_welcome(old, party.strangers(old, fought).values())
    with acting(Viewer(hunt, viewer.person)) as table:
        seating.seat_those_who_can(table, members)
    redraw({old.pk})
    return hunt


def _still_welcome(old: Encounter, members: Iterable[PartyMember]) -> list[PartyMember]:
    """Not those whom the GM removed from that table."""
    out = set(old.turned_away)
    return [m for m in members if out.isdisjoint(Person(m.user, m.guest_key).keys)]


def open_against(user: User, campaign: Campaign, monster: Monster) -> Encounter:
    """The next chapter's lobby, with the whole party seated, on the terms of the last."""
    with running(user, campaign) as campaign:
        hunt = hunts.hunt_one(user, monster)
        viewer = Viewer(hunt, Person(user))
        with hunts.revising(viewer, _terms(campaign, hunt)):
            pass
        _open(campaign, viewer, campaign.party.filter(is_in_party=True, ruleset=hunt.ruleset))
    return hunt


def _terms(campaign: Campaign, hunt: Encounter) -> dict[str, Any]:
    """`hunt` has only the options that its monster needs."""
    terms: dict[str, Any] = {"visibility": Visibility.GROUP, "options": {}}
    group = campaign.group
    if last := campaign.chapters.standing().filter(encounter__ruleset=hunt.ruleset).last():
        terms = {name: getattr(last.encounter, name) for name in hunts.TERMS if name != "title"}
    elif usual := Version.objects.default_of(group, hunt.ruleset):
        terms |= {"options": usual.options, "house_rules": usual.edition}
    return terms | {"group": group, "options": hunt.options | terms["options"]}


def _open(campaign: Campaign, viewer: Viewer, members: Iterable[PartyMember]) -> None:
    _require_room(campaign)
    with acting(viewer) as table:
        table.require_open()
        table.encounter.group = campaign.group
        campaign.chapters.create(encounter=table.encounter)
        seating.seat_those_who_can(table, members)


@transaction.atomic
def add(viewer: Viewer, campaign: Campaign) -> None:
    """Make the next chapter of a table that was prepared, or even played, outside the campaign."""
    viewer, user = _as_gm(viewer)
    with running(user, campaign) as campaign:
        append(campaign, viewer)


def append(campaign: Campaign, viewer: Viewer) -> None:
    """The caller has checked that they run the campaign."""
    viewer, _ = _as_gm(viewer)
    encounter = viewer.encounter
    if encounter.status == Status.CALLED_OFF:
        raise Stale("That table has been called off.")
    if other := Chapter.objects.at(encounter):
        raise Stale(f"That table is already a chapter of {other.campaign}.")
    if encounter.is_open and encounter.group_id != campaign.group_id:
        raise Refused(f"That lobby isn't in {campaign.group}. Change its group first.")
    _require_room(campaign)
    Chapter.objects.filter(encounter=encounter).delete()  # Its lobby left another's group.
    chapter = campaign.chapters.create(encounter=encounter)
    attendance.take(chapter, encounter, (seat for seat in viewer.seats if seat.in_fight))
    if encounter.is_finished:
        state = runner.resume(encounter.system, encounter.fight).state
        attendance.see_off(chapter, encounter, state)
        _bring_sequel(campaign, viewer)
    redraw({encounter.pk})


def _bring_sequel(campaign: Campaign, viewer: Viewer) -> None:
    """A GM may have opened next week's lobby before thinking of a campaign."""
    sequel = table_after(viewer.encounter, None)
    if not (sequel and sequel.is_open) or Chapter.objects.filter(encounter=sequel).exists():
        return
    has_outcast = sequel.seats.filter(user__in=campaign.group.removed.all()).exists()
    if Viewer(sequel, viewer.person).is_gm and not has_outcast:
        _open(campaign, Viewer(sequel, viewer.person), [])


def take_out(user: User, campaign: Campaign, chapter_id: int) -> None:
    """Its attendance and what carried over from it go. The table and its awards stay."""
    with running(user, campaign) as campaign:
        if (chapter := campaign.chapters.filter(pk=chapter_id).first()) is None:
            raise Stale("That table is no longer a chapter of this campaign.")
        chapter.delete()
        redraw({chapter.encounter_id})


def _as_gm(viewer: Viewer) -> tuple[Viewer, User]:
    """With the table locked, so that it can't end or be undone meanwhile."""
    encounter = Encounter.objects.select_for_update().filter(pk=viewer.encounter.pk).first()
    if encounter is None:
        raise Stale("This table no longer exists.")
    viewer = Viewer(encounter, viewer.person)
    if not (viewer.person.user and viewer.is_gm):
        raise NotAllowed("Only this table's GM can do that.")
    if encounter.system.is_refereed:
        raise Refused("Only a party's fights against a GM's foes make a campaign.")
    return viewer, viewer.person.user


def _require_room(campaign: Campaign) -> None:
    chapters = campaign.chapters_in_order()
    for chapter in chapters:
        if not chapter.encounter.is_finished:
            raise Stale(f"{chapter} isn't over. End it, call it off or take it out first.")
    if len(chapters) >= MOST_CHAPTERS:
        raise Refused(f"A campaign can have {MOST_CHAPTERS} chapters. Start another.")
