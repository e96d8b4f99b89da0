from .characters import Character, Colour
from .clocks import Clock
from .encounters import MOST_SEATS, Encounter, Status, Visibility
from .entries import Entry, Mention
from .groups import Group, Membership
from .house_rules import HouseRules, Version
from .hunts import Arena, Hunt, Monster, Npc, PreparedInterrupt, Quarry
from .lab import Run
from .loans import Loan
from .notifications import Bulletin, Letter, Notification, Unsubscribed, Webhook
from .posts import Post, Voice
from .rulebooks import RulebookVersion, Sharing, StoredRulebook
from .scores import ScoreSheet
from .seats import Holder, Outcome, Seal, Seat
from .takers import Taker

__all__ = [
    "MOST_SEATS",
    "Arena",
    "Bulletin",
    "Character",
    "Clock",
    "Colour",
    "Encounter",
    "Entry",
    "Group",
    "Holder",
    "HouseRules",
    "Hunt",
    "Letter",
    "Loan",
    "Membership",
    "Mention",
    "Monster",
    "Notification",
    "Npc",
    "Outcome",
    "Post",
    "PreparedInterrupt",
    "Quarry",
    "RulebookVersion",
    "Run",
    "ScoreSheet",
    "Seal",
    "Seat",
    "Sharing",
    "Status",
    "StoredRulebook",
    "Taker",
    "Unsubscribed",
    "Version",
    "Visibility",
    "Voice",
    "Webhook",
]
