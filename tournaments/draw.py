"""A tournament's rows, read once, and what its format makes of them."""

from collections import defaultdict
from functools import cached_property

from .formats import Field, Match, Result, series
from .models import Entrant, Game, Pairing, Tournament

_OF_A_TABLE = ("code", "status")


class Draw:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entrants(self) -> list[Entrant]:
        return list(self.tournament.entrants.select_related("user", "character"))

    @cached_property
    def by_seed(self) -> dict[int, Entrant]:
        return {entrant.seed: entrant for entrant in self.entrants}

    @cached_property
    def pairings(self) -> dict[int, Pairing]:
        return {pairing.number: pairing for pairing in self.tournament.pairings.order_by("number")}

    @cached_property
    def games(self) -> dict[int | None, list[Game]]:
        """By their pairing's id. Each has its table's code and status, and no more of it."""
        own = [field.name for field in Game._meta.fields]
        rows = self.tournament.games.exclude(pairing=None).select_related("table")
        games = defaultdict(list)
        for game in rows.only(*own, *(f"table__{name}" for name in _OF_A_TABLE)):
            games[game.pairing_id].append(game)
        return games

    @property
    def field(self) -> Field:
        opened = {number: pairing.match for number, pairing in self.pairings.items()}
        gone = {entrant.seed for entrant in self.entrants if entrant.why_gone}
        return Field(len(self.entrants), opened, gone, self.tournament.rounds)

    def lay_out(self) -> list[Match]:
        return self.tournament.plan.matches(self.field)

    def sides_of(self, pairing: Pairing) -> list[Entrant]:
        return [self.by_seed[seed] for seed in pairing.sides if seed]

    def title_of(self, pairing: Pairing) -> str:
        return " vs ".join(entrant.name for entrant in self.sides_of(pairing))

    def winners_in(self, pairing: Pairing) -> list[int]:
        return [game.winner for game in self.games[pairing.pk] if game.winner is not None]

    def as_played(self, pairing: Pairing) -> Result | None:
        """What its games alone have decided."""
        best_of, may_draw = self.tournament.best_of, not self.tournament.plan.is_bracket
        return series.decide(pairing.sides, self.winners_in(pairing), best_of, may_draw=may_draw)

    def game_in_play(self, pairing: Pairing) -> Game | None:
        return next((game for game in self.games[pairing.pk] if game.is_in_play), None)

    def open_match_of(self, entrant: Entrant) -> Pairing | None:
        undecided = (pairing for pairing in self.pairings.values() if not pairing.result)
        return next((pairing for pairing in undecided if entrant.seed in pairing.sides), None)

    def verdict(self, result: Result) -> str:
        if result.winner:
            return f"{self.by_seed[result.winner]} wins"
        return "a draw" if result.is_draw else "both forfeit"
