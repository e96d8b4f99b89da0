"""All that a system may import."""

from .aftermath import DOWN, Carried, HpChange, Level
from .cards import BENCHED, GONE, LEFT_THE_HUNT, Bar, Card
from .duel import AgreeDraw, Duel, Duelist, DuelSystem, RoundLimit, SetHp, Yield
from .house_rules import house_rule
from .questions import READY, YES_OR_NO, Choice, Part, Pick, Question, Questions
from .reading import Fault, Illegal, did_you_mean, read
from .shapes import sentence_case
from .system import MOST_SEATS, Command, Nouns, Options, Result, Sheet, State, System
from .table import NEW_ROUND, Event, Table, Throw

__all__ = [
    "BENCHED",
    "DOWN",
    "GONE",
    "LEFT_THE_HUNT",
    "MOST_SEATS",
    "NEW_ROUND",
    "READY",
    "YES_OR_NO",
    "AgreeDraw",
    "Bar",
    "Card",
    "Carried",
    "Choice",
    "Command",
    "Duel",
    "DuelSystem",
    "Duelist",
    "Event",
    "Fault",
    "HpChange",
    "Illegal",
    "Level",
    "Nouns",
    "Options",
    "Part",
    "Pick",
    "Question",
    "Questions",
    "Result",
    "RoundLimit",
    "SetHp",
    "Sheet",
    "State",
    "System",
    "Table",
    "Throw",
    "Yield",
    "did_you_mean",
    "house_rule",
    "read",
    "sentence_case",
]
