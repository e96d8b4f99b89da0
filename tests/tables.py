"""Tables for tests, set up and played through the real actions."""

import json
import random
from contextlib import contextmanager
from unittest import mock

from django.test import Client
from django.urls import reverse

from encounters.actions import challenges, play
from encounters.actions.acting import acting, continue_autoplay
from encounters.models import Encounter, Holder
from encounters.people import Person
from encounters.table import seating, steps
from encounters.table.viewers import Viewer
from rulesets.lab import bots
from tests.factories import CharacterFactory, UserFactory


class Player:
    """Somebody at a table. Everything about them is read afresh each time."""

    def __init__(self, encounter, user, seat_name=None):
        self.pk, self.user, self.seat_name = encounter.pk, user, seat_name

    @property
    def encounter(self):
        return Encounter.objects.get(pk=self.pk)

    @property
    def viewer(self):
        return Viewer(self.encounter, Person(self.user))

    @property
    def seat(self):
        return self.encounter.seats.get(name=self.seat_name)

    @property
    def client(self):
        client = Client()
        client.force_login(self.user)
        return client

    def url(self, name, *args):
        return reverse(name, args=[self.encounter.code, *args])

    def choose(self, **choice):
        play.choose(self.viewer, self.seat.pk, self.encounter.prompt, choice)

    def post_choice(self, prompt=None, seat=None, headers=None, **choice):
        data = {f"pick.{key}": json.dumps(value) for key, value in choice.items()}
        data["prompt"] = prompt or self.encounter.prompt
        url = self.url("choose", (seat or self.seat).pk)
        return self.client.post(url, data, headers={"HX-Request": "true", **(headers or {})})

    @property
    def hp(self):
        return next(c.bars[0].value for c in self.encounter.cards if c.seat == self.seat_name)


def challenge(ruleset="stamina", sheet=None, *, accepts_death=True, **terms):
    """Ana's open challenge."""
    character = CharacterFactory(name="Ana", ruleset=ruleset, sheet=sheet or {})
    encounter = challenges.issue(
        Person(character.owner),
        Encounter(ruleset=ruleset, **terms),
        character,
        accepts_death=accepts_death,
    )
    return Player(encounter, character.owner, "Ana")


def duel(ruleset="stamina", ana=None, bo=None, **terms):
    """Ana and Bo, with these sheets, at a duel's first prompt."""
    first = challenge(ruleset, ana, **terms)
    character = CharacterFactory(name="Bo", ruleset=ruleset, sheet=bo or {})
    second = Player(first.encounter, character.owner, "Bo")
    challenges.accept(second.viewer, character, accepts_death=True)
    if first.encounter.is_open:
        challenges.confirm(first.viewer, first.seat.pk, accepts_death=True)
    return first, second


def hunt(hunters=None, monsters=None, interrupts=(), **terms):
    """The GM, who plays the first monster, and then each hunter, at a hunt's first prompt."""
    hunters = hunters or {"Ana": {"role": "tank"}, "Bo": {"role": "healer"}}
    monsters = monsters or {"Imp": {"role": "monster", "base_hp": 37}}
    encounter = Encounter(ruleset="hunt", title="A hunt", **{"gm": UserFactory(), **terms})
    seating.open_table(encounter)
    gm = Player(encounter, encounter.gm, next(iter(monsters)))
    players = [Player(encounter, UserFactory(), name) for name in hunters]
    with acting(gm.viewer) as table:
        for player, sheet in zip(players, hunters.values(), strict=True):
            holder = seating.held_by(Person(player.user))
            seating.add_seat(table, player.seat_name, sheet, is_ready=True, **holder)
        for name, sheet in monsters.items():
            seating.add_seat(table, name, sheet, holder=Holder.GM, is_ready=True)
        steps.begin(table, interrupts=interrupts)
    return gm, *players


def play_out(*players, most_moves=2000):
    """Answer as the expert bot would, until the fight is over or the moves are used up."""
    rng = random.Random(0)
    for _ in range(most_moves):
        encounter = players[0].encounter
        if not encounter.is_running:
            return
        if encounter.autoplay_is_due:  # as when only bots are left standing
            continue_autoplay()
            continue
        seat = encounter.seats.filter(is_awaited=True)[0]
        viewer = next(v for v in (p.viewer for p in players) if v.plays(seat))
        state, question = viewer.standing.progress.state, viewer.asked[seat.name]
        choice = bots.choose("expert", encounter.system, state, seat.name, question, rng)
        play.choose(viewer, seat.pk, encounter.prompt, choice)


@contextmanager
def loaded_dice(*faces):
    """Have tables roll these faces, in this order. A log made so doesn't verify."""
    queue = list(faces)
    with mock.patch.object(steps, "FairDice", return_value=lambda seat, sides: queue.pop(0)):
        yield
    assert not queue, "some faces weren't rolled"
