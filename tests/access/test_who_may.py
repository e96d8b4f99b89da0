"""Every URL, by GET and by POST, as each of seven people, against the table in rules.py."""

import re

import pytest

from encounters.models import Encounter, Seal
from tests import scenery
from tests.access import features, rules
from tests.access.visits import address, arguments, everything_stored, visit

ROUTES = scenery.routes()
OURS = [
    (name, path, names)
    for name, path, names in ROUTES
    if not path.startswith(rules.OPERATORS) and (name or path) not in rules.ALLAUTH
]


def test_the_table_lists_every_url_and_no_other():
    assert {rule.route for rule in features.RULES} == {name or path for name, path, _ in OURS}
    assert set(rules.ALLAUTH) <= {name or path for name, path, _ in ROUTES}


@pytest.fixture(scope="module")
def stored(built_world):
    return everything_stored()


@pytest.fixture(scope="module")
def secrets(built_world):
    """What no reply to each person may hold."""
    tables = Encounter.objects.exclude(status="finished")
    gms_own = [scenery.NOTES, scenery.INTERRUPT, f"{scenery.HIDDEN_HP}", f"{scenery.HIDDEN_HP:,}"]
    kept = {}
    for who in scenery.PEOPLE:
        seals = Seal.objects.exclude(sealed_by__in=built_world.person(who).keys)
        words = [scenery.GUEST_KEY, *(table.secret for table in tables)]
        words += [each for seal in seals for each in (seal.answer.salt, seal.answer.nonce)]
        kept[who] = words if who == "gm" else words + gms_own
    return kept


@pytest.mark.parametrize(("name", "path", "names"), OURS, ids=[path for _, path, _ in OURS])
def test_only_those_listed_may(world, stored, secrets, name, path, names):
    listed = [rule for rule in features.RULES if rule.route == (name or path)]
    assert listed, "Say in rules.py who may use this."
    unlisted = [
        rules.Rule(method, name, rules.NOBODY, listed[0].table, at=listed[0].at)
        for method in {"GET", "POST"} - {rule.method for rule in listed}
    ]
    wrong = []
    for rule in listed + unlisted:
        url = address(path, arguments(world, name, names, rule.table, **rule.at))
        url += "?system=stamina" if name == "gm:encounters_npc_add" else ""
        data = rule.data(world) if callable(rule.data) else rule.data
        for who in scenery.PEOPLE:
            result = visit(world.client(who), rule.method, url, data, stored=stored)
            if fault := _fault(rule, who, result) or _leak(secrets[who], result):
                wrong.append(f"{rule.method} at the {rule.table}: {who} {fault} ({result.status})")
    assert not wrong, "\n".join(wrong)


def _fault(rule, who, result):
    if who in rule.who:
        if result.is_refused:
            return f"was refused: {result.text[:100]}"
        return "changed nothing" if rule.writes and not result.changed else ""
    if result.changed:
        return "changed something"
    return "" if result.is_refused or who in rule.shown_out else "was let in"


def _leak(secrets, result):
    found = (word for word in secrets if word in result.text)
    return next((f"was shown {w}" for w in found if re.search(rf"\b{w}\b", result.text)), "")


def _visits(world, stored, routes):
    for name, path, names in routes:
        url = address(path, arguments(world, name, names))
        for who in scenery.PEOPLE:
            for method in "GET", "POST":
                result = visit(world.client(who), method, url, stored=stored)
                yield name or path, who, result


def test_the_operators_pages_are_closed_to_all_seven(world, stored):
    routes = [route for route in ROUTES if route[1].startswith(rules.OPERATORS)]
    let_in = [
        (route, who)
        for route, who, result in _visits(world, stored, routes)
        # Signing out there is open to anyone, and only leads back to the closed door.
        if result.changed or not (result.is_refused or result.location == rules.OPERATORS)
    ]
    assert not let_in
    assert not visit(world.client("operator"), "GET", rules.OPERATORS).is_refused


def test_allauths_pages_need_an_account_where_listed_and_change_nothing_unasked(world, stored):
    routes = [route for route in ROUTES if (route[0] or route[1]) in rules.ALLAUTH]
    wrong = [
        (route, who, result.status)
        for route, who, result in _visits(world, stored, routes)
        if result.changed or (who not in rules.ALLAUTH[route] and not result.is_refused)
    ]
    assert not wrong
