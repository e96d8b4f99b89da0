from tests.access.rules import PLAYER, post

RULES = [post("spar-again", PLAYER, "finished lesson", {"level": "medium"})]
MAKE_SOMETHING = {"spar-again"}
