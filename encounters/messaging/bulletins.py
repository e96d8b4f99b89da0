"""The queue for Discord: what a spectator would see of an action, and the job that posts it."""

import logging
from collections.abc import Iterator
from datetime import timedelta

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from encounters.models import Encounter, Visibility
from encounters.models.clocks import Clock
from encounters.models.notifications import Bulletin, Webhook
from encounters.table.locking import Before, LockedTable
from encounters.table.viewers import Shown, Viewer
from rulesets.engine.log import Answered, Began, Commanded, Notice, Step, Undone
from rulesets.engine.text import answer_text, line_text, listed

from . import discord, leases
from .discord import Embed, Verdict, escape

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=30)
BATCH = 40  # calls in one run, which is under Discord's 50 a second
ADDRESS = ("discord_id", "token", "thread_id")

GONE = "Discord no longer accepts this webhook, so nothing more is posted. Set a new one."
REFUSED = "Discord refused the last message, so it was left out. Later ones are still posted."
UNREACHABLE = "Discord can't be reached just now. Messages wait until it can."
_BARRED = "Discord doesn't let this webhook post just now. Messages wait until it does."
_LOCKED = "The Discord thread is locked. Messages wait until it is unlocked."
_FILTERED = "The Discord server's filters blocked the last message, so it was left out."
_ADVICE = {
    discord.UNKNOWN_CHANNEL: "The webhook's channel has no such thread. Check the id in its URL.",
    discord.THREAD_ARCHIVED: _LOCKED,
    discord.THREAD_LOCKED: _LOCKED,
    discord.BLOCKED_BY_AUTOMOD: _FILTERED,
    discord.HARMFUL_LINK: _FILTERED,
    discord.NEEDS_A_THREAD: (
        "Discord refused the last message. For a forum post, end the URL in ?thread_id= and its id."
    ),
}
_USUAL_ADVICE = {
    Verdict.REFUSED: REFUSED,
    Verdict.GONE: GONE,
    Verdict.UNREACHABLE: UNREACHABLE,
    Verdict.BARRED: _BARRED,
}


def webhooks_for(encounter: Encounter) -> QuerySet[Webhook]:
    """Those that hear of this table. It takes no query to find that a plain table has none."""
    hearing = Q(encounter=encounter) if encounter.has_webhook else Q()
    # A tournament speaks for its tables, whose moves would drown its news.
    is_shown = encounter.visibility != Visibility.PRIVATE and not encounter.in_tournament
    if encounter.group_id and is_shown:
        hearing |= Q(group_id=encounter.group_id)
    return Webhook.objects.filter(hearing).exclude(token="") if hearing else Webhook.objects.none()


def report(table: LockedTable, clock: Clock | None) -> None:
    """Queue this action's reveals, interrupts and result, and whose move it is now."""
    encounter = table.encounter
    may_be_heard = encounter.has_webhook or encounter.group_id
    if not (may_be_heard and (encounter.is_running or encounter.is_finished)):
        return
    lines = [line for entry in Viewer(encounter).read(table.entries) for line in _lines(entry)]
    if encounter.is_finished and any(isinstance(e.record, Step) for e in table.entries):
        lines.append(f"**{escape(encounter.verdict)}.**")
    elif any(not seat.bot for seat in table.newly_awaited):
        lines.append(whose_move(table, clock))
    if lines:
        queue(encounter, lines)


def follow_to_rematch(table: LockedTable, before: Before) -> None:
    """A rematch is posted to the same channel."""
    encounter = table.encounter
    if encounter.rematch_id != before.rematch_id and encounter.rematch:
        share_webhook(encounter, encounter.rematch)


def share_webhook(encounter: Encounter, sequel: Encounter) -> None:
    if encounter.has_webhook:
        for address in webhooks_for(encounter).filter(group=None).values(*ADDRESS):
            Webhook.objects.create(encounter=sequel, **address)
            Encounter.objects.filter(pk=sequel.pk).update(has_webhook=True)


def whose_move(table: LockedTable, clock: Clock | None) -> str:
    names = listed([f"**{escape(seat.name)}**" for seat in table.seats if seat.is_awaited])
    what = "a scene from " if table.encounter.owed_scenes else ""
    # Discord shows this in each reader's own time zone.
    until = f", until <t:{int(clock.due_at.timestamp())}:f>" if clock and clock.due_at else ""
    return f"Waiting for {what}{names}{until}."


def queue(encounter: Encounter, lines: list[str]) -> None:
    # A table and its group may name the same channel. Then the table's own speaks for both.
    hearing = sorted(webhooks_for(encounter), key=lambda webhook: webhook.group_id is None)
    channels = {(webhook.discord_id, webhook.thread_id): webhook for webhook in hearing}
    Bulletin.objects.bulk_create(
        Bulletin(webhook=webhook, encounter=encounter, text=page)
        for webhook in channels.values()
        for page in discord.pages(lines)
    )


def tell_group(group_id: int, lines: list[str]) -> None:
    """Queue news that is about no one table. The caller has escaped it."""
    Bulletin.objects.bulk_create(
        Bulletin(webhook=webhook, text=page)
        for webhook in Webhook.objects.filter(group_id=group_id).exclude(token="")
        for page in discord.pages(lines)
    )


def deliver() -> None:
    """A background job: make one call for each webhook that has something to say."""
    due = Webhook.objects.filter(
        pk__in=Bulletin.objects.values("webhook_id"), due_at__lte=timezone.now()
    )
    for webhook in due.select_related("group").order_by("due_at")[:BATCH]:
        if leases.claim(webhook, LEASE):
            _post(webhook)


def _lines(entry: Shown) -> Iterator[str]:
    record = entry.record
    match record:
        case Notice():
            yield f"*{escape(record.text)}*"
        case Began():
            yield "The fight begins."
        case Answered():
            yield from (f"**{escape(answer_text(answer))}**" for answer in record.answers)
        case Undone():
            yield "A move is taken back."
    if isinstance(record, Step):
        yield from (escape(line_text(line)) for line in record.lines)
    if isinstance(record, Commanded | Undone) and record.reason:
        yield escape(f"Reason: {record.reason}")


def _post(webhook: Webhook) -> None:
    queued = webhook.bulletins.all()
    if not webhook.is_on:
        queued.delete()
    elif webhook.group_id:  # A table may have gone private since.
        queued.filter(encounter__visibility=Visibility.PRIVATE).delete()
    # After a refusal they go singly, so that only the one at fault is lost.
    most = 1 if webhook.trouble in (REFUSED, _FILTERED) else discord.MOST_EMBEDS
    oldest = list(queued.select_related("encounter")[:most])
    embeds = discord.one_message(_embed(webhook, bulletin) for bulletin in oldest)
    if not embeds:
        leases.release(webhook, timedelta(0), tries=0)
        return

    with leases.renewed(webhook, LEASE):
        reply = discord.execute(webhook, embeds)
    _heed(reply, webhook, oldest[: len(embeds)])


def _heed(reply: discord.Reply, webhook: Webhook, posted: list[Bulletin]) -> None:
    queued = webhook.bulletins.all()
    if reply.cause:
        logger.warning("%s didn't take a message: %s.", webhook, reply.cause)
    trouble = _ADVICE.get(reply.code) or _USUAL_ADVICE.get(reply.verdict, "")
    match reply.verdict:
        case Verdict.REFUSED if len(posted) > 1 and trouble in (REFUSED, _FILTERED):
            leases.release(webhook, reply.wait, tries=0, trouble=trouble)
        case Verdict.SENT | Verdict.REFUSED:
            queued.filter(pk__in=[bulletin.pk for bulletin in posted]).delete()
            leases.release(webhook, reply.wait, tries=0, trouble=trouble)
        case Verdict.TOO_FAST:
            leases.release(webhook, reply.wait, tries=0)
            if reply.is_global:
                until = timezone.now() + reply.wait
                Webhook.objects.filter(due_at__lte=timezone.now()).update(due_at=until)
        case Verdict.GONE:
            # The next run finds it off, and clears its queue.
            leases.release(webhook, timedelta(0), token="", trouble=trouble)
        case Verdict.UNREACHABLE | Verdict.BARRED:
            queued.filter(created_at__lt=leases.too_old()).delete()
            leases.release(webhook, leases.backoff(webhook), trouble=trouble)


def _embed(webhook: Webhook, bulletin: Bulletin) -> Embed:
    if encounter := bulletin.encounter:
        link = settings.PUBLIC_URL + encounter.get_absolute_url()
        return Embed(encounter.title, link, bulletin.text)
    return Embed(str(webhook.group), settings.PUBLIC_URL, bulletin.text)
