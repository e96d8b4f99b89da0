"""Deleting an account, without stranding anyone who played with it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import F, Q, QuerySet

from encounters.messaging.news import tell
from encounters.models import Encounter, Entry, Holder, Seat, Status, Visibility, Voice
from encounters.models.loans import Loan
from encounters.models.notifications import Kind
from encounters.models.posts import Hider
from encounters.people import Person, User
from encounters.table import seals, steps
from encounters.table.listings import tables_of
from encounters.table.locking import LockedTable
from encounters.table.seating import accounts_behind, remove_seat
from encounters.table.viewers import Viewer
from rulesets.engine.contract import Illegal
from rulesets.engine.log import Notice

from . import groups, library, sharing
from .acting import acting
from .characters import forget_portraits
from .lapses import lapse_requests, lose_seat, withdraw

FORMER_PLAYER = "A former player"


@transaction.atomic
def delete_account(user: User, *, erases_posts: bool = False) -> None:
    """The caller has checked who is asking."""
    _unshared_tables(user).delete()
    lapse_requests(user.takers.all(), "your account is deleted")
    tables = Encounter.objects.filter(pk__in=tables_of(Person(user)).values("pk"))
    live = Q(status__in=[Status.OPEN, Status.RUNNING])
    # Co-GMs can read a finished log only while it has a GM, so those are passed on too.
    asked = Q(seats__offers__has_key="visibility")
    for encounter in tables.filter(live | asked | Q(gm=user)).distinct().order_by("pk"):
        with acting(Viewer(encounter, Person(user))) as table:
            _leave_table(table, user)
    waiting = user.characters.filter(seats__holder=Holder.GM, seats__in_fight=False)
    for character in waiting.distinct():  # seated by a GM of their group
        withdraw(character.pk, Encounter.objects.all(), "their player has deleted their account")
    user.seats.update(orders={}, notice="")
    _leave_posts(user, erases=erases_posts)
    _leave_notices(user)
    for group in user.tabletop_groups.order_by("pk"):
        groups.leave(user, group, appoints_heir=True)
    portraits = set(user.characters.exclude(portrait="").values_list("portrait", flat=True))
    user.delete()
    library.clear_away()
    forget_portraits(portraits)


def _unshared_tables(user: User) -> QuerySet[Encounter]:
    """Those that nobody else could ever open, such as sparring bouts."""
    theirs = tables_of(Person(user)).values("pk")
    others = Seat.objects.filter(encounter__in=theirs).filter(
        Q(user__isnull=False) & ~Q(user=user)
        | Q(character__isnull=False) & ~Q(character__owner=user)
        | ~Q(guest_key="")
    )
    lent = Loan.objects.filter(seat__encounter__in=theirs).exclude(user=user)
    return (
        Encounter.objects.filter(pk__in=theirs, visibility=Visibility.PRIVATE, co_gms=None)
        .filter(Q(gm=None) | Q(gm=user))
        .exclude(status=Status.OPEN)  # whose invite link should say that it was called off
        .exclude(counts_in_group=True, group__isnull=False)
        .exclude(pk__in=others.values("encounter"))
        .exclude(pk__in=lent.values("seat__encounter"))
    )


def _leave_table(table: LockedTable, user: User) -> None:
    encounter = table.encounter
    own = [seat for seat in table.seats if seat.user_id == user.pk]
    seals.discard(table, [seal for seal in table.seals if seal.sealed_by == f"user:{user.pk}"])
    if encounter.gm_id == user.pk and not _pass_to_co_gm(table):
        if encounter.system.is_refereed:
            own += [seat for seat in table.seats if seat.holder == Holder.GM]
        _go_without_gm(table)
    if encounter.is_open and encounter.is_melee:
        for seat in own:
            lose_seat(table, seat, f"{seat.name}'s player has deleted their account.")
        own = []
    elif (
        encounter.is_open
        and encounter.system.starts_by_challenge
        and (own or encounter.invited_id == user.pk)
    ):
        _call_off(table, "The duel is called off: a player has deleted their account.")
    sharing.go_on_without(table, own)
    for seat in own:
        if encounter.is_open or encounter.is_running:
            _give_up(table, seat)
    table.rewrite()


def _pass_to_co_gm(table: LockedTable) -> bool:
    encounter = table.encounter
    heir = encounter.co_gms.order_by("-is_active", "pk").first()
    if heir:
        encounter.gm = heir
        encounter.co_gms.remove(heir)
        if encounter.is_open or encounter.is_running:
            text = "The GM has deleted their account, and "
            table.notice(text, heir, " takes over.")
            tell(table, [heir.pk], Kind.CHANGED, f"{text}you take over.")
    return heir is not None


def _go_without_gm(table: LockedTable) -> None:
    encounter = table.encounter
    encounter.gm, encounter.is_paused = None, False
    if not (encounter.is_open or encounter.is_running):
        return
    if encounter.system.is_refereed:
        table.notice("The referee has deleted their account.")
    elif encounter.is_running and "retreat" in encounter.system.command_types():
        table.notice("The GM has deleted their account.")
        steps.command(table, {"command": "retreat"})
    else:
        text = "This table is called off: its GM has deleted their account."
        _call_off(table, text)
        tell(table, accounts_behind(table.seats), Kind.DECLINED, text)


def _call_off(table: LockedTable, why: str) -> None:
    table.encounter.status = Status.CALLED_OFF
    table.notice(why)


def _give_up(table: LockedTable, seat: Seat) -> None:
    encounter = table.encounter
    if Loan.objects.filter(seat=seat).exists():  # A stand-in mustn't yield somebody else's seat.
        table.change(seat, holder=Holder.GM, user=None, orders={}, is_awaited=False)
        table.notice(f"{seat.name}'s stand-in has deleted their account, so the GM takes over.")
        return
    table.notice(f"{seat.name}'s player has deleted their account.")
    encounter.owed_scenes = [name for name in encounter.owed_scenes if name != seat.name]
    if seat.in_fight:
        with suppress(Illegal):  # They have left the fight already.
            steps.withdraw(table, seat.name)
    else:
        remove_seat(table, seat)


def _leave_posts(user: User, *, erases: bool) -> None:
    posts = user.posts.all()
    _redraw(Encounter.objects.filter(pk__in=posts.values("encounter")))
    posts.filter(voice=Voice.OOC).update(speaker=FORMER_PLAYER)
    posts.filter(hidden_by=Hider.AUTHOR).update(text="")  # Nobody could show these again.
    if erases:
        posts.update(text="", is_hidden=True, hidden_by=Hider.AUTHOR)


def _leave_notices(user: User) -> None:
    """The one change ever made to the log. No check of the dice or the rules reads a notice."""
    _redraw(Encounter.objects.filter(pk__in=user.mentions.values("entry__encounter")))
    for mention in user.mentions.order_by("-start"):  # from the right, so that the rest stay put
        entry, start = mention.entry, mention.start
        name, text = FORMER_PLAYER.lower() if start else FORMER_PLAYER, entry.record.text
        record = Notice(text[:start] + name + text[start + mention.length :])
        Entry.objects.filter(pk=entry.pk).update(record=record)
        entry.mentions.filter(start__gt=start).update(start=F("start") + len(name) - mention.length)


def _redraw(tables: QuerySet[Encounter]) -> None:
    """So that no page or export is served as it was."""
    tables.update(revision=F("revision") + 1, rewritten=F("revision") + 1)
