"""Tournaments for tests, held through the real actions."""

from encounters.actions import challenges, gm, play
from encounters.models import Group
from tests.factories import CharacterFactory, UserFactory
from tests.tables import Player
from tournaments.actions import entries, organising, rulings
from tournaments.display import Board
from tournaments.formats import Result
from tournaments.models import Game, Tournament

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil", "Hal"]


class Cup:
    """Entrants are named in seed order, from `NAMES`. Everything is read afresh each time."""

    def __init__(self, size=4, format="single", *, ruleset="stamina", gm=None, **terms):
        self.gm, self.group = gm or UserFactory(), Group.objects.create(name="Ashen Guild")
        self.group.memberships.create(user=self.gm, is_gm=True)
        new = Tournament(group=self.group, name="The Cup", format=format, ruleset=ruleset, **terms)
        self.pk, self.characters = organising.announce(self.gm, new).pk, {}
        for name in NAMES[:size]:
            self.enter(name)

    def enter(self, name, **more):
        tournament = self.tournament
        character = CharacterFactory(name=name, ruleset=tournament.ruleset, **more)
        entries.enter(character.owner, tournament, character, key=tournament.invite_key)
        self.characters[name] = character

    def start(self):
        order = {entrant.pk: entrant.pk for entrant in self.board.entrants}
        organising.start(self.gm, self.tournament, "hand", order)
        return self

    @property
    def tournament(self):
        return Tournament.objects.get(pk=self.pk)

    @property
    def board(self):
        return Board(self.tournament)

    @property
    def in_play(self):
        return sorted(game.table.title for game in self._in_play())

    @property
    def log(self):
        return [f"{note.text} {note.reason}".strip() for note in self.tournament.log.reverse()]

    def _in_play(self):
        return Game.objects.filter(tournament=self.pk, table__status__in=["open", "running"])

    def user(self, name):
        return self.characters[name].owner

    def news(self, name=None):
        user = self.user(name) if name else self.gm
        return " | ".join(user.notifications.order_by("pk").values_list("text", flat=True))

    def entrant(self, name):
        return self.tournament.entrants.get(name=name)

    def match(self, number):
        return self.tournament.pairings.get(number=number)

    def player(self, name):
        return Player(self._in_play().get(table__seats__name=name).table, self.user(name), name)

    def begin(self, name):
        """Both agree at this entrant's table. Gives the rival."""
        table = self.player(name).encounter
        players = {seat.name: Player(table, seat.user, seat.name) for seat in table.seats.all()}
        for player in players.values() if table.is_open else ():
            challenges.confirm(player.viewer, player.seat.pk, accepts_death=True)
        return next(player for each, player in players.items() if each != name)

    def win(self, *names):
        """Each one's rival yields. Gives the last table."""
        for name in names:
            rival = self.begin(name)
            play.yield_fight(rival.viewer, rival.seat.pk)
        return rival.encounter

    def tie(self, name):
        for player in self.begin(name), self.player(name):
            play.offer_draw(player.viewer, player.seat.pk)

    def undo(self, table):
        referee = Player(table, self.gm)
        gm.undo(referee.viewer, referee.encounter.prompt, "A slip of the thumb")

    def award(self, number, name, **more):
        result = Result(self.entrant(name).seed)
        rulings.settle(self.gm, self.match(number), result, "So ruled", **more)

    def withdraw(self, name):
        entries.withdraw(self.user(name), self.tournament, self.entrant(name).pk)
