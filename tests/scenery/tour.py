"""Which pages there are to see, and who sees each."""

import re

from django.urls import reverse

from rulesets.registry import SYSTEMS
from tests.scenery.features import FEATURES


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
            "house rules": url("house-rules"),
            "error house rules gone": url("house-rules", key="deleted"),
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
            "melee invitation": url("challenge", "open melee"),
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
            "delete character": url("character-delete"),
            **{f"new {key} character": url("character-new", ruleset=key) for key in SYSTEMS},
            "choose a duel": url("challenge-systems"),
            **{f"new {key} challenge": url("challenge-new", ruleset=key) for key in duels},
            **{name: url("table", name) for name in world.tables if name != "sparring"},
            "new brawl challenge": url("challenge-new", ruleset="brawl"),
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
            "open melee": url("table", "open melee"),
            **{name: url("table", name) for name in ("duel", "late duel")},
        },
        "latecomer": {"hunt": url("table", "hunt")},
        "co_gm": {"error forbidden": url("gm:encounters_hunt_delete", "lobby")},
        "gm": {
            **{name: url("table", name) for name in ("duel", "lobby", "hunt", "finished hunt")},
            "find characters": url("lobby-find", "lobby"),
            "hunt log": url("log", "hunt"),
            "change a seat": url("console:seat", "hunt"),
            "copy for chat": url("export-chat", "hunt"),
            "act for": url("console:question", "hunt"),
            "change the rules": url("console:rules", "hunt"),
            "party odds": party_odds,
            "group": url("group"),
            "edit group": url("group-edit"),
            "group options": url("group-options"),
            "all house rules": url("house-rules-index"),
            "house rules": url("house-rules"),
            "new house rules": url("house-rules-new", ruleset="hunt"),
            "edit house rules": url("house-rules-edit"),
            "delete house rules": url("house-rules-delete"),
            "panel": url("gm:index"),
            **{
                f"panel {section} {page}": url(f"gm:encounters_{section}_{page}", "lobby")
                for section in ("hunt", "monster", "npc", "arena")
                for page in ("changelist", "add", "change", "history", "delete")
            },
            "panel new npc": f"{url('gm:encounters_npc_add')}?system=stamina",
            "panel running hunt": url("gm:encounters_hunt_change", "hunt"),
            "panel interrupt": url("gm:encounters_hunt_interrupt", "hunt"),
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
        for some in [by_person, *(feature.pages(world) for feature in FEATURES)]
        for who, addresses in some.items()
        for name, address in addresses.items()
    ]
