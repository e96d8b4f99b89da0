"""Nonsense in an address, a query or a form is never a server error."""

import pytest

from tests import scenery
from tests.access import features, rules
from tests.access.visits import address, arguments, visit

JUNK = ["a\x00b", "9" * 30, "é" * 3000]
QUERIES = [
    *("page", "p", "q", "o", "before", "entry", "show", "from", "next", "stage", "group"),
    *("records", "members", "bestiary", "character", "rival", "opponent", "monster", "roster"),
]
# A bad one of these ends the request, which would hide the rest.
LONE_QUERIES = {
    "lab": ["ruleset", "setup"],
    "sparring": ["ruleset"],
    "challenge-new": ["options"],
    "party-odds": ["lineup"],
    "gm:encounters_npc_add": ["system"],
    **{
        name: ["q", "p", "o"] for name, _, _ in scenery.routes() if str(name).endswith("changelist")
    },
}


def _requests(world, name, path, names):
    """Each as somebody who is let in, with one thing wrong at a time."""
    listed = [rule for rule in features.RULES if rule.route == (name or path) and rule.who]
    if not listed:
        who = {"operator"} if path.startswith(rules.OPERATORS) else {"stranger"}
        listed = [rules.get(name, rules.SIGNED_IN if name == "account_email" else who)]
    for rule in {rule.method: rule for rule in listed}.values():
        who, usual = min(rule.who), arguments(world, name, names, rule.table, **rule.at)
        url, data = address(path, usual), rule.data(world) if callable(rule.data) else rule.data
        data = data or {}
        for junk in JUNK:
            for argument in names:
                yield who, rule.method, address(path, usual | {argument: junk}), data
            if rule.method == "GET":
                yield who, "GET", url, dict.fromkeys(QUERIES, junk) | data
                for key in LONE_QUERIES.get(name, []):
                    yield who, "GET", url, data | {key: junk}
            elif len(data) > 6:
                yield who, "POST", url, dict.fromkeys(data, junk)
            else:
                for key in data:
                    yield who, "POST", url, data | {key: junk}


@pytest.mark.parametrize(
    ("name", "path", "names"), scenery.routes(), ids=[path for _, path, _ in scenery.routes()]
)
def test_junk_is_no_server_error(world, name, path, names):
    for who, method, url, data in _requests(world, name, path, names):
        assert visit(world.client(who), method, url, data).status < 500, (method, url, data)
