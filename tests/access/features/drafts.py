from tests.access.rules import PLAYER, form

RULES = [*form("builder", PLAYER, data={"do": "latest"})]
NUMBERED = {"builder"}  # by the draft's revision: see tests/builder/test_saving.py
