"""What single and double elimination share: the seeds' places, byes, and who went furthest."""

from dataclasses import dataclass
from itertools import count

from .matches import NOBODY, Field, Format, Match, Result, Standing
from .scores import Scores


@dataclass(frozen=True)
class Slot:
    """A way into a match."""

    seed: int | None
    origin: str = ""


EMPTY = Slot(NOBODY)  # whatever the results, since the field doesn't fill the bracket


def neighbours(slots: list[Slot]) -> list[tuple[Slot, Slot]]:
    return list(zip(slots[::2], slots[1::2], strict=True))


class Bracket:
    """Collects the matches as a format lays them out, in the order of play."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.matches: list[Match] = []
        self._numbers = count(1)

    def first_round(self) -> list[Slot]:
        """The best meets the worst, so the top seeds have the byes, and meet as late as can be."""
        order = [1]
        while len(order) < self.field.size:
            order = [each for seed in order for each in (seed, 2 * len(order) + 1 - seed)]
        return [Slot(seed) if seed <= self.field.size else EMPTY for seed in order]

    def play(self, slots: list[Slot], name: str, stage: str = "") -> tuple[list[Slot], list[Slot]]:
        """A round between neighbours. Gives its winners and its losers."""
        outcomes = [self._meet(one, other, name, stage) for one, other in neighbours(slots)]
        return [winner for winner, _ in outcomes], [loser for _, loser in outcomes]

    def _meet(self, one: Slot, other: Slot, name: str, stage: str) -> tuple[Slot, Slot]:
        sides, origins = (one.seed, other.seed), (one.origin, other.origin)
        number = 0 if EMPTY in (one, other) else next(self._numbers)
        is_due = None not in sides
        if is_due and NOBODY in sides:
            result: Result | None = Result(one.seed or other.seed or NOBODY)
        else:
            result = self.field.result_of(number, sides)
        match = Match(number, name, sides, result, is_due, stage, origins)
        self.matches.append(match)
        if not number:
            return (other if one == EMPTY else one), EMPTY
        winner = result.winner if result else None
        loser = winner and match.rival_of(winner)  # After a double forfeit, neither goes anywhere.
        return Slot(winner, f"Winner of {number}"), Slot(loser, f"Loser of {number}")


class Elimination(Format):
    is_bracket = True
    tie_breaks = (
        "A match can't be drawn: if it ends level, another game is played, unless the organiser "
        "settles it. The top seeds have the byes. Those who go out in the same round share a place."
    )

    def standings(self, field: Field, matches: list[Match]) -> list[Standing]:
        rounds = list(dict.fromkeys((match.stage, match.round) for match in matches))
        last = {seed: match for match in matches for seed in match.sides if seed}
        reached = {}
        for seed, match in last.items():
            is_out = match.result and match.result.winner != seed
            reached[seed] = rounds.index((match.stage, match.round)) if is_out else len(rounds)
        is_over = all(match.result for match in matches)
        scores = Scores(field, [match for match in matches if not match.is_bye])

        def place(seed: int) -> int | None:
            is_still_in = reached[seed] == len(rounds) and not is_over
            return None if is_still_in else 1 + sum(r > reached[seed] for r in reached.values())

        order = sorted(field.seeds, key=lambda seed: -reached[seed])
        return [scores.standing(seed, place(seed)) for seed in order]

    def champion(self, field: Field, matches: list[Match]) -> int:
        final = matches[-1]
        winner = final.result.winner if final.result else NOBODY
        return NOBODY if final.is_bye and winner in field.gone else winner
