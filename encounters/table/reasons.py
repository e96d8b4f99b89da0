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
    for back, (entry, before) in enumerate(pairwise(latest)):
        if not isinstance(step := entry.record, Answered):
            break
        is_own = any(answer.seat == seat.name for answer in step.answers)
        # In a crowd the page shows one's own move and the latest, so the rest need no reason.
        if system.is_one_on_one or is_own or not back:
            told = reasons_for(system, before.checkpoint, step)
            own = [] if system.is_one_on_one else [each for each in told if seat.name in each]
            reasons[:0] = own or told
        if is_own:
            break
    return list(dict.fromkeys(reasons))
