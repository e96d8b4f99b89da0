"""The people of the scenery, and handles on what they own: clients, tables and addresses."""

import random
import re

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.test import Client
from django.urls import reverse

from encounters.actions import (
    play,
)
from encounters.lab import estimates
from encounters.messaging.mail import unsubscribe_path
from encounters.models import Encounter
from encounters.models.encounters import rules_signer
from encounters.people import NOBODY, Person
from encounters.table.viewers import Viewer
from rulesets.lab import bots
from tests.factories import UserFactory
from tests.scenery.features import FEATURES
from tests.scenery.routing import routes

PEOPLE = {
    "stranger": "has no cookies at all",
    "guest": "has no account, and plays Cy in the GM's hunts",
    "spectator": "is in the GM's group, and at none of its tables",
    "player": "is in the group, and plays Ana at every table",
    "other_player": "is in the group, and plays Bo at every table",
    "other_gm": "has a group, a hunt and a bestiary of their own, and nothing to do with these",
    "gm": "runs the group and the hunts, and referees the duels",
}
EXTRAS = ("co_gm", "latecomer", "operator")

GUEST_KEY = "the-guests-own-key"


class World:
    """`tables` holds each table's id by name. The rest is set by `build`."""

    def __init__(self):
        self.users = {
            who: UserFactory(
                username=who, is_staff=who == "operator", is_superuser=who == "operator"
            )
            for who in [*PEOPLE, *EXTRAS]
            if who not in ("stranger", "guest")
        }
        self.tables, self._rng = {}, random.Random(0)
        self._client, self._sessions = Client(), {}
        for who, user in self.users.items():
            self._client.cookies.clear()
            self._client.force_login(user)
            self._sessions[who] = self._client.session.session_key
        session = SessionStore()
        session["guest_key"] = GUEST_KEY
        session.create()
        self._sessions["guest"] = session.session_key

    def cookies(self, who):
        return {} if who == "stranger" else {settings.SESSION_COOKIE_NAME: self._sessions[who]}

    def client(self, who):
        """The one client, in this person's hands until the next call."""
        self._client.cookies.clear()
        self._client.cookies.load(self.cookies(who))
        return self._client

    def person(self, who):
        if who == "guest":
            return Person(guest_key=GUEST_KEY)
        return NOBODY if who == "stranger" else Person(self.users[who])

    def table(self, name):
        return Encounter.objects.get(pk=self.tables[name])

    def viewer(self, who, table):
        return Viewer(self.table(table), self.person(who))

    def seat(self, table, name):
        return self.table(table).seats.get(name=name).pk

    def url(self, route, table="duel", **given):
        return reverse(route, kwargs=self.arguments(route, table, **given))

    def arguments(self, route, table="duel", *, seat="Ana", **given):
        """What a route takes, at this table if it is a table's, unless `given` says otherwise."""
        names = next(names for name, _, names in reversed(routes()) if name == route)
        values = self._arguments_of(route, self.table(table)) | given
        if "seat" in names:
            values["seat"] = self.seat(table, seat)
        return {name: values[name] for name in names}

    def _arguments_of(self, route, table):
        family = route.removeprefix("gm:encounters_").replace("_", "-").split("-")[0]
        if route.startswith("gm:"):
            rows = {"monster": self.monster, "npc": self.npc, "arena": self.arena}
            pk = rows.get(family, table).pk
            return {"pk": pk, "object_id": pk, "user_id": self.users["co_gm"].pk}
        if route.startswith("admin:"):
            rows = {"character": self.character, "encounter": table, "post": self.post}
            row = next((rows[key] for key in rows if f"_{key}_" in route), self.users["player"])
            kind = ContentType.objects.get_for_model(row)
            ids = {"id": row.pk, "object_id": row.pk, "content_type_id": kind.pk}
            return ids | {"app_label": "encounters"}
        group, member = self.group, self.membership
        own = {
            "account": {"key": "stale", "uidb36": "1"},
            "character": {"pk": (self.unfought if "delete" in route else self.character).pk},
            "group": {"code": group.code, "key": group.invite_key, "pk": member.pk},
            "house": {"key": self.house_rules.key},
            "lab": {"key": self.waiting_run.key},
            "portrait": {"name": re.split("[/.]", self.character.portrait.name)[1]},
            "post": {"pk": self.post.pk},
            "roster": {"key": "stamina"},
            "rules": {"key": "stamina", "token": rules_signer().sign(str(table.pk))},
            "unsubscribe": {"token": unsubscribe_path(self.users["player"]).split("/")[-2]},
        }
        for feature in FEATURES:
            own |= feature.arguments(self)
        usual = {"ruleset": "stamina", "power": "announce", "number": 1, "sequence": 1}
        return {"code": table.code, "key": table.invite_key, **usual, **own.get(family, {})}

    def party_odds_query(self):
        lineup = {"Ana": {"role": "tank"}, "Imp": {"role": "monster", "base_hp": 9}}
        return {"lineup": estimates.sign(self.table("lobby"), lineup)}

    def choice(self, table, seat):
        """What the expert bot would answer."""
        viewer = Viewer(self.table(table))
        system, state = viewer.encounter.system, viewer.standing.progress.state
        return bots.choose("expert", system, state, seat, viewer.asked[seat], self._rng)

    def move(self, table, *seats):
        """Answer for these seats, or else for the first that is awaited."""
        encounter = self.table(table)
        for seat in encounter.seats.filter(is_awaited=True):
            if seat.name in seats or not seats:
                user = encounter.gm if seat.holder == "gm" else seat.user
                viewer = Viewer(encounter, Person(user, seat.guest_key))
                play.choose(viewer, seat.pk, encounter.prompt, self.choice(table, seat.name))
                if not seats:
                    return

    def play_until(self, table, is_reached, most_moves=500):
        for _ in range(most_moves):
            if is_reached(self.table(table)):
                return
            self.move(table)
        raise AssertionError(f"The {table} never got there.")
