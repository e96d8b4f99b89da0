"""Who may do what. Whatever isn't listed here, nobody may do.

`scenery.PEOPLE` says who the seven are. Unless a rule says otherwise, the table is the private
duel, and the seat, the post, the character and the Lab's run are the player's. The test gives
everyone the same address, so a rule for an invitation is about those who have been sent it.
"""

from dataclasses import dataclass, field
from typing import Any

from tests.access import forms
from tests.factories import PASSWORD
from tests.hunts import IMP, hunt_form
from tests.scenery import PEOPLE

ANYONE = set(PEOPLE)
NOBODY = set()
SIGNED_OUT = {"stranger", "guest"}
SIGNED_IN = ANYONE - SIGNED_OUT
GM, PLAYER, OTHER_PLAYER, GUEST = {"gm"}, {"player"}, {"other_player"}, {"guest"}
DUELISTS = PLAYER | OTHER_PLAYER
AT_THE_DUEL = DUELISTS | GM
AT_THE_HUNT = AT_THE_DUEL | GUEST
IN_THE_GROUP = AT_THE_DUEL | {"spectator"}


@dataclass(frozen=True)
class Rule:
    method: str
    route: str  # its name, or its path if it has none
    who: set[str]
    table: str = "duel"
    data: Any = None  # the form or query, or a function from the world to it
    at: dict[str, Any] = field(default_factory=dict)  # the route's arguments, where unusual
    writes: bool = True  # whether a post that is let through changes the database
    # Those who are turned away with a page or a redirect rather than an error.
    shown_out: frozenset[str] | set[str] = frozenset()


def get(route, who, table="duel", data=None, **more):
    return Rule("GET", route, who, table, data, writes=False, **more)


def post(route, who, table="duel", data=None, **more):
    return Rule("POST", route, who, table, data, **more)


def form(route, who, table="duel", data=None, *, writes=True):
    """A page, and the form on it."""
    return [get(route, who, table), post(route, who, table, data, writes=writes)]


WATCHERS = {
    "duel": AT_THE_DUEL,
    "group duel": IN_THE_GROUP,
    "unlisted duel": AT_THE_DUEL,  # by its own address; test_links.py tries the shared one
    "public duel": ANYONE,
    "finished private": AT_THE_DUEL,
    "finished group": IN_THE_GROUP,
    "finished unlisted": AT_THE_DUEL,
    "finished public": ANYONE,
    "challenge": ANYONE,  # Its address leads the others to its invitation.
    "sparring": GUEST,
    "lobby": IN_THE_GROUP | GUEST,
    "hunt": IN_THE_GROUP | GUEST,
}
WAYS_TO_READ = [
    *("table-live", "table-picture", "log", "log-step", "export-round", "export-check"),
    "table-follow",
    *("export-markdown", "export-bbcode", "export-discord", "export-csv", "export-json"),
]

READING = [
    *(get("table", who, table) for table, who in WATCHERS.items()),
    *(get(way, WATCHERS[table], table) for way in WAYS_TO_READ for table in ("duel", "hunt")),
    get("export-scenario", AT_THE_DUEL),
    get("home", ANYONE),
    get("public-tables", ANYONE),
    get("rules-index", ANYONE),
    get("rules", ANYONE),
    get("rules-kept", ANYONE),
]

CHARACTERS = [
    get("characters", SIGNED_IN),
    get("character", PLAYER),
    get("portrait", ANYONE),
    *form("character-new", SIGNED_IN, data=forms.character),
    *form("character-edit", PLAYER, data=forms.character),
    post("figures", SIGNED_IN, data=forms.character, writes=False),
    post("starter", SIGNED_IN, data=forms.starter),
    post("character-copy", PLAYER),
    post("character-retire", PLAYER),
    *form("character-delete", PLAYER),
    *form("roster-import", SIGNED_IN, data=forms.ROSTER, writes=False),  # the preview
    get("roster-export", SIGNED_IN),
]

CHALLENGES = [
    get("challenge-systems", ANYONE),
    *form("challenge-new", SIGNED_IN, data=forms.challenge),
    get("challenge", ANYONE, "challenge"),
    get("challenge", DUELISTS, "invitation"),
    # A referee can answer only with an NPC, and the challenger is sent to their table.
    post(
        "challenge",
        ANYONE - PLAYER - GM,
        "challenge",
        forms.challenge,
        shown_out=PLAYER | GM,
    ),
    post("challenge", OTHER_PLAYER, "invitation", forms.challenge, shown_out=PLAYER),
    post("challenge-decline", OTHER_PLAYER, "invitation"),
    post("call-off", PLAYER | GM, "challenge"),
    post("confirm", PLAYER, "rematch"),
    post("rematch", PLAYER, "finished group"),
    post("call-off", PLAYER | GM, "open melee"),
    post("melee-team", PLAYER, "open melee", {"team": "Wolves"}),
    post("melee-leave", PLAYER, "open melee"),
    post("melee-remove", PLAYER, "open melee", at={"seat": "Bo"}),
    post("melee-start", PLAYER, "open melee"),
]

DUELS = [
    post("choose", PLAYER, "public duel", forms.move("public duel")),
    post("choose", GUEST, "hunt", forms.move("hunt", "Cy"), at={"seat": "Cy"}),
    post("orders", PLAYER, data={"pick.pull": '"pull"'}),
    post("yield", PLAYER),
    post("offer-draw", PLAYER),
    post("refuse-draw", PLAYER),
    post("take-back", DUELISTS),
    post("refuse-take-back", DUELISTS),
    post("pause", AT_THE_DUEL, "public duel"),
    post("pause", GM, "hunt"),
    post("refuse-pause", DUELISTS, "late duel"),
    post("resume", AT_THE_DUEL, "paused duel"),
    post("fault-undo", AT_THE_DUEL, "faulted duel"),
    post("fault-end", GM, "faulted duel"),
    post("more-time", PLAYER | GM, "late duel"),
    post("play-default", PLAYER | GM, "late duel"),
    post("claim-win", PLAYER, "late duel"),
    post("nudge", PLAYER | GM, "late duel"),
    post("time-limit", GM, "hunt", {"time_limit": 3600}),
    post("table-webhook", AT_THE_DUEL, "public duel", forms.WEBHOOK),
    post("table-webhook", GM, "hunt", forms.WEBHOOK),
]

STORY = [
    get("post-speakers", AT_THE_HUNT, "hunt"),
    post("post-write", AT_THE_HUNT, "hunt", {"speaker": "ooc", "text": "Hello."}),
    post("post-write", GM, "hunt", {"speaker": "narrator", "text": "Dusk."}),
    post("post-write", PLAYER, "hunt", lambda w: {"speaker": w.seat("hunt", "Ana"), "text": "Ha!"}),
    *form("post-edit", PLAYER, data={"text": "She circles right."}),
    post("post-hide", PLAYER | GM),
    post("post-show", PLAYER | GM),
    post("scene-pass", PLAYER, "scene duel"),
    post("scene-waive", GM, "scene duel"),
    post("sharing-narrow", AT_THE_DUEL, "public duel", {"visibility": "private"}),
    post("sharing-widen", DUELISTS, "group duel", {"visibility": "public"}),
    post("sharing-widen", GM, "hunt", {"visibility": "public"}),
    post("sharing-decline", AT_THE_DUEL),
    post("sharing-revoke", AT_THE_DUEL, "unlisted duel"),
]

LOBBIES = [
    get("join", ANYONE, "lobby"),
    post("join", ANYONE - DUELISTS - GUEST, "lobby", forms.HUNTER, shown_out=DUELISTS | GUEST),
    post("lobby-add", GM, "lobby", forms.HUNTER),
    post("lobby-seat", GM, "lobby", lambda world: {"characters": world.recruit.pk}),
    get("lobby-find", GM, "lobby"),
    post("take-over", NOBODY, "lobby"),  # It takes a seat that the GM runs: see test_recruits.py.
    post("lobby-remove", PLAYER | GM, "lobby"),
    post("lobby-leave", GUEST | GM, "lobby", at={"seat": "Cy"}),
    post("lobby-revoke", GM, "lobby"),
    post("lobby-monster-hp", GM, "lobby", {"seat": "Fen Wyrm", "hp": 12}),
    post("lobby-start", GM, "lobby"),
    post("lobby-call-off", GM, "lobby"),
    post("keep-seat", NOBODY, "hunt"),  # It takes a guest who has signed in: see test_links.py.
]

CONSOLE = [
    post("console:undo", GM, "hunt", forms.ruling("hunt")),
    post("console:undo", GM, "public duel", forms.ruling("public duel")),
    post("console:use-power", GM, "hunt", forms.ruling("hunt", text="Thunder.")),
    post("console:add-monster", GM, "hunt", forms.ruling("hunt", monster=IMP["pick"])),
    *form("console:rules", GM, "hunt", {"rules-heal": 3}),
    post("console:typed-rolls", GM, "hunt", {"on": "yes"}),
    *form("gm:encounters_hunt_interrupt", GM, "hunt", {"announcement": "Hail.", "round": 99}),
    post("console:hand-over", GM, "hunt", lambda w: {"seat": w.seat("hunt", "Ana"), "to": "bot"}),
    post(
        "console:remove-hunter",
        GM,
        "hunt",
        lambda w: {"seat": w.seat("hunt", "Ana"), "reason": "Rude"},
    ),
    post("console:answer-for-the-rest", GM, "hunt", forms.ruling("hunt")),
    post("console:rolls", GM, "hunt", forms.ruling("hunt", rolls="Zed 612")),
    post("console:seal-the-usual", GM, "hunt", forms.ruling("hunt")),
    get("export-chat", WATCHERS["hunt"], "hunt"),
    get("console:seat", GM, "hunt"),
    get("console:question", GM, "hunt"),
    post("console:act-for", GM, "hunt", forms.move("hunt")),
    post("console:skip", GM, "hunt", forms.ruling("hunt")),
    post("console:admit", GM, "hunt", at={"seat": "Ed"}),
    post("console:turn-away", GM, "hunt", at={"seat": "Ed"}),
    # Not over a choice that is sealed, and never for a duelist.
    get("console:question", NOBODY, "hunt", at={"seat": "Bo"}),
    post("console:act-for", NOBODY, "hunt", forms.move("hunt", "Bo"), at={"seat": "Bo"}),
    post("console:act-for", NOBODY, "public duel", forms.move("public duel")),
]

PANEL = [
    get("gm:index", SIGNED_IN),
    *(
        rule
        for section, data in {
            "hunt": hunt_form(),
            "monster": forms.monster,
            "npc": forms.character,
            "arena": forms.arena,
        }.items()
        for rule in [
            get(f"gm:encounters_{section}_changelist", SIGNED_IN),
            post(f"gm:encounters_{section}_changelist", SIGNED_IN, writes=False),
            *form(f"gm:encounters_{section}_add", SIGNED_IN, data=data),
            *form(f"gm:encounters_{section}_change", GM, "lobby", data),
            *form(f"gm:encounters_{section}_delete", GM, "lobby", {"post": "yes"}),
            *form(f"gm:encounters_{section}_history", GM, "lobby", writes=False),
            *form(f"/gm/{section}s/<path:object_id>/", SIGNED_IN, writes=False),  # a redirect
        ]
    ),
    post("gm:index", SIGNED_IN, writes=False),
    post("gm:encounters_monster_copy", GM, data=lambda world: {"monster": world.monster.pk}),
    post("gm:encounters_monster_hunt", GM, data=lambda world: {"monster": world.monster.pk}),
    post("gm:encounters_npc_copy", GM),
    post("gm:encounters_hunt_copy", GM, "lobby"),
    *form("gm:encounters_hunt_team", GM, "lobby", {"co_gm": "spectator"}),
    post("gm:encounters_hunt_remove_co_gm", GM, "lobby"),
]

GROUPS = [
    *form("groups", SIGNED_IN, data={"name": "The Night Shift"}),
    get("group", IN_THE_GROUP),
    get("group-join", ANYONE),
    post("group-join", {"other_gm"}, shown_out=SIGNED_OUT | IN_THE_GROUP),
    *form("group-edit", GM, data={"name": "The Lamplighters"}),
    *form("group-options", GM, data=forms.options),
    post("group-revoke", GM),
    post("group-webhook", GM, data=forms.WEBHOOK),
    post("group-promote", GM),
    post("group-demote", GM, writes=False),  # The member is no GM yet.
    post("group-remove", GM),
    post("group-leave", IN_THE_GROUP - GM),  # Its only GM must name another first.
]

# The set is the group's.
HOUSE_RULES = [
    get("house-rules-index", SIGNED_IN),
    *form("house-rules-new", SIGNED_IN, data={"name": "Quick duels"}),
    post(
        "house-rules-new",
        GM,
        data=lambda world: {"name": "Quick duels", "group": world.group.pk},
        shown_out=SIGNED_IN - GM,
    ),
    get("house-rules", ANYONE),
    post("house-rules-copy", SIGNED_IN),
    post("house-rules-copy", GM, data=lambda world: {"group": world.group.pk}),
    *form("house-rules-edit", GM, data={"name": "Quick duels"}),
    post("house-rules-default", GM),
    post("house-rules-shelve", GM, writes=False),  # It isn't the default yet.
    *form("house-rules-delete", GM),
]

LAB = [
    get("lab", ANYONE),
    post("lab", ANYONE - PLAYER, data=forms.run, shown_out=PLAYER),  # who has a run going
    get("lab-run", ANYONE),
    post("lab-cancel", PLAYER),
    get("sparring", ANYONE),
    post("trial", ANYONE, data={"ruleset": "parity"}),
    get("challenge-odds", PLAYER | GM, "challenge"),
    get("invitation-odds", OTHER_PLAYER, "invitation", forms.challenge),
    get("party-odds", GM, "lobby", lambda world: world.party_odds_query()),
]

ACCOUNTS = [
    get("inbox", SIGNED_IN),
    get("inbox-count", SIGNED_IN),
    post("set-mail", SIGNED_IN, data={"mail": "off"}),
    *form("unsubscribe", ANYONE),
    *form("account", SIGNED_IN, data={"time_zone": "Europe/Oslo"}),
    get("account-download", SIGNED_IN),
    *form("account-delete", SIGNED_IN, data={"password": PASSWORD}),
]

RULES = [
    *READING,
    *CHARACTERS,
    *CHALLENGES,
    *DUELS,
    *STORY,
    *LOBBIES,
    *CONSOLE,
    *PANEL,
    *GROUPS,
    *HOUSE_RULES,
    *LAB,
    *ACCOUNTS,
]

# None of the seven may use anything under this path. It is the operator's.
OPERATORS = "/admin/"

# allauth's pages act only on the asker's own account, and tests/tabletop/accounts fills in their
# forms. Here each must be listed, and an empty request to it must change nothing.
ALLAUTH = {
    **dict.fromkeys(
        [
            *("account_email", "account_change_password", "account_set_password"),
            *("account_reauthenticate", "socialaccount_connections"),
            *("account_request_reauthentication_code", "account_confirm_reauthentication_code"),
        ],
        SIGNED_IN,
    ),
    **dict.fromkeys(
        [
            *("account_login", "account_logout", "account_signup", "account_inactive"),
            *("account_email_verification_sent", "account_confirm_email"),
            *("account_confirm_login_code", "account_reset_password"),
            *("account_reset_password_done", "account_reset_password_from_key"),
            *("account_reset_password_from_key_done", "socialaccount_signup"),
            *("socialaccount_login_cancelled", "socialaccount_login_error"),
            *("discord_login", "discord_callback"),
            *("/accounts/social/login/cancelled/", "/accounts/social/login/error/"),
            *("/accounts/social/signup/", "/accounts/social/connections/"),
        ],
        ANYONE,
    ),
}
