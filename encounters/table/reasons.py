"""Why the latest steps went as they did, at a table that plays a rulebook.

The systems that are written in Python give their reasons in the log's own sentences.
"""

from itertools import pairwise

from encounters.models import Seat
from rulesets.engine.log import Answered
from rulesets.rulebooks import RulebookSystem
from rulesets.rulebooks.reasons import reasons_for

from .viewers import Viewer

MOST_STEPS = 8  # that are looked back over


def reasons_at(viewer: Viewer, seat: Seat) -> list[str]:
    """From this seat's last move on. They tell only of choices that have been revealed."""
    system = viewer.encounter.system
    if not (isinstance(system, RulebookSystem) and viewer.sees_numbers):
        return []
    latest = viewer.entries.defer(None).steps().order_by("-sequence")[: MOST_STEPS + 1]
    reasons: list[str] = []
    for entry, before in pairwise(latest):
        if not isinstance(step := entry.record, Answered):
            break
        reasons[:0] = reasons_for(system, before.checkpoint, step)
        if any(answer.seat == seat.name for answer in step.answers):
            break
    return list(dict.fromkeys(reasons))
