from tests.access.rules import AT_THE_DUEL, AT_THE_HUNT, GM, PLAYER, post

ROLL = {"roll": "2d6+3 to leap the gap"}

RULES = [
    post("roll", AT_THE_DUEL, data=ROLL),
    post("roll", AT_THE_HUNT, "hunt", ROLL),
    post("roll", GM, "hunt", ROLL | {"in_secret": "yes"}),
    post("roll-call", GM, "hunt", lambda world: ROLL | {"seats": world.seat("hunt", "Ana")}),
    post("roll-answer", PLAYER, "hunt"),
    post("roll-withdraw", GM, "hunt"),
]
MAKE_SOMETHING = {"roll", "roll-call"}
SAY_IT_ALL = {"roll-answer", "roll-withdraw"}
