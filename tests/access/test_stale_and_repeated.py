"""Every writing route, with a form that is sent twice, out of date, or sent after signing out."""

from html import unescape
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import resolve, reverse

from tests import scenery
from tests.access import features, rules
from tests.access.visits import address, arguments, everything_stored
from tests.drawn import form_on, forms_in

HTMX = {"HX-Request": "true"}
POSTS = [rule for rule in features.RULES if rule.method == "POST"]
WRITES = [rule for rule in POSTS if rule.who and rule.writes]
KEYLESS = {"choose", "console:act-for", "nudge", "unsubscribe"}  # A second one changes nothing.


def _url(world, rule):
    name, path, names = next(r for r in scenery.routes() if rule.route == (r[0] or r[1]))
    url = address(path, arguments(world, name, names, rule.table, **rule.at))
    return url + ("?system=stamina" if name == "gm:encounters_npc_add" else "")


def _data(world, rule):
    return (rule.data(world) if callable(rule.data) else rule.data) or {}


def test_every_route_that_takes_a_post_says_what_guards_it():
    listed = [
        *(*features.STAMPED, *features.NUMBERED, *features.MAKE_SOMETHING),
        *(*features.SAY_IT_ALL, *features.ONLY_READ),
    ]
    assert set(listed) == {rule.route for rule in POSTS}, (
        "List it in staleness.py, or under features/."
    )
    assert len(listed) == len(set(listed))
    assert not features.ONLY_READ & {rule.route for rule in WRITES}


def test_every_form_on_every_page_has_a_key(every_page):
    keyless = {
        resolve(form.actions[0]).view_name
        for _, url, page in every_page
        if not url.startswith(rules.OPERATORS)
        for form in forms_in(page.text, url)
        if not form.data.get("form_key")
    }
    assert keyless <= KEYLESS


@pytest.mark.parametrize("rule", WRITES, ids=lambda rule: rule.route)
def test_a_form_sent_twice_acts_once_and_gives_the_same_result(world, rule):
    who, url = min(rule.who - {"stranger"}), _url(world, rule)
    data = _data(world, rule) | ({} if rule.route in KEYLESS else {"form_key": "k"})
    before = everything_stored()
    first = world.client(who).post(url, data | {"nonce": "01"})
    once = everything_stored()
    second = world.client(who).post(url, data | {"nonce": "02"})
    assert _changed(before, once)
    # Any action raises its table's revision.
    harmless = {"encounters_encounter"} if rule.route in KEYLESS else set()
    assert _changed(once, everything_stored()) <= harmless
    if rule.route != "account-delete":  # whose sender is nobody by then
        assert second.status_code == first.status_code
        assert second.get("Location") == first.get("Location")
    if rule.route not in {*KEYLESS, "account-delete"}:
        assert _said(second) == _said(first)


def _changed(before, after):
    return {table for table in before if before[table] != after[table]}


def _said(response):
    return [str(message) for message in response.wsgi_request._messages]


@pytest.mark.parametrize(("route", "case"), features.STAMPED.items(), ids=features.STAMPED)
def test_a_stale_form_is_refused_with_the_cause(world, route, case):
    case.first(world)
    url = world.url(route, case.table)
    page = world.url(case.page or route, case.table)
    data = form_on(world.client(case.who), page, url) | case.data
    case.meanwhile(world)
    before = everything_stored()
    response = world.client(case.who).post(url, data, headers=HTMX if case.page else {})
    assert not _changed(before, everything_stored())
    assert case.cause in unescape(response.text)
    if "Flint" in case.data.values():
        assert "Flint" in response.text


@pytest.mark.parametrize(("route", "case"), features.STAMPED.items(), ids=features.STAMPED)
def test_the_same_form_works_while_nothing_has_changed(world, route, case):
    case.first(world)
    url = world.url(route, case.table)
    data = form_on(world.client(case.who), world.url(case.page or route, case.table), url)
    response = world.client(case.who).post(url, data | case.data, headers=HTMX)
    assert response.status_code in (200, 302)
    assert "so nothing was" not in response.text


def test_a_form_sent_after_signing_out_leads_through_signing_in_to_a_page(world):
    wrong, opened = [], set()

    def status_of(who, url, headers):
        """Most forms lead back to the same few pages, and each is drawn only once."""
        if (who, url) in opened:
            return 200
        response = world.client(who).get(url, headers=headers)
        if "Location" in response:
            return status_of(who, response["Location"], headers)
        if response.status_code == 200:
            opened.add((who, url))
        return response.status_code

    for rule in WRITES:
        if {"stranger"} & (rule.who | rule.shown_out):
            continue
        url, data = _url(world, rule), _data(world, rule) | {"csrfmiddlewaretoken": "from the page"}
        for headers in {"Referer": f"http://testserver{url}", "Accept": "text/html"}, {}:
            response = world.client("stranger").post(url, data, headers=headers)
            door = urlsplit(response.get("Location", ""))
            if door.path != reverse("account_login"):
                wrong.append(f"{rule.route} answers {response.status_code} {door.path}")
                continue
            [back] = parse_qs(door.query)["next"]
            if (status := status_of(min(rule.who), back, headers)) != 200:
                wrong.append(f"{rule.route} comes back to {back}, a {status}")
    assert not wrong, "\n".join(wrong)
