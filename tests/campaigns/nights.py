"""Hunts and campaigns for tests, played through the real actions."""

from django.test import Client

from campaigns.actions import campaigns, chapters
from campaigns.models import Campaign
from encounters.actions import gm as console
from encounters.actions import groups, hunts, lobby, parties
from encounters.models import Group
from encounters.models.hunts import Monster
from encounters.people import Person
from encounters.table.viewers import Viewer
from rulesets import registry
from tests.factories import CharacterFactory, UserFactory
from tests.hunts import guest
from tests.tables import Player

MONSTER = "Cinder Imp"


class Night(Player):
    """The GM at one table."""

    def rule(self, command, **data):
        console.use_power(self.viewer, self.encounter.length, {"command": command, **data}, "")
        return self

    def start(self):
        lobby.start(self.viewer)
        return self

    def end(self):
        return self.rule("retreat")

    def undo(self):
        return self.client.post(
            self.url("console:undo"), {"prompt": self.encounter.prompt}, headers={"HX-Request": "1"}
        )

    def next(self):
        return Night(chapters.next_hunt(self.viewer), self.user)

    def page(self, client=None):
        return (client or self.client).get(self.url("table")).text

    def card(self, name):
        return next(card for card in self.encounter.cards if card.seat == name)

    def hp_of(self, name):
        return self.card(name).bars[0].value

    def seated(self):
        return {seat.name: seat.holder for seat in self.encounter.seats.all()}

    def unseat(self, name):
        lobby.remove(self.viewer, self.encounter.seats.get(name=name).pk)
        return self


class Guild:
    """Ana has an account, Bo is a guest, Cy is the GM's character, and Di is only a name."""

    def __init__(self, carries="harm"):
        self.gm, self.ana = UserFactory(), UserFactory()
        self.group = Group(name="The Lanterns")
        groups.found(self.gm, self.group)
        groups.join(self.ana, self.group.invite_key)
        self.campaign = Campaign(group=self.group, name="The Long Fen", carries=carries)
        campaigns.start(self.gm, self.campaign)
        self.first = night = self.open()
        self.character = hunter(self.ana, "Ana", "tank")
        viewer = Viewer(night.encounter, Person(self.ana))
        lobby.join(viewer, viewer.encounter.invite_key, "Ana", {"role": "tank"}, self.character)
        self.bo: Client = guest(night)
        parties.seat_characters(night.viewer, [hunter(self.gm, "Cy", "melee")])
        lobby.add_hunter(night.viewer, "Di", {"role": "ranged"}, is_bot=False)

    def open(self):
        return Night(chapters.open_against(self.gm, self.campaign, imp()), self.gm)

    def member(self, name):
        return self.campaign.party.get(name=name)

    def attendance(self):
        return {m.name: m.attendance.counted().count() for m in self.campaign.party.all()}

    def held(self, name):
        return [str(award) for award in self.member(name).awards.filter(is_held=True)]


def hunter(owner, name, role):
    return CharacterFactory(owner=owner, name=name, ruleset="hunt", sheet={"role": role})


def imp():
    return Monster.ready_made()[f"ready:{MONSTER}"]


def lone_night(ruleset="hunt", foe=MONSTER, **party):
    """A lobby in no group, with seats that its GM runs."""
    user, foes = UserFactory(), Monster.ready_made(registry.find(ruleset)).values()
    night = Night(hunts.hunt_one(user, next(each for each in foes if each.name == foe)), user)
    for name, sheet in party.items():
        lobby.add_hunter(night.viewer, name, sheet, is_bot=False)
    return night
