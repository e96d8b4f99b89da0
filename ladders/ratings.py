"""Ratings, by playing a season's results through OpenSkill in order."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from django.db.models import Count, Max
from openskill.models import PlackettLuce, PlackettLuceRating

from encounters.models import Group, Outcome

from . import fights
from .fights import Fight, Fighter
from .seasons import Span, spans

FIRST_RATING = 1500
SETTLED_AFTER = 5  # fights, before which a rating is shown as provisional

# On the scale that chess players know: a first win between equals is worth 57.
_MODEL = PlackettLuce(mu=FIRST_RATING, sigma=200, beta=150, tau=10)
_PLACES = {Outcome.WON.value: 0, Outcome.DREW.value: 1, Outcome.LOST.value: 2}


class Rung(NamedTuple):
    """Where one fight left a character."""

    fight: Fight
    own: Fighter
    rating: int
    change: int

    @property
    def rivals(self) -> list[Fighter]:
        return [each for each in self.fight.fighters if each.side != self.own.side]


@dataclass
class Standing:
    id: int
    name: str = ""  # as at its latest fight
    rank: int = 0
    skill: PlackettLuceRating = field(default_factory=_MODEL.rating)
    history: list[Rung] = field(default_factory=list)
    record: Counter[str] = field(default_factory=Counter)

    @property
    def rating(self) -> int:
        return round(self.skill.mu)

    @property
    def is_provisional(self) -> bool:
        return self.record.total() < SETTLED_AFTER

    def take(self, fight: Fight, own: Fighter, skill: PlackettLuceRating) -> None:
        before, self.name, self.skill = self.rating, own.name, skill
        self.history.append(Rung(fight, own, self.rating, self.rating - before))
        if own.outcome:
            self.record[own.outcome] += 1


class Ladder(NamedTuple):
    ranked: list[Standing]  # from the top
    by_id: dict[int, Standing]  # also those whose only fights are void


def of_characters(group: Group, ruleset: str) -> dict[int, float]:
    """For seeding, by id: this season's rating, or failing that the last's."""
    return {
        standing.id: standing.skill.mu
        for span in spans(group)[-2:]
        for standing in ladder(group, ruleset, span).ranked
    }


def ladder(group: Group, ruleset: str, span: Span) -> Ladder:
    """Shared between requests, so change nothing in it."""
    state = fights.bouts(group, ruleset, span).aggregate(Count("pk"), Max("changed_at"))
    return _kept(group, ruleset, span, *state.values())


@cached(LRUCache(50_000, getsizeof=lambda kept: 50 + _rungs(kept)), lock=Lock())
def _kept(group: Group, ruleset: str, span: Span, *state: object) -> Ladder:
    return rate(fights.read(fights.bouts(group, ruleset, span)))


def _rungs(kept: Ladder) -> int:
    return sum(len(standing.history) for standing in kept.by_id.values())


def rate(results: Iterable[Fight]) -> Ladder:
    by_id: dict[int, Standing] = {}
    for fight in results:
        sides = defaultdict(list)
        for fighter in fight.fighters:
            sides[fighter.side].append(fighter)
            if fighter.id not in by_id:
                by_id[fighter.id] = Standing(fighter.id)
        skills = [[by_id[each.id].skill for each in side] for side in sides.values()]
        if not fight.is_void:
            places = [min(_PLACES[each.outcome] for each in side) for side in sides.values()]
            skills = _MODEL.rate(skills, ranks=[*places])
        for side, after in zip(sides.values(), skills, strict=True):
            for fighter, skill in zip(side, after, strict=True):
                by_id[fighter.id].take(fight, fighter, skill)
    return Ladder(_ranked(by_id.values()), by_id)


def _ranked(standings: Iterable[Standing]) -> list[Standing]:
    """Equal ratings share a rank."""
    ranked = sorted((each for each in standings if each.record), key=lambda each: -each.rating)
    ranks: dict[int, int] = {}
    for place, standing in enumerate(ranked, 1):
        standing.rank = ranks.setdefault(standing.rating, place)
    return ranked
