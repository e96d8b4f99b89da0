"""A stream lets in whom the page does, and sends them what they would have fetched."""

import re

import pytest

from encounters.display.updates import Seen
from tests.encounters.live.following import html_of, pushed
from tests.scenery import PEOPLE

# A form's token and key differ with every drawing.
RANDOM = re.compile(r'<input type="hidden" name="(csrfmiddlewaretoken|form_key)"[^>]*>')


@pytest.mark.parametrize("who", PEOPLE)
def test_what_is_pushed_is_what_would_be_fetched(world, who):
    client, compared = world.client(who), 0
    for name in world.tables:
        table = world.table(name)
        seen = Seen(table.revision - 1, max(table.length - 3, 0))
        headers = {"Tabletop-Seen": f"{seen.revision} {seen.length}", "X-CSRFToken": "its own"}
        fetched = client.get(world.url("table-live", name), headers=headers)
        follower = getattr(client.get(world.url("table-follow", name)), "follower", None)
        assert bool(follower) == ("Tabletop-Revision" in fetched), name
        if follower:
            follower.seen, compared = seen, compared + 1
            [event] = pushed(follower)
            assert RANDOM.sub("", html_of(event)) == RANDOM.sub("", fetched.text.strip()), name
    assert compared
