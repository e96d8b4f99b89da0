"""What the pages show of a ladder: its standings with today's names, and a reader's own."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import Max

from encounters.models import Character, Encounter, Group
from encounters.people import User

from . import ratings
from .fights import Fighter
from .ratings import FIRST_RATING, Standing
from .reigns import Line
from .seasons import spans


class Row(NamedTuple):
    standing: Standing
    character: Character | None  # None once deleted

    @property
    def name(self) -> str:
        return self.character.name if self.character else self.standing.name


class Glance(NamedTuple):
    """One ladder, as the group's page tells a member of it."""

    ruleset: str
    size: int
    rows: list[Row]  # the leader, and the member's own
    lines: list[Line]
    own_best: Row | None


class Rivalry(NamedTuple):
    rival: Fighter
    record: Counter[str]


def rows(standings: Sequence[Standing]) -> list[Row]:
    found = Character.objects.select_related("owner").in_bulk([each.id for each in standings])
    return [Row(each, found.get(each.id)) for each in standings]


def rulesets(group: Group) -> list[str]:
    """The systems that have a ladder, the latest played first, and then any with only a title."""
    played = (
        Encounter.objects.filter(group=group, bout__ended_at__isnull=False)
        .values("ruleset")
        .annotate(latest=Max("bout__ended_at"))
        .order_by("-latest")
        .values_list("ruleset", flat=True)
    )
    return list(dict.fromkeys([*played, *group.titles.values_list("ruleset", flat=True)]))


def glance(group: Group, ruleset: str, user: User) -> Glance:
    ranked = ratings.ladder(group, ruleset, spans(group)[-1]).ranked
    own = set(user.characters.filter(ruleset=ruleset).values_list("pk", flat=True))
    shown = rows([*ranked[:1], *[each for each in ranked[1:] if each.id in own][:2]])
    own_best = next((row for row in shown if row.standing.id in own), None)
    return Glance(ruleset, len(ranked), shown, lines(group, ruleset), own_best)


def lines(group: Group, ruleset: str) -> list[Line]:
    return [Line(title) for title in group.titles.filter(ruleset=ruleset)]


def rivalries(standing: Standing) -> list[Rivalry]:
    """Head to head, the most fought first. Two who both lost a melee settled nothing."""
    rivals: dict[int, Fighter] = {}
    records: dict[int, Counter[str]] = defaultdict(Counter)
    for rung in standing.history:
        for rival in rung.rivals:
            if rung.own.outcome and (rung.own.outcome, rival.outcome) != ("lost", "lost"):
                rivals[rival.id] = rival
                records[rival.id]["won" if rival.outcome == "lost" else rung.own.outcome] += 1
    found = [Rivalry(rival, records[pk]) for pk, rival in rivals.items()]
    return sorted(found, key=lambda each: -each.record.total())


class Curve(NamedTuple):
    """A rating from fight to fight, in a view box of 100 by 100."""

    points: str
    low: int
    high: int


def curve(standing: Standing) -> Curve:
    values = [FIRST_RATING, *(rung.rating for rung in standing.history)]
    low, high = (min(values) - 1) // 50 * 50, (max(values) // 50 + 1) * 50
    points = (
        f"{100 * n / (len(values) - 1):.1f},{100 * (high - value) / (high - low):.1f}"
        for n, value in enumerate(values)
    )
    return Curve(" ".join(points), low, high)
