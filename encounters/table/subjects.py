"""What a form at a table can be about. It names one with `{% drawn_for "draw" %}`."""

from collections.abc import Callable

from encounters.guards import stamps
from encounters.models import Seat
from encounters.models.notifications import Webhook
from encounters.models.takers import CHOICES
from encounters.refusals import Stale

from .pace import HAS_PAUSED, PAUSE, TAKE_BACK, Pace
from .viewers import Viewer

LAST_MOVE = "last move"
_MOVED_ON = "The fight has moved on."


def _last_move(viewer: Viewer) -> stamps.Facts:
    return {_MOVED_ON: viewer.encounter.prompt}


def _scene(viewer: Viewer) -> stamps.Facts:
    return {"That scene is over.": viewer.encounter.asked_since}


def _who(viewer: Viewer, seats: list[Seat]) -> list[int] | bool:
    """Among several, one player's agreeing mustn't outdate the others' pages."""
    return bool(seats) if viewer.encounter.is_melee else [seat.pk for seat in seats]


def _request(viewer: Viewer) -> stamps.Facts:
    asking = [_who(viewer, Pace(viewer).asking_for(what)) for what in (PAUSE, TAKE_BACK)]
    return {**_last_move(viewer), "That request no longer stands.": asking}


def _draw(viewer: Viewer) -> stamps.Facts:
    offering = _who(viewer, [seat for seat in viewer.seats if seat.offers_draw])
    return {_MOVED_ON: viewer.encounter.asked_since, "That offer no longer stands.": offering}


def _pause(viewer: Viewer) -> stamps.Facts:
    whose = [seat.pk for seat in viewer.seats if seat.offers.get(HAS_PAUSED)]
    return {"That pause is over.": (viewer.encounter.asked_since, whose)}


def _lineup(viewer: Viewer) -> stamps.Facts:
    return {"The players or their teams have changed.": [[s.pk, s.side] for s in viewer.seats]}


def _fault(viewer: Viewer) -> stamps.Facts:
    return {
        "That has been undone or dealt with.": [viewer.encounter.prompt, viewer.encounter.fault]
    }


def _death(viewer: Viewer) -> stamps.Facts:
    return {"That death has been undone or dealt with.": viewer.encounter.fallen}


def _deadline(viewer: Viewer) -> stamps.Facts:
    clock = Pace(viewer).clock
    return {"That missed deadline has been settled.": clock and clock.due_at}


def _time_limit(viewer: Viewer) -> stamps.Facts:
    clock = Pace(viewer).clock
    skips = {"Whether absent players are skipped has changed.": bool(clock and clock.skips_absent)}
    return stamps.facts_of(viewer.encounter, "time_limit") | skips


def _audience(viewer: Viewer) -> stamps.Facts:
    encounter = viewer.encounter
    return {
        "Who may watch has changed.": encounter.visibility,
        "The table's link has been replaced.": encounter.share_key,
    }


def _wish(viewer: Viewer) -> stamps.Facts:
    wishes = {seat.offers.get("visibility") for seat in viewer.seats} - {None, ""}
    return {**_audience(viewer), "That request no longer stands.": sorted(wishes)}


def _invitation(viewer: Viewer) -> stamps.Facts:
    return {"The link has been replaced already.": viewer.encounter.invite_key}


def _takers(viewer: Viewer) -> stamps.Facts:
    return {"Who may take a seat has changed.": [getattr(viewer.encounter, c) for c in CHOICES]}


def _webhook(viewer: Viewer) -> stamps.Facts:
    encounter = viewer.encounter
    saved = Webhook.objects.filter(encounter=encounter) if encounter.has_webhook else []
    return {"The webhook has changed.": [webhook.set_at for webhook in saved]}


SUBJECTS: dict[str, Callable[[Viewer], stamps.Facts]] = {
    LAST_MOVE: _last_move,
    "scene": _scene,
    "request": _request,
    "draw": _draw,
    "pause": _pause,
    "lineup": _lineup,
    "fault": _fault,
    "death": _death,
    "deadline": _deadline,
    "time limit": _time_limit,
    "audience": _audience,
    "wish": _wish,
    "invitation": _invitation,
    "takers": _takers,
    "webhook": _webhook,
}


def stamp(viewer: Viewer, subject: str) -> str:
    return f"{subject}:{stamps.stamp(SUBJECTS[subject](viewer))}"


def subject_of(sent: str) -> str:
    subject = sent.partition(":")[0]
    return subject if subject in SUBJECTS else ""


def require_unchanged(viewer: Viewer, sent: str) -> None:
    """Others are left to the action, which turns them away."""
    subject = subject_of(sent)
    if not (subject and viewer.is_at_table):
        return
    if why := stamps.causes(sent.partition(":")[2], SUBJECTS[subject](viewer)):
        raise Stale(f"{why} Your page was out of date, so nothing was changed.")
