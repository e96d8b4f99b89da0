from tests.access.rules import PLAYER, form, get, post

RULES = [
    post("builder-spar", PLAYER),
    *form("builder-playtest", PLAYER),
    get("builder-playtest-fight", PLAYER),
]
MAKE_SOMETHING = {"builder-spar", "builder-playtest"}
