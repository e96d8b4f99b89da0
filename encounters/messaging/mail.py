"""The queue of letters: writing them, and the job that sends them."""

import logging
import re
import smtplib
from datetime import timedelta
from urllib.parse import urlsplit

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage, get_connection
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone

from encounters.models import Encounter
from encounters.models.clocks import Clock
from encounters.models.notifications import Kind, Letter, Notification, Unsubscribed
from encounters.people import Person, User
from encounters.refusals import TooFast
from encounters.table.viewers import Viewer
from encounters.throttle import throttle

from . import leases

logger = logging.getLogger(__name__)

LEASE = timedelta(minutes=1)
BATCH = 100
FROM_STRANGERS = (Kind.CHALLENGE, Kind.REFEREE)
FROM_STRANGERS_A_DAY = 20

# RFC 3463's codes for a bad address, less the two for the sender's.
_BAD_RECIPIENT = re.compile(rb"5\.1\.(?![78]\b)\d+\b")


def queue(message: EmailMessage) -> None:
    """Queue plain mail that is already written, such as a password reset."""
    Letter.objects.bulk_create(
        Letter(address=address, subject=str(message.subject), body=str(message.body))
        for address in message.to
    )


def deliver() -> None:
    """A background job: send the letters that are due."""
    if not settings.MAIL_ENABLED:
        return
    due = Letter.objects.filter(due_at__lte=timezone.now()).order_by("due_at", "pk")
    for letter in due.select_related("user", "notification")[:BATCH]:
        if leases.claim(letter, LEASE):
            _send(letter)


def verified_address(user: User) -> str:
    addresses = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    return addresses.values_list("email", flat=True).first() or ""


def unsubscribe_path(user: User) -> str:
    return reverse("unsubscribe", args=[signing.Signer(salt="unsubscribe").sign(str(user.pk))])


def unsubscriber(token: str) -> int:
    """The id of the user whose link this is. Raises `BadSignature`."""
    return int(signing.Signer(salt="unsubscribe").unsign(token))


def _send(letter: Letter) -> None:
    done, message = [letter.pk], None
    if letter.user:
        # Any letter about a table also says whose move it is, so these would only repeat it.
        theirs = Letter.objects.filter(user=letter.user, encounter=letter.encounter_id)
        repeats = list(theirs.filter(notification=None).values_list("pk", flat=True))
        if message := _written(letter, letter.user, letter.encounter):
            done += repeats
    else:
        message = EmailMessage(letter.subject, letter.body, to=[letter.address])
    try:
        if message:
            _hand_over(letter, message)
    except (OSError, ValueError) as error:
        if not _blames_recipient(error) and letter.created_at > leases.too_old():
            logger.warning("%s will be tried again: %s", letter, _cause(error))
            leases.release(letter, leases.backoff(letter))
            return
        logger.warning("%s is given up: %s", letter, _cause(error))
    Letter.objects.filter(pk__in=done).delete()


def _hand_over(letter: Letter, message: EmailMessage) -> None:
    # The same at every try, so that a mailbox can tell a second copy for one.
    name = f"{letter.pk}.{letter.created_at:%Y%m%d%H%M%S%f}"
    message.extra_headers["Message-ID"] = f"<{name}@{urlsplit(settings.PUBLIC_URL).hostname}>"
    message.extra_headers["Auto-Submitted"] = "auto-generated"
    with leases.renewed(letter, LEASE), get_connection() as server:
        server.send_messages([message])


def _blames_recipient(error: Exception) -> bool:
    """The operator can mend any other fault. Servers often refuse a sender this late, too."""
    return isinstance(error, smtplib.SMTPRecipientsRefused) and all(
        _BAD_RECIPIENT.match(reply) and b"sender address" not in reply.lower()
        for _, reply in error.recipients.values()
    )


def _cause(error: Exception) -> str:
    """Safe to log. The text of these two can hold the password."""
    match error:
        case smtplib.SMTPAuthenticationError():
            return f"the mail server refused the name and password ({error.smtp_code})"
        case UnicodeError():
            return "a mail setting or an address has a character that SMTP can't carry"
    return f"{type(error).__name__}: {error}"


def _written(letter: Letter, user: User, encounter: Encounter | None) -> EmailMessage | None:
    """The letter as things stand now, unless there is no longer any call for it."""
    address, news = verified_address(user), letter.notification
    if not address or not user.is_active or Unsubscribed.objects.filter(user=user).exists():
        return None
    seats = Viewer(encounter, Person(user)).own_seats if encounter else []
    is_awaited = any(seat.is_awaited for seat in seats)
    is_their_move = encounter and is_awaited and letter.asked_since == encounter.asked_since
    subject = news or (encounter if is_their_move else None)
    if subject is None:
        return None
    if news and not _is_worth_sending(news, is_retry=letter.tries > 1):
        return None

    unsubscribe = settings.PUBLIC_URL + unsubscribe_path(user)
    context = {
        "title": subject.title,
        "encounter": encounter,
        "news": news,
        "is_awaited": is_awaited,
        "clock": Clock.objects.filter(encounter=encounter).first(),
        "link": settings.PUBLIC_URL + subject.get_absolute_url(),
        "unsubscribe": unsubscribe,
    }
    with timezone.override(user.time_zone or None):
        heading = render_to_string("encounters/notifications/subject.txt", context)
        body = render_to_string("encounters/notifications/letter.txt", context)
    headers = {
        "List-Unsubscribe": f"<{unsubscribe}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
    }
    return EmailMessage(" ".join(heading.split()), body, to=[address], headers=headers)


def _is_worth_sending(news: Notification, *, is_retry: bool) -> bool:
    if not Notification.objects.filter(pk=news.pk).unread().exists():
        return False
    if news.kind in FROM_STRANGERS and not is_retry:
        try:
            key, day = f"invitations:{news.user_id}", timedelta(days=1)
            throttle(key, limit=FROM_STRANGERS_A_DAY, per=day, what="invitations")
        except TooFast:
            return False
    return True
