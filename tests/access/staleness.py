"""What keeps each writing route from acting on something that its form wasn't drawn for."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import timedelta

import time_machine
from django.db import transaction
from django.utils import timezone

from encounters.actions import (
    deadlines,
    faults,
    groups,
    lobby,
    melees,
    pauses,
    play,
    posts,
    rule_changes,
    sharing,
    webhooks,
)
from encounters.messaging import discord
from encounters.models import Encounter
from tests.access import forms


@dataclass(frozen=True)
class Stamped:
    """`who` opens `page`, then `meanwhile` happens, and the refusal must say `cause`."""

    who: str
    table: str
    meanwhile: Callable
    cause: str
    page: str = "table"  # or nothing, for the route's own
    data: dict = field(default_factory=dict)  # typed, or sent by the button
    first: Callable = lambda world: None  # brings the form on to the page


def edit(who, row, cause, table="duel", data=None, **changes):
    def meanwhile(world):
        found = getattr(world, row)
        type(found).objects.filter(pk=found.pk).update(**changes)

    return Stamped(who, table, meanwhile, cause, page="", data=data or {})


def _bo(world, table="duel"):
    return world.viewer("other_player", table)


def _ana(world, table="duel"):
    return world.viewer("player", table)


def _another_round_and_request(world):
    prompt = world.table("duel").prompt
    while world.table("duel").prompt == prompt:
        with transaction.atomic():  # The dice are real, so a round that ends it is played again.
            world.move("duel", "Bo")
            transaction.set_rollback(world.table("duel").is_finished)
    pauses.take_back(_bo(world))


def _pause_request_withdrawn(world):
    pauses.refuse(_bo(world, "late duel"), "pause")


def _draw_withdrawn(world):
    play.refuse_draw(_bo(world), world.seat("duel", "Bo"))


def _new_team(world):
    melees.pick_team(_bo(world, "open melee"), world.seat("open melee", "Bo"), "Wolves")


def _fault_undone(world):
    faults.undo(_bo(world, "faulted duel"))


def _late_again(world):
    deadlines.give_more_time(_ana(world, "late duel"))
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        deadlines.ring_clocks()


def _paused_by_another(world):
    pauses.resume(_ana(world, "paused duel"))
    pauses.pause(_bo(world, "paused duel"))


def _next_scene(world):
    posts.waive_scenes(world.viewer("gm", "scene duel"))
    world.play_until("scene duel", lambda table: table.owed_scenes or table.is_finished)


def _another_wish(world):
    sharing.widen(_bo(world), "public")


def _new_link(world):
    sharing.revoke(_bo(world, "unlisted duel"))


def _webhook(world):
    webhooks.set_table_webhook(world.viewer("gm", "hunt"), discord.read_url(forms.WEBHOOK["url"]))


def _group_webhook(world):
    address = discord.read_url(forms.WEBHOOK["url"])
    webhooks.set_group_webhook(world.users["gm"], world.group, address)


def _an_hour_a_move(world):
    deadlines.set_time_limit(world.viewer("gm", "hunt"), timedelta(hours=1), skips_absent=False)


def _new_rules(world):
    rule_changes.switch(world.viewer("gm", "hunt"), {"heal": 4})


def _typed_rolls(world):
    Encounter.objects.filter(pk=world.tables["lobby"]).update(typed_rolls=True)


def _set_hp(world):
    lobby.set_monster_hp(world.viewer("gm", "lobby"), "Fen Wyrm", 12)


_MOVED_ON = Stamped("player", "duel", _another_round_and_request, "The fight has moved on")
_NO_PAUSE = Stamped("player", "late duel", _pause_request_withdrawn, "request no longer stands")
_NO_DRAW = Stamped("player", "duel", _draw_withdrawn, "That offer no longer stands")
_LATE_AGAIN = Stamped("player", "late duel", _late_again, "deadline has been settled")
_NEW_LINK = Stamped(
    "player", "unlisted duel", _new_link, "link has been replaced", data={"visibility": "private"}
)
_ANOTHER_WISH = Stamped(
    "player", "duel", _another_wish, "request no longer stands", data={"visibility": "unlisted"}
)

STAMPED = {
    "take-back": _MOVED_ON,
    "refuse-take-back": _MOVED_ON,
    "pause": _NO_PAUSE,
    "refuse-pause": _NO_PAUSE,
    "resume": Stamped("player", "paused duel", _paused_by_another, "That pause is over"),
    "offer-draw": _NO_DRAW,
    "refuse-draw": _NO_DRAW,
    "melee-start": Stamped("player", "open melee", _new_team, "their teams have changed"),
    "fault-undo": Stamped("player", "faulted duel", _fault_undone, "undone or dealt with"),
    "fault-end": Stamped("gm", "faulted duel", _fault_undone, "undone or dealt with"),
    "more-time": _LATE_AGAIN,
    "play-default": _LATE_AGAIN,
    "claim-win": _LATE_AGAIN,
    "time-limit": Stamped("gm", "hunt", _an_hour_a_move, "Time limit is now “1 hour”"),
    "scene-pass": Stamped("player", "scene duel", _next_scene, "That scene is over"),
    "scene-waive": Stamped("gm", "scene duel", _next_scene, "That scene is over"),
    "sharing-narrow": _NEW_LINK,
    "sharing-revoke": _NEW_LINK,
    "sharing-widen": _ANOTHER_WISH,
    "sharing-decline": _ANOTHER_WISH,
    "table-webhook": Stamped("gm", "hunt", _webhook, "webhook has changed", first=_webhook),
    "console:rules": Stamped(
        "gm", "hunt", _new_rules, "rules have been changed", "", {"rules-heal": 3}
    ),
    "lobby-revoke": Stamped(
        "gm", "lobby", lambda w: lobby.revoke_link(w.viewer("gm", "lobby")), "replaced already"
    ),
    "join": Stamped("other_gm", "lobby", _typed_rolls, "Typed rolls is now on", "", forms.HUNTER),
    "post-edit": edit("player", "post", "Text is now “Ha!”", data={"text": "Flint"}, text="Ha!"),
    "character-edit": edit(
        "player", "character", "Colour is now “Moss”", data={"name": "Flint"}, colour="moss"
    ),
    "group-edit": edit("gm", "group", "Name is now “Owls”", data={"name": "Flint"}, name="Owls"),
    "group-options": edit(
        "gm",
        "group",
        "Defend damage is now “scaled”",
        default_options={"stamina": {"defend_damage": "scaled"}},
    ),
    "house-rules-edit": edit(
        "gm", "house_rules", "Name is now “Owls”", data={"name": "Flint"}, name="Owls"
    ),
    "house-rules-delete": edit("gm", "house_rules", "default is now on", is_default=True),
    "group-revoke": Stamped(
        "gm",
        "duel",
        lambda world: groups.revoke_invitation(world.users["gm"], world.group),
        "replaced already",
        page="group",
    ),
    "group-webhook": Stamped(
        "gm", "duel", _group_webhook, "webhook has changed", "group-settings", first=_group_webhook
    ),
    "gm:encounters_hunt_change": Stamped(
        "gm", "lobby", _set_hp, "Fen Wyrm: fixed HP is now “12”", "", {"title": "Flint"}
    ),
    "gm:encounters_monster_change": edit(
        "gm", "monster", "Base HP is now “5”", sheet={"role": "monster", "base_hp": 5}
    ),
    "gm:encounters_npc_change": edit("gm", "npc", "Name is now “Moth”", name="Moth"),
    "gm:encounters_arena_change": edit("gm", "arena", "Name is now “Ford”", name="Ford"),
}

# These name the prompt or the log entry that they were drawn at. Their views' tests try stale ones.
NUMBERED = {
    *("choose", "console:act-for", "console:skip", "console:answer-for-the-rest"),
    *("console:rolls", "console:seal-the-usual"),
    *("console:undo", "console:use-power", "console:add-monster", "roster-import"),
}

# These make something new, and write over nothing.
MAKE_SOMETHING = {
    *("character-new", "starter", "character-copy", "challenge-new", "groups", "lab", "trial"),
    *("house-rules-new", "house-rules-copy"),
    *("post-write", "lobby-add", "nudge", "gm:encounters_monster_hunt"),
    "gm:encounters_hunt_interrupt",
    *(f"gm:encounters_{section}_add" for section in ("hunt", "monster", "npc", "arena")),
    *(f"gm:encounters_{section}_copy" for section in ("hunt", "monster", "npc")),
}

# These name one thing, by an id that is never reused, and say all that is to become of it. The
# action refuses if that can't be done any more.
SAY_IT_ALL = {
    *("melee-team", "melee-leave", "melee-remove"),
    *("house-rules-default", "house-rules-shelve"),
    *("character-retire", "character-delete", "challenge", "challenge-decline", "call-off"),
    *("confirm", "rematch", "orders", "yield", "post-hide", "post-show", "keep-seat"),
    *("lobby-seat", "take-over", "console:typed-rolls"),
    *("lobby-remove", "lobby-leave", "lobby-monster-hp", "lobby-start", "lobby-call-off"),
    *("console:hand-over", "console:remove-hunter", "console:admit", "console:turn-away"),
    *("group-join", "group-promote", "group-demote", "group-remove", "group-leave"),
    *("lab-cancel", "set-mail", "unsubscribe", "account", "account-delete"),
    *("gm:encounters_hunt_team", "gm:encounters_hunt_remove_co_gm"),
    *(f"gm:encounters_{section}_delete" for section in ("hunt", "monster", "npc", "arena")),
}

# These take a post, and change nothing.
ONLY_READ = {
    *("figures", "gm:index"),
    *(
        route
        for section in ("hunt", "monster", "npc", "arena")
        for route in (
            f"gm:encounters_{section}_changelist",
            f"gm:encounters_{section}_history",
            f"/gm/{section}s/<path:object_id>/",
        )
    ),
}
