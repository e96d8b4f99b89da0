"""Notes, wounds and items. Every change is a line of its history, and its player is told."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import timedelta

from campaigns.models import Award, Campaign, Chapter, Deed, Kind, PartyMember
from encounters.models import Status
from encounters.people import User
from encounters.refusals import Refused, Stale
from encounters.throttle import throttle

from .locking import running
from .members import afresh, enlist, tell_player

MOST_HELD = 100  # of one kind, by one member
CHANGES_AN_HOUR = 600

_NEWS = {
    Deed.AWARDED: "{member} gains the {kind} “{text}”.",
    Deed.IMPORTED: "{member} gains the {kind} “{text}”.",
    Deed.EDITED: "{member}'s {kind} now reads “{text}”.",
    Deed.REMOVED: "{member} no longer has the {kind} “{text}”.",
    Deed.UNDONE: "The ending was undone, so {member} no longer has the {kind} “{text}”.",
    Deed.RESTORED: "{member} has the {kind} “{text}” again.",
}


def give(
    user: User,
    campaign: Campaign,
    members: Iterable[PartyMember],
    kind: str,
    text: str,
    chapter: Chapter | None = None,
) -> None:
    """With a chapter, it is that ending's to take back."""
    with _changing(user, campaign) as campaign:
        ended = campaign.chapters.filter(encounter__status=Status.FINISHED)
        if chapter and not ended.filter(pk=chapter.pk).exists():
            raise Stale("This chapter isn't over, or its ending was undone. Nothing was awarded.")
        for member in members:
            award = Award(member=afresh(campaign, member.pk), chapter=chapter, kind=kind, text=text)
            _record(user, award, Deed.AWARDED)


def edit(user: User, award: Award, text: str) -> None:
    with _changing(user, award.member.campaign):
        award = Award.objects.get(pk=award.pk)
        if not award.is_held:
            raise Stale(f"{award.member} no longer has this {award.kind}. Give it back first.")
        if award.text != text:
            award.text = text
            _record(user, award, Deed.EDITED)


def set_held(user: User, award: Award, *, is_held: bool) -> None:
    with _changing(user, award.member.campaign):
        award = Award.objects.get(pk=award.pk)
        if award.is_held != is_held:
            _record(user, award, Deed.RESTORED if is_held else Deed.REMOVED)


def take_back(user: User | None, chapter: Chapter) -> None:
    """The caller has undone its ending, and holds the campaign's lock."""
    for award in chapter.awards.filter(is_held=True):
        _record(user, award, Deed.UNDONE)


def match_roster(user: User, member: PartyMember, held: Mapping[Kind, Sequence[str]]) -> None:
    """Have them hold just these, of each kind given. A member who is new joins the party."""
    if member.pk and not held:
        return
    with running(user, member.campaign) as campaign:
        member = afresh(campaign, member.pk) if member.pk else enlist(member)
        for kind, texts in held.items():
            new = list(texts)
            for award in member.awards.filter(kind=kind, is_held=True):
                if award.text in new:
                    new.remove(award.text)
                else:
                    _record(user, award, Deed.REMOVED)
            for text in new:
                _record(user, Award(member=member, kind=kind, text=text), Deed.IMPORTED)


@contextmanager
def _changing(user: User, campaign: Campaign) -> Iterator[Campaign]:
    with running(user, campaign) as campaign:
        throttle(f"award:{user.pk}", limit=CHANGES_AN_HOUR, per=timedelta(hours=1), what="awards")
        yield campaign


def _record(user: User | None, award: Award, deed: Deed) -> None:
    member, award.is_held = award.member, deed not in (Deed.REMOVED, Deed.UNDONE)
    others = member.awards.filter(kind=award.kind, is_held=True).exclude(pk=award.pk)
    if award.is_held and deed != Deed.EDITED and others.count() >= MOST_HELD:
        raise Refused(f"{member} has {MOST_HELD} {award.kind}s, which is the most. Remove one.")
    award.save()
    award.history.create(deed=deed, text=award.text, by=user)
    tell_player(user, member, _NEWS[deed].format(member=member, kind=award.kind, text=award.text))
