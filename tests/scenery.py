"""A site with something at every kind of address, for the tests that visit them all.

world = scenery.build()
for name, who, url in scenery.pages(world):
    world.client(who).get(url)  # or give a browser world.cookies(who)
"""

import io
import random
import re
from datetime import timedelta
from functools import cache

import time_machine
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.contrib.sessions.backends.db import SessionStore
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.test import Client
from django.urls import get_resolver, reverse
from django.utils import timezone
from msgspec import structs
from PIL import Image

from encounters.actions import (
    bestiary,
    challenges,
    characters,
    deadlines,
    groups,
    hunts,
    lab,
    lobby,
    pauses,
    play,
    posts,
    sharing,
    trials,
)
from encounters.actions import gm as console
from encounters.forms.portraits import PortraitField
from encounters.lab import estimates
from encounters.messaging.mail import unsubscribe_path
from encounters.models import Character, Encounter, Group
from encounters.models.hunts import Arena, Hunt, Monster
from encounters.people import NOBODY, Person
from encounters.viewers import Viewer
from rulesets.lab import bots
from rulesets.lab.plans import Plan
from rulesets.registry import SYSTEMS
from tests.encounters.lab.working import finish_runs
from tests.factories import UserFactory
from tests.hunts import hunt_form, panel_url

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

# Words and numbers that only the GM may read.
NOTES = "It fears the miller's bell"
INTERRUPT = "The causeway gives way"
HIDDEN_HP = 73_191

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
            "character": {"pk": self.character.pk},
            "group": {"code": group.code, "key": group.invite_key, "pk": member.pk},
            "lab": {"key": self.waiting_run.key},
            "portrait": {"name": re.split("[/.]", self.character.portrait.name)[1]},
            "post": {"pk": self.post.pk},
            "roster": {"key": "stamina"},
            "rules": {"key": "stamina"},
            "unsubscribe": {"token": unsubscribe_path(self.users["player"]).split("/")[-2]},
        }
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


@cache
def routes():
    """Every URL pattern: its name or None, its whole path as written, and its arguments' names."""

    def walk(patterns, namespace, prefix, names):
        for each in patterns:
            path, taken = prefix + str(each.pattern), [*names, *each.pattern.regex.groupindex]
            if hasattr(each, "url_patterns"):
                inner = f"{namespace}{each.namespace}:" if each.namespace else namespace
                yield from walk(each.url_patterns, inner, path, taken)
            else:
                yield each.name and namespace + each.name, path, taken

    return list(walk(get_resolver().url_patterns, "", "/", []))


def build():
    world = World()
    _belongings(world)
    _challenges(world)
    _running_duels(world)
    _held_up_duels(world)
    _finished_duels(world)
    _hunts(world)
    _lab(world)
    return world


def _belongings(world):
    gm, player = world.users["gm"], world.users["player"]
    world.group = Group(name="The Lantern Company", description="We hunt on *Fridays*.")
    groups.found(gm, world.group)
    for who in "spectator", "player", "other_player":
        groups.join(world.users[who], world.group.invite_key)
    world.membership = world.group.memberships.get(user=world.users["other_player"])
    groups.found(world.users["other_gm"], Group(name="The Salt Road"))

    sheet = {"role": "monster", "base_hp": HIDDEN_HP}
    world.monster = Monster(owner=gm, name="Fen Wyrm", sheet=sheet, notes=NOTES, group=world.group)
    bestiary.save(world.monster)
    world.npc = Character(owner=gm, name="The Warden", ruleset="stamina", is_npc=True)
    characters.save(world.npc)
    world.arena = Arena.objects.create(owner=gm, name="The Weir")
    theirs = bestiary.copy(world.users["other_gm"], Monster.ready_made()["ready:Cinder Imp"])
    hunts.hunt_one(world.users["other_gm"], theirs)

    picture = io.BytesIO()
    Image.radial_gradient("L").save(picture, "PNG")
    world.character = _fighter(player, "Ana", "stamina")
    world.character.portrait = PortraitField().clean(
        SimpleUploadedFile("a.png", picture.getvalue())
    )
    characters.save(world.character)


def _fighter(owner, name, ruleset):
    character = characters.starters(owner, SYSTEMS[ruleset])[0]
    character.name = name
    return owner.characters.filter(name=name, ruleset=ruleset).first() or character


def _challenge(world, name, ruleset="stamina", **terms):
    ana = _fighter(world.users["player"], "Ana", ruleset)
    terms = {"gm": world.users["gm"], "group": world.group, "stakes": "The last word", **terms}
    encounter = Encounter(ruleset=ruleset, **terms)
    challenges.issue(world.person("player"), encounter, ana, accepts_death=True)
    world.tables[name] = encounter.pk


def _duel(world, name, ruleset="stamina", *, moves=0, **terms):
    """Still running after these moves. The dice are real, so one that ends is begun again."""
    for _ in range(100):
        with transaction.atomic():
            _begin_duel(world, name, ruleset, **terms)
            for _ in range(moves):
                world.move(name)
            if world.table(name).is_running:
                return
            transaction.set_rollback(True)
    raise AssertionError(f"The {name} never outlasts {moves} moves.")


def _begin_duel(world, name, ruleset, **terms):
    _challenge(world, name, ruleset, **terms)
    bo = _fighter(world.users["other_player"], "Bo", ruleset)
    challenges.accept(world.viewer("other_player", name), bo, accepts_death=True)
    if world.table(name).is_open:
        challenges.confirm(
            world.viewer("player", name), world.seat(name, "Ana"), accepts_death=True
        )


def _challenges(world):
    _challenge(world, "challenge")
    _challenge(world, "invitation", invited=world.users["other_player"])
    own, rival, *_ = characters.starters(None, SYSTEMS["stamina"])
    world.tables["sparring"] = trials.spar(world.person("guest"), own, rival, bot="expert").pk


def _running_duels(world):
    """The private one is a round in. Ana has sealed, and Bo asks for all that can be asked for."""
    _duel(world, "duel", "parity", options={"two_dice": True}, moves=2)
    ana, bo = world.viewer("player", "duel"), world.viewer("other_player", "duel")
    seat = world.seat("duel", "Ana")
    world.post = posts.write(ana, "She *circles* left.", voice="character", seat_id=seat)
    posts.write(bo, "Back in ten minutes.", voice="ooc")
    world.move("duel", "Ana")
    play.offer_draw(bo, world.seat("duel", "Bo"))
    pauses.take_back(bo)
    sharing.widen(bo, "unlisted")

    _duel(world, "group duel", "clash", visibility="group", moves=1)
    _duel(world, "unlisted duel", "cinematic", visibility="unlisted", moves=2)
    _duel(world, "public duel", "stamina", visibility="public", moves=2)


def _held_up_duels(world):
    _duel(world, "paused duel", visibility="group")
    pauses.pause(world.viewer("player", "paused duel"))

    _duel(world, "scene duel", visibility="group", waits_for_scenes=True, moves=2)
    world.play_until("scene duel", lambda table: table.owed_scenes)

    with time_machine.travel(timezone.now() - timedelta(days=2)):
        _duel(world, "late duel", visibility="group", time_limit=timedelta(days=1))
        world.move("late duel", "Ana")
        pauses.pause(world.viewer("other_player", "late duel"))
    deadlines.ring_clocks()


def _finished_duels(world):
    kinds = {"private": "stamina", "group": "clash", "unlisted": "cinematic", "public": "parity"}
    for visibility, ruleset in kinds.items():
        name = f"finished {visibility}"
        _duel(world, name, ruleset, visibility=visibility)
        posts.write(world.viewer("gm", name), "Rain falls on the yard.", voice="narrator")
        if ruleset == "stamina":  # fought to its end, so that it has a chart and a scenario file
            world.play_until(name, lambda table: table.is_finished)
        else:
            play.yield_fight(world.viewer("other_player", name), world.seat(name, "Bo"))
    bo = world.viewer("other_player", "finished public")
    world.tables["rematch"] = challenges.rematch(bo, world.seat("finished public", "Bo")).pk


def _lobby(world, name, monster):
    form = hunt_form(
        [{"pick": monster}],
        [{"announcement": INTERRUPT, "round": 900}],
        title="Night on the fen",
        visibility="group",
        group=world.group.pk,
        **{"options-pace": "sealed", "options-monster_hp": "words"},
    )
    response = world.client("gm").post(panel_url("hunt_add"), form)
    assert response.status_code == 302, response.context["errors"]
    world.tables[name] = Hunt.objects.latest("pk").pk
    _join(world, name, "player", "Ana", "tank")
    _join(world, name, "other_player", "Bo", "melee")
    _join(world, name, "guest", "Cy", "healer")
    lobby.add_hunter(world.viewer("gm", name), "Di", {"role": "ranged"}, is_bot=True)


def _join(world, table, who, name, role):
    viewer = world.viewer(who, table)
    lobby.join(viewer, viewer.encounter.invite_key, name, {"role": role})


def _hunts(world):
    """In the running one, Bo and the monster have sealed after a ruling, and Ed waits outside."""
    _lobby(world, "lobby", world.monster.pk)
    hunts.add_co_gm(world.viewer("gm", "lobby"), world.users["co_gm"])

    _lobby(world, "hunt", world.monster.pk)
    lobby.start(world.viewer("gm", "hunt"))
    _rule(world, "hunt", command="announce", text="Mist rolls in.")
    world.move("hunt", "Bo", "Fen Wyrm")
    _join(world, "hunt", "latecomer", "Ed", "caster")

    _lobby(world, "finished hunt", "ready:Cinder Imp")
    lobby.start(world.viewer("gm", "finished hunt"))
    _rule(world, "finished hunt", command="set_hp", seat="Cinder Imp", hp=0)


def _rule(world, table, **command):
    viewer = world.viewer("gm", table)
    console.use_power(viewer, viewer.encounter.length, command, "The story calls for it")


def _lab(world):
    plan = structs.replace(Plan.usual(SYSTEMS["parity"]), fights=20)
    world.finished_run = lab.start(world.person("player"), "", plan)
    finish_runs()
    world.waiting_run = lab.start(world.person("player"), "", plan)


def pages(world):
    """Every kind of HTML page that an address leads to, as (name, who, url).

    Those whose names start with "error" answer with a 4xx, and the rest with a 200.
    """
    url, duels = world.url, [key for key, system in SYSTEMS.items() if system.is_duel]
    party_odds = reverse(
        "party-odds", args=[world.table("lobby").code], query=world.party_odds_query()
    )
    by_person = {
        "stranger": {
            "front": url("home"),
            "rules": url("rules-index"),
            **{f"rules {key}": url("rules", key=key) for key in SYSTEMS},
            "public tables": url("public-tables"),
            "public duel": url("table", "public duel"),
            "unlisted duel": url("table", code=world.table("unlisted duel").share_key),
            "public log": url("log", "finished public"),
            "challenge": url("challenge", "challenge"),
            "join": url("join", "lobby"),
            "group invitation": url("group-join"),
            "sparring": url("sparring"),
            **{f"lab {key}": f"{url('lab')}?ruleset={key}" for key in SYSTEMS},
            "lab report": url("lab-run", key=world.finished_run.key),
            "unsubscribe": url("unsubscribe"),
            "sign in": url("account_login"),
            "sign up": url("account_signup"),
            "forgotten password": url("account_reset_password"),
            "reset mail sent": url("account_reset_password_done"),
            "stale reset link": url("account_reset_password_from_key"),
            "stale confirmation link": url("account_confirm_email"),
            "locked account": url("account_inactive"),
            "discord cancelled": url("socialaccount_login_cancelled"),
            "error not found": url("table"),
            "error challenge taken": url("challenge", "duel"),
            "error hunt over": url("join", "finished hunt"),
            "error group link": url("group-join", key="withdrawn"),
            "error lab link": f"{url('lab')}?setup=cut-short",
        },
        "guest": {
            "front": url("home"),
            **{name: url("table", name) for name in ("lobby", "hunt", "sparring")},
        },
        "spectator": {
            "empty home": url("home"),
            "no characters": url("characters"),
            "empty inbox": url("inbox"),
            "empty panel": url("gm:index"),
            "group": url("group"),
            "join": url("join", "lobby"),
            **{name: url("table", name) for name in ("group duel", "hunt")},
            "error refused": url("group-edit"),
        },
        "player": {
            "home": url("home"),
            "characters": url("characters"),
            "character": url("character"),
            "edit character": url("character-edit"),
            **{f"new {key} character": url("character-new", ruleset=key) for key in SYSTEMS},
            "choose a duel": url("challenge-systems"),
            **{f"new {key} challenge": url("challenge-new", ruleset=key) for key in duels},
            **{name: url("table", name) for name in world.tables if name != "sparring"},
            "duel odds": url("challenge-odds", "challenge"),
            "log": url("log", "finished private"),
            "log proof": f"{url('log')}?show=proof",
            "log step": url("log-step", "finished private"),
            "copy a round": url("export-round", "finished private"),
            "check the dice": url("export-check", "finished private"),
            "edit post": url("post-edit"),
            "inbox": url("inbox"),
            "groups": url("groups"),
            "import": url("roster-import"),
            "lab waiting": url("lab-run"),
            "account": url("account"),
            "email": url("account_email"),
            "change password": url("account_change_password"),
            "confirm password": url("account_reauthenticate"),
            "connections": url("socialaccount_connections"),
            "sign out": url("account_logout"),
            "delete account": url("account-delete"),
            "error no scenario": url("export-scenario", "hunt"),
        },
        "other_player": {
            "invitation": url("challenge", "invitation"),
            **{name: url("table", name) for name in ("duel", "late duel")},
        },
        "latecomer": {"hunt": url("table", "hunt")},
        "co_gm": {"error forbidden": url("gm:encounters_hunt_delete", "lobby")},
        "gm": {
            **{name: url("table", name) for name in ("duel", "lobby", "hunt", "finished hunt")},
            "hunt log": url("log", "hunt"),
            "act for": url("console:question", "hunt"),
            "party odds": party_odds,
            "group": url("group"),
            "edit group": url("group-edit"),
            "group options": url("group-options"),
            "panel": url("gm:index"),
            **{
                f"panel {section} {page}": url(f"gm:encounters_{section}_{page}", "lobby")
                for section in ("hunt", "monster", "npc", "arena")
                for page in ("changelist", "add", "change", "history", "delete")
            },
            "panel new npc": f"{url('gm:encounters_npc_add')}?system=stamina",
            "panel running hunt": url("gm:encounters_hunt_change", "hunt"),
            "panel co-gms": url("gm:encounters_hunt_team", "lobby"),
        },
        "operator": {
            "admin": url("admin:index"),
            **{
                f"admin {rows} {page}": url(f"admin:{app}_{rows}_{page}")
                for app, rows in [
                    ("accounts", "user"),
                    *(("encounters", rows) for rows in ("encounter", "character", "post")),
                ]
                for page in ("changelist", "change")
            },
        },
    }
    return [
        (re.sub("[ _]", "-", f"{name} as {who}"), who, address)
        for who, addresses in by_person.items()
        for name, address in addresses.items()
    ]
