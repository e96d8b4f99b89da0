"""Fills a world, through the real actions, with a table in every state."""

import io
from datetime import timedelta

import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction
from django.utils import timezone
from msgspec import structs
from PIL import Image

from encounters.actions import (
    bestiary,
    challenges,
    characters,
    deadlines,
    groups,
    house_rules,
    hunts,
    lab,
    lobby,
    melees,
    pauses,
    play,
    posts,
    sharing,
    trials,
)
from encounters.actions import gm as console
from encounters.actions.acting import acting
from encounters.forms.portraits import PortraitField
from encounters.models import Character, Encounter, Group
from encounters.models.hunts import Arena, Hunt, Monster
from encounters.table import faults
from rulesets.engine.contract import Fault
from rulesets.lab.plans import Plan
from rulesets.registry import SYSTEMS, find
from tests.encounters.lab.working import finish_runs
from tests.hunts import hunt_form, panel_url
from tests.scenery.features import FEATURES
from tests.scenery.world import World

# Words and numbers that only the GM may read.
NOTES = "It fears the miller's bell"
INTERRUPT = "The causeway gives way"
HIDDEN_HP = 73_191


def build():
    world = World()
    _belongings(world)
    _challenges(world)
    _running_duels(world)
    _held_up_duels(world)
    _finished_duels(world)
    _melees(world)
    _hunts(world)
    _lab(world)
    for feature in FEATURES:
        feature.build(world)
    return world


def _belongings(world):
    gm, player = world.users["gm"], world.users["player"]
    world.group = Group(name="The Lantern Company", description="We hunt on *Fridays*.")
    groups.found(gm, world.group)
    for who in "spectator", "player", "other_player":
        groups.join(world.users[who], world.group.invite_key)
    world.membership = world.group.memberships.get(user=world.users["other_player"])
    groups.found(world.users["other_gm"], Group(name="The Salt Road"))
    first = {"save_target": 12, "costs": [2, 3, 5, 7, 9]}
    about = {"name": "Friday rules", "note": "Heavy blows were too cheap."}
    rules = house_rules.create(gm, world.group, SYSTEMS["stamina"], first, **about)
    second = first | {"save_target": 13, "round_limit": 20}
    world.house_rules = house_rules.revise(gm, rules, second, **about, why="Duels ran long.")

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
    world.unfought = _fighter(player, "Wren", "parity")
    characters.save(world.unfought)
    world.recruit = _fighter(gm, "Yara", "hunt")
    characters.save(world.recruit)


def _fighter(owner, name, ruleset):
    character = characters.starters(owner, find(ruleset))[0]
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

    _duel(world, "faulted duel", visibility="group")
    with acting(world.viewer("player", "faulted duel")) as table:
        faults.halt(table, Fault("Move Split, step 1: this divides by zero."), is_automatic=False)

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


def _melees(world):
    for name in "open melee", "melee":
        _challenge(world, name, "brawl", visibility="group", most_seats=4)
        for who, seat in ("other_player", "Bo"), ("latecomer", "Ed"):
            fighter = _fighter(world.users[who], seat, "brawl")
            challenges.accept(world.viewer(who, name), fighter, team="Ravens")
    melees.start(world.viewer("player", "melee"))
    world.move("melee")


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
