from itertools import chain, count

from .brackets import EMPTY, Bracket, Elimination, Slot, neighbours
from .matches import Field, Match

WINNERS, LOSERS, FINALS = "Winners' bracket", "Losers' bracket", "Finals"


class DoubleElimination(Elimination):
    name = "Double elimination"
    blurb = "Lose twice and you are out."
    tie_breaks = (
        f"{Elimination.tie_breaks} If the winner of the losers' bracket takes the grand final, "
        "both have lost once, so they play a deciding match."
    )

    def matches(self, field: Field) -> list[Match]:
        bracket = Bracket(field)
        upper = (f"Winners' round {number}" for number in count(1))
        lower = (f"Losers' round {number}" for number in count(1))

        unbeaten, beaten = bracket.play(bracket.first_round(), next(upper), WINNERS)
        crosses = True
        while len(unbeaten) > 1:
            is_last = len(unbeaten) == 2
            # With many byes, nobody meets in the first of these, so it takes no number.
            is_played = any(EMPTY not in pair for pair in neighbours(beaten))
            beaten, _ = bracket.play(beaten, next(lower) if is_played else "", LOSERS)
            name = "Winners' final" if is_last else next(upper)
            unbeaten, dropping = bracket.play(unbeaten, name, WINNERS)
            # Every other round drops to the far side, which puts rematches off.
            meetings = zip(dropping[::-1] if crosses else dropping, beaten, strict=True)
            name = "Losers' final" if is_last else next(lower)
            beaten, _ = bracket.play(list(chain(*meetings)), name, LOSERS)
            crosses = not crosses

        _play_finals(bracket, unbeaten[0], beaten[0])
        return bracket.matches


def _play_finals(bracket: Bracket, unbeaten: Slot, beaten: Slot) -> None:
    [winner], [loser] = bracket.play([unbeaten, beaten], "Grand final", FINALS)
    if winner.seed is None:
        bracket.play([loser, winner], "Decider, if needed", FINALS)
    elif loser.seed and loser.seed == unbeaten.seed:
        bracket.play([loser, winner], "Decider", FINALS)
