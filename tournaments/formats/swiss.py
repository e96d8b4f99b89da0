from .matches import NOBODY, Field, Format, Match, Result, Standing
from .pairing import pair
from .scores import Scores


class Swiss(Format):
    name = "Swiss"
    blurb = "A few rounds for everyone, each against somebody with a like score."
    pairs_by_score = True
    columns = {"Pts": "Points", "Bu": "Buchholz", "SB": "Sonneborn–Berger", "±": "Net games"}
    tie_breaks = (
        "A win or a bye is 1 point and a draw is ½. "
        "Ties go by Buchholz (Bu: the points of every rival met), "
        "then Sonneborn–Berger (SB: the points of each rival beaten, and half of each drawn with), "
        "then games won less games lost (±), then seed. Those who have dropped out come last."
    )

    def matches(self, field: Field) -> list[Match]:
        """A round keeps the pairs that it opened with, for as long as those before it are whole."""
        matches: list[Match] = []
        opened = [match for _, match in sorted(field.opened.items())]
        for number in range(1, rounds_of(field) + 1):
            name = f"Round {number}"
            paired = [match for match in opened if match.round == name]
            matches += paired or _new_round(field, matches, name)
            if not all(match.result for match in matches):
                break
        return matches

    def standings(self, field: Field, matches: list[Match]) -> list[Standing]:
        scores = Scores(field, matches)
        return scores.ranked(scores.buchholz, scores.sonneborn_berger, scores.margin)


def rounds_of(field: Field) -> int:
    """Enough to leave one unbeaten, unless told. Never more than a round robin would take."""
    usual = (field.size - 1).bit_length()
    return min(field.rounds or usual, field.size - 1 + field.size % 2)


def _new_round(field: Field, earlier: list[Match], name: str) -> list[Match]:
    playing = [seed for seed in field.seeds if seed not in field.gone]
    pairs = pair(playing, Scores(field, earlier)) if len(playing) > 1 else []
    return [
        Match(number, name, (one, other), Result(one) if other == NOBODY else None)
        for number, (one, other) in enumerate(pairs, len(earlier) + 1)
    ]
