"""The Jaguar Hunt: a party against monsters, run by a GM. Every roll is read on a window."""

from .bestiary import BESTIARY
from .sheets import DEBUFFS, HunterSheet, HuntOptions, MonsterSheet, Windows
from .state import MOST_SEATS, HuntState
from .system import Hunt

__all__ = [
    "BESTIARY",
    "DEBUFFS",
    "MOST_SEATS",
    "Hunt",
    "HuntOptions",
    "HuntState",
    "HunterSheet",
    "MonsterSheet",
    "Windows",
]
