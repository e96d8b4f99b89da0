"""The formats, which know nothing of Django.

Given the field and what has been played, a format says what all the matches are and who stands
where. Nothing else is remembered, so a correction is the same question asked again.
"""

from .double import DoubleElimination
from .matches import NOBODY, Field, Format, Match, Result, Standing
from .round_robin import RoundRobin
from .single import SingleElimination
from .swiss import Swiss

__all__ = ["FORMATS", "NOBODY", "Field", "Format", "Match", "Result", "Standing"]

FORMATS: dict[str, Format] = {
    "single": SingleElimination(),
    "double": DoubleElimination(),
    "round_robin": RoundRobin(),
    "swiss": Swiss(),
}
