from tests.access.rules import PLAYER, form

RULES = [*form("builder", PLAYER, data={"do": "latest"}), *form("builder-publish", PLAYER)]
NUMBERED = {"builder", "builder-publish"}  # by revision: see tests/builder/test_saving.py
