"""A page that follows its table down a stream: letting it in, and drawing what it is sent."""

import logging
from collections import defaultdict
from dataclasses import dataclass
from datetime import tzinfo
from io import BytesIO
from typing import NamedTuple

from django.contrib.auth.models import AnonymousUser
from django.core.handlers.wsgi import WSGIRequest
from django.db import close_old_connections
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from encounters.display import updates
from encounters.display.panel import Panel
from encounters.display.updates import Seen
from encounters.exports.courtesy import in_a_hurry
from encounters.messaging.inbox import note_seen
from encounters.people import NOBODY, Person
from encounters.table.tickets import Ticket, readmit
from encounters.table.viewers import Viewer
from encounters.templatetags.tabletop import marks_of

logger = logging.getLogger(__name__)

CROWD = 30  # people. Any more spectators than this always share their drawings.


class _Browser(NamedTuple):
    """What a drawing takes from a request, other than who made it."""

    scheme: str
    host: str
    zone: tzinfo


class _Order(NamedTuple):
    """All that an update is drawn from, so that the pages with equal orders share one."""

    person: Person
    code: str
    is_in_group: bool
    browser: _Browser
    seen: Seen


@dataclass(eq=False)
class Follower:
    channel: str
    is_spectator: bool
    ticket: Ticket
    browser: _Browser
    is_away: bool
    seen: Seen  # if it has had all that it was sent

    @property
    def revision(self) -> int:
        return self.seen.revision


class Admission(HttpResponse):
    """For the server's stream. A browser that asks for it directly is told nothing."""

    def __init__(self, follower: Follower) -> None:
        super().__init__()
        self.follower = follower


@require_safe
@never_cache
def follow(request: HttpRequest, code: str) -> Admission:
    """What other requests say in their headers is in the query, since a stream can set none."""
    viewer = Viewer.of(request, code, shares=True)
    if "signed-in" in request.GET and viewer.person.user is None:
        raise Http404
    encounter = viewer.encounter
    follower = Follower(
        channel=encounter.channel,
        is_spectator=not viewer.is_at_table,
        ticket=Ticket.of(request, viewer),
        browser=_Browser(str(request.scheme), request.get_host(), timezone.get_current_timezone()),
        is_away="away" in request.GET,
        seen=Seen(encounter.revision, encounter.length, marks_of(Panel(viewer))),
    )
    return Admission(follower)


@in_a_hurry()
def draw(followers: list[Follower]) -> list[bytes | None]:
    """For each: its event, empty if it has no news, or None if its stream must end."""
    holders = defaultdict[Ticket, list[Follower]](list)
    for follower in followers:
        holders[follower.ticket].append(follower)
    events: dict[Follower, bytes] = {}
    try:
        for viewers in readmit(holders):
            try:
                events |= _draw_table(viewers, holders)
            except Exception:
                logger.exception("A table's update couldn't be drawn. Its pages will ask for it.")
    finally:
        close_old_connections()  # as after a request
    return [events.get(follower) for follower in followers]


def _draw_table(
    viewers: dict[Ticket, Viewer], holders: dict[Ticket, list[Follower]]
) -> dict[Follower, bytes]:
    is_crowd = len({viewer.person for viewer in viewers.values()}) > CROWD
    drawn: dict[_Order, tuple[bytes, Seen]] = {}
    return {
        follower: _bring_up_to_date(follower, viewer, drawn, is_crowd=is_crowd)
        for ticket, viewer in viewers.items()
        for follower in holders[ticket]
    }


def _bring_up_to_date(
    follower: Follower, viewer: Viewer, drawn: dict[_Order, tuple[bytes, Seen]], *, is_crowd: bool
) -> bytes:
    encounter = viewer.encounter
    if follower.seen.revision == encounter.revision or viewer.snapshot.is_overtaken:
        return b""
    if not follower.is_away:
        note_seen(viewer, is_update=True)
    # A lobby, a result or a whole page may have a link for one spectator alone; a turn has none.
    is_turn = encounter.is_running and encounter.rewritten <= follower.seen.revision
    is_shared = (is_turn or is_crowd) and not _has_a_part(viewer)
    is_member = is_shared and viewer.is_in_group
    person = NOBODY if is_shared else viewer.person
    order = _Order(person, viewer.code, is_member, follower.browser, follower.seen)
    if order not in drawn:
        if is_shared:  # Drawn for a stranger, it can hold nothing that is one person's.
            viewer = Viewer(encounter, NOBODY, viewer.code, viewer.snapshot)
            viewer.is_in_group = is_member
        drawn[order] = _event(viewer, follower.browser, follower.seen)
    event, follower.seen = drawn[order]
    return event


def _has_a_part(viewer: Viewer) -> bool:
    is_invited = viewer.person.user_id and viewer.person.user_id == viewer.encounter.invited_id
    is_of_party = viewer.is_at_table or viewer.seats_run_for_them
    return bool(is_of_party or is_invited or viewer.was_turned_away)


def _event(viewer: Viewer, browser: _Browser, seen: Seen) -> tuple[bytes, Seen]:
    """Its first line has the revisions that it leads from and to, and the rest is HTML."""
    with timezone.override(browser.zone):
        html, now = updates.draw(_stand_in(viewer, browser), viewer, seen)
    lines = [b"%d %d" % (seen.revision, now.revision), *html.encode().splitlines()]
    return b"event: update\ndata:%b\n\n" % b"\ndata: ".join(lines), now


def _stand_in(viewer: Viewer, browser: _Browser) -> HttpRequest:
    """A request with nobody's cookies. The page's script puts its own token in every form."""
    request = WSGIRequest(
        {
            "REQUEST_METHOD": "GET",
            "HTTP_HOST": browser.host,
            "HTTP_X_CSRFTOKEN": "",
            "wsgi.url_scheme": browser.scheme,
            "wsgi.input": BytesIO(),
        }
    )
    request.user = viewer.person.user or AnonymousUser()
    return request
