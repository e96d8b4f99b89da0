from . import clocks, hunts, lab, loans, notifications  # noqa: F401
from .characters import Character, Colour
from .encounters import MOST_SEATS, Encounter, Status, Visibility
from .entries import Entry
from .groups import Group, Membership
from .posts import Post, Voice
from .seats import Holder, Outcome, Seal, Seat

__all__ = [
    "MOST_SEATS",
    "Character",
    "Colour",
    "Encounter",
    "Entry",
    "Group",
    "Holder",
    "Membership",
    "Outcome",
    "Post",
    "Seal",
    "Seat",
    "Status",
    "Visibility",
    "Voice",
]
