from itertools import count

from .brackets import Bracket, Elimination
from .matches import Field, Match

LAST_ROUNDS = {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}


class SingleElimination(Elimination):
    name = "Single elimination"
    blurb = "Lose once and you are out."

    def matches(self, field: Field) -> list[Match]:
        bracket, numbers = Bracket(field), count(1)
        standing = bracket.first_round()
        while len(standing) > 1:
            name = LAST_ROUNDS.get(len(standing), f"Round {next(numbers)}")
            standing, _ = bracket.play(standing, name)
        return bracket.matches
