"""What a tournament's page and its exports show."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from django.urls import reverse

from encounters.models import Seat, Status
from encounters.people import User
from rulesets.engine.differences import Difference, differences
from rulesets.links import rules_url

from .draw import Draw
from .formats import NOBODY, Match, Standing, series
from .formats.swiss import rounds_of
from .models import Entrant, Game, How, Pairing, Phase, Tournament


@dataclass(frozen=True)
class Side:
    entrant: Entrant | None
    label: str  # their name, or who it is to be
    score: str
    has_won: bool


@dataclass(frozen=True)
class Link:
    label: str
    path: str


@dataclass(frozen=True)
class Card:
    match: Match
    pairing: Pairing | None
    sides: list[Side]
    state: str
    links: list[Link]
    awaited: list[str]  # those who have yet to say that they are ready

    @property
    def is_blank(self) -> bool:
        """A place that the field doesn't fill, which only keeps a bracket's lines straight."""
        return not self.match.number and any(self.match.origins)

    @property
    def is_in_play(self) -> bool:
        return bool(self.pairing and not self.pairing.result)


@dataclass(frozen=True)
class Round:
    name: str
    cards: list[Card]
    joins: bool  # whether its matches lead in pairs to those of the next

    @property
    def byes(self) -> list[Entrant]:
        cards = (card for card in self.cards if card.match.is_bye and not card.is_blank)
        return [side.entrant for card in cards for side in card.sides if side.entrant]


class Board(Draw):
    """A tournament as one person sees it."""

    def __init__(self, tournament: Tournament, user: User | None = None) -> None:
        super().__init__(tournament)
        self.user = user

    @cached_property
    def matches(self) -> list[Match]:
        return self.lay_out() if self.tournament.has_begun else []

    @cached_property
    def rounds(self) -> list[list[Match]]:
        """Without those of a losers' bracket in which nobody plays."""
        rounds = defaultdict(list)
        for match in self.matches:
            rounds[match.round].append(match)
        return [each for each in rounds.values() if any(match.number for match in each)]

    def stages(self, rounds: list[list[Match]]) -> dict[str, list[Round]]:
        by_stage = defaultdict(list)
        for matches in rounds:
            by_stage[matches[0].stage].append(matches)
        return {
            stage: [
                Round(
                    matches[0].round, list(map(self.card, matches)), 2 * len(after) == len(matches)
                )
                for matches, after in pairwise([*own, []])
            ]
            for stage, own in by_stage.items()
        }

    def card(self, match: Match) -> Card:
        pairing = self.pairings.get(match.number)
        games = [game for game in self.games[pairing.pk] if game.table] if pairing else []
        sides = [
            Side(
                self.by_seed.get(seed) if seed else None,
                self.by_seed[seed].name if seed else "Bye" if seed == NOBODY else origin,
                score,
                bool(seed and match.result and match.result.winner == seed),
            )
            for seed, origin, score in zip(
                match.sides, match.origins, self._scores(pairing), strict=True
            )
        ]
        links = [_link(game, n if len(games) > 1 else 0) for n, game in enumerate(games, 1)]
        is_open = self.tournament.is_live and any(g.table and g.table.is_open for g in games)
        awaited = [side.label for side in sides if is_open and side.label in self._not_ready]
        return Card(match, pairing, sides, self._state(pairing, is_open), links, awaited)

    @cached_property
    def _not_ready(self) -> set[str]:
        """By name, since nobody has two tables at once."""
        seats = Seat.objects.filter(
            encounter__game__tournament=self.tournament,
            encounter__status=Status.OPEN,
            is_ready=False,
        )
        return set(seats.values_list("name", flat=True))

    def _scores(self, pairing: Pairing | None) -> tuple[str, str]:
        """Games won, or marks where the games aren't what decided it."""
        if pairing is None or pairing.how == How.BYE:
            return "", ""
        result, winners = pairing.result, self.winners_in(pairing)
        if result and (pairing.how != How.PLAYED or self.tournament.best_of == 1):
            marks = ["W" if seed == result.winner else "L" for seed in pairing.sides]
            return ("½", "½") if result.is_draw else (marks[0], marks[1])
        first, second = series.tally(pairing.sides, winners)
        return (str(first), str(second)) if winners else ("", "")

    def _state(self, pairing: Pairing | None, is_open: bool) -> str:
        if pairing is None or pairing.how in (How.PLAYED, How.BYE):
            return ""
        if pairing.result:
            return "Walkover" if pairing.how == How.WALKOVER else "By ruling"
        if self.tournament.phase == Phase.CALLED_OFF:
            return "Unfinished"
        if pairing.trouble:
            return "Held up"
        return "Overdue" if pairing.is_overdue else "" if is_open else "In play"

    def open_matches(self) -> list[Card]:
        """The likely no-shows come first."""
        cards = (self.card(match) for match in self.matches if match.is_due and not match.result)
        return sorted(cards, key=lambda card: (len(card.awaited) != 1, not card.awaited))

    @cached_property
    def standings(self) -> list[tuple[Standing, Entrant]]:
        standings = self.tournament.plan.standings(self.field, self.matches)
        return [(standing, self.by_seed[standing.seed]) for standing in standings]

    @property
    def champion(self) -> Entrant | None:
        return next((e for e in self.entrants if e.pk == self.tournament.champion_id), None)

    @property
    def is_won_on_tie_breaks(self) -> bool:
        if not self.champion or self.tournament.plan.is_bracket:
            return False
        (first, _), (second, runner_up) = self.standings[:2]
        return first.figures[0] == second.figures[0] and not runner_up.why_gone

    @cached_property
    def own(self) -> Entrant | None:
        return next((e for e in self.entrants if self.user and e.user_id == self.user.pk), None)

    @cached_property
    def own_match(self) -> Pairing | None:
        return self.open_match_of(self.own) if self.own else None

    @property
    def own_game(self) -> Game | None:
        return self.game_in_play(self.own_match) if self.own_match else None

    @property
    def own_rival(self) -> Entrant | None:
        sides = self.sides_of(self.own_match) if self.own_match else []
        return next((entrant for entrant in sides if entrant != self.own), None)

    @property
    def is_still_in(self) -> bool:
        """Whether the viewer may have more to play."""
        own, tournament = self.own, self.tournament
        if not own or own.why_gone or not tournament.is_live:
            return False
        if tournament.is_open or tournament.plan.pairs_by_score:
            return True
        return any(own.seed in match.sides and not match.result for match in self.matches)

    @property
    def swiss_rounds(self) -> int | None:
        return rounds_of(self.field) if self.tournament.has_begun else self.tournament.rounds

    @property
    def rule_changes(self) -> list[Difference]:
        return differences(self.tournament.system.read_options(self.tournament.options))

    @property
    def rules_url(self) -> str:
        """A table knows where to read a rulebook that has since been changed."""
        tournament = self.tournament
        game = tournament.games.exclude(table=None).first() if tournament.rulebook else None
        if game and game.table:
            return game.table.get_rules_url()
        return rules_url(tournament.system, tournament.options)


def _link(game: Game, number: int) -> Link:
    assert game.table
    if game.is_in_play:
        return Link("Watch", game.table.get_absolute_url())
    return Link(f"Log {number}" if number else "Log", reverse("log", args=[game.table.code]))
