from tests.access.rules import ANYONE, SIGNED_IN, SIGNED_OUT, get, post

RULES = [
    get("builder-start", ANYONE),
    post("builder-start", SIGNED_IN, data={"name": "Owls"}, shown_out=SIGNED_OUT),
]
MAKE_SOMETHING = {"builder-start"}
