"""A group whose members fight for its ladder, through the real actions."""

from encounters.actions import challenges, gm, groups, play
from encounters.models import Encounter, Group
from encounters.people import Person
from ladders import ratings, seasons
from tests.factories import CharacterFactory, UserFactory
from tests.tables import Player


class League:
    def __init__(self, ruleset="stamina", names=("Ana", "Bo", "Cy")):
        self.gm, self.group, self.ruleset = UserFactory(), Group(name="The Ring"), ruleset
        groups.found(self.gm, self.group)
        self.characters = {name: CharacterFactory(name=name, ruleset=ruleset) for name in names}
        for character in self.characters.values():
            groups.join(character.owner, self.group.invite_key)

    def begin(self, first, second, **terms):
        one, other = self.characters[first], self.characters[second]
        terms = {"group": self.group, "visibility": "group", "gm": self.gm} | terms
        table = challenges.issue(
            Person(one.owner), Encounter(ruleset=self.ruleset, **terms), one, accepts_death=True
        )
        challenges.accept(self.player(table, second).viewer, other, accepts_death=True)
        return table

    def fight(self, winner, loser, **terms):
        table = self.begin(winner, loser, **terms)
        self.give_in(table, loser)
        return table

    def give_in(self, table, name):
        player = self.player(table, name)
        play.yield_fight(player.viewer, player.seat.pk)

    def player(self, table, name):
        return Player(table, self.characters[name].owner, name)

    def referee(self, table):
        return Player(table, self.gm).viewer

    def undo(self, table):
        viewer = self.referee(table)
        gm.undo(viewer, viewer.encounter.prompt, "A slip")

    def ladder(self, season=-1):
        return ratings.ladder(self.group, self.ruleset, seasons.spans(self.group)[season])

    def ratings(self, season=-1):
        return {each.name: each.rating for each in self.ladder(season).ranked}
