from collections.abc import Iterator

from .matches import NOBODY, Field, Format, Match, Standing
from .scores import Scores


class RoundRobin(Format):
    name = "Round robin"
    blurb = "Everyone meets everyone."
    columns = {"Pts": "Points", "H2H": "Head to head", "SB": "Sonneborn–Berger", "±": "Net games"}
    tie_breaks = (
        "A win is 1 point and a draw is ½. "
        "Ties go by the points won among those who are level (H2H), "
        "then Sonneborn–Berger (SB: the points of each rival beaten, and half of each drawn with), "
        "then games won less games lost (±), then seed. Those who have dropped out come last."
    )

    def matches(self, field: Field) -> list[Match]:
        """A pair needn't wait for the rest of its round, only for each other."""
        matches: list[Match] = []
        busy: set[int] = set()
        for number, pairs in enumerate(_rounds(field), 1):
            for sides in pairs:
                result = field.result_of(len(matches) + 1, sides)
                is_due = result is not None or busy.isdisjoint(sides)
                matches.append(Match(len(matches) + 1, f"Round {number}", sides, result, is_due))
                if result is None:
                    busy.update(sides)
        return matches

    def standings(self, field: Field, matches: list[Match]) -> list[Standing]:
        scores = Scores(field, matches)
        return scores.ranked(scores.among_equals, scores.sonneborn_berger, scores.margin)


def _rounds(field: Field) -> Iterator[list[tuple[int, int]]]:
    """The top seed stays put while the rest circle, so the top two meet last."""
    circle = [*field.seeds, NOBODY] if field.size % 2 else list(field.seeds)
    for _ in circle[1:]:
        facing = [(circle[place], circle[-1 - place]) for place in range(len(circle) // 2)]
        yield [(min(pair), max(pair)) for pair in facing if NOBODY not in pair]
        circle.insert(1, circle.pop())
