"""Those who hold a link or a cookie, and no seat."""

import pytest

from tests import scenery
from tests.access.rules import WAYS_TO_READ
from tests.access.visits import visit


@pytest.mark.parametrize("table", ["unlisted duel", "finished unlisted"])
def test_a_shared_link_opens_every_reading_and_gives_away_no_lasting_address(world, table):
    encounter = world.table(table)
    for route in "table", *WAYS_TO_READ:
        url = world.url(route, table, code=encounter.share_key)
        result = visit(world.client("stranger"), "GET", url)
        assert result.status == 200, route
        assert encounter.code not in result.text, route
        assert encounter.invite_key not in result.text, route


@pytest.mark.parametrize("table", ["challenge", "lobby", "hunt"])
def test_watching_a_table_gives_no_way_to_join_it(world, table):
    encounter = world.table(table)
    encounter.visibility = "public"
    encounter.save()
    for route in "table", "table-live", "log", "export-json":
        result = visit(world.client("stranger"), "GET", world.url(route, table))
        assert result.status == 200
        assert encounter.invite_key not in result.text, route
        assert encounter.share_key not in result.text, route


def test_no_listing_leads_a_spectator_to_a_table_that_they_may_not_watch(world):
    closed = [name for name in world.tables if not world.viewer("spectator", name).may_watch]
    assert {"duel", "unlisted duel", "finished private"} <= set(closed)
    listings = ("home", "public-tables", "group", "inbox", "gm:index", "account-download")
    text = " ".join(visit(world.client("spectator"), "GET", world.url(r)).text for r in listings)
    assert world.table("group duel").code in text
    assert not [name for name in closed if world.table(name).code in text]


def test_a_guest_who_has_signed_in_may_keep_their_seat(world):
    client = world.client("spectator")
    session = client.session
    session["guest_key"] = scenery.GUEST_KEY
    session.save()
    assert client.post(world.url("keep-seat", "hunt")).status_code == 302
    assert world.table("hunt").seats.get(name="Cy").user == world.users["spectator"]
