"""The gate: a sealed choice makes no difference to anything that anybody else can fetch."""

import re
from contextlib import contextmanager
from io import BytesIO
from unittest import mock
from zipfile import ZipFile

import pytest
import time_machine
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse
from django.utils import timezone

from encounters.actions.acting import acting
from encounters.models import Seat
from encounters.table import snapshots, steps
from encounters.table.viewers import Viewer
from tests.factories import UserFactory
from tests.tables import Player, duel, hunt, play_out

pytestmark = pytest.mark.django_db

FEINT = {"specials": ["feint"]}


def addresses(encounter, patterns=None, names=()):
    """Every address on the site that takes nothing, or nothing but this table's code."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        known = (*names, *pattern.pattern.regex.groupindex)
        if isinstance(pattern, URLResolver):
            if not pattern.namespace and "allauth" not in str(pattern.urlconf_name):
                yield from addresses(encounter, pattern.url_patterns, known)
        elif pattern.name and known in ((), ("code",)):
            yield reverse(pattern.name, args=[encounter.code] if known else [])


@contextmanager
def as_if():
    """Afterwards it never happened, and the same revision can be made again in another way."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    snapshots._shelf.clear()


def without_tokens(response):
    content = response.getvalue()
    if response.get("Content-Type") == "application/zip":
        archive = ZipFile(BytesIO(content))
        content = b"".join(map(archive.read, archive.namelist()))
    body = content.decode("latin-1")
    # Commitments, whole or cut short; the mark of a card, which is a hash of HTML that holds one;
    # and CSRF tokens, which are masked afresh for each page.
    tokens = r"(?a)\b[0-9A-Za-z]{64}\b|\b[0-9a-f]{12}\b|\bcard-[0-9a-f]{10}\b"
    return response.status_code, re.sub(tokens, "", body)


@pytest.mark.parametrize("onlooker", ["opponent", "referee", "operator", "stranger"])
def test_every_response_is_the_same_whichever_choice_was_sealed(onlooker):
    ana, bo = duel(ana=FEINT, visibility="public", gm=UserFactory())
    users = {
        "opponent": bo.user,
        "referee": ana.encounter.gm,
        "operator": UserFactory(is_staff=True, is_superuser=True),
    }
    client = Player(ana.encounter, users[onlooker]).client if onlooker in users else Client()
    urls = [*addresses(ana.encounter), f"/admin/encounters/encounter/{ana.pk}/change/"]
    assert {ana.url("table"), ana.url("table-live"), ana.url("log")} <= set(urls)

    def responses(**choice):
        with as_if():
            ana.choose(**choice)
            seen = {url: without_tokens(client.get(url)) for url in urls}
            for guess in {"action": 9}, {"action": 6, "declare": "feint"}:
                seen[str(guess)] = without_tokens(bo.post_choice(seat=ana.seat, **guess))
        return seen

    with time_machine.travel(timezone.now(), tick=False):
        assert responses(action=1) == responses(action=6, declare="feint")


def test_that_comparison_would_notice_a_leak():
    ana, _ = duel()
    client, pages = ana.client, []
    with time_machine.travel(timezone.now(), tick=False):
        for action in 2, 2, 6:
            with as_if():
                ana.choose(action=action)
                with mock.patch("encounters.display.panel.zlib.crc32", return_value=0):
                    pages.append(without_tokens(client.get(ana.url("table-live"))))
    assert pages[0] == pages[1] != pages[2]


def test_a_seat_that_changes_hands_does_not_show_what_was_sealed_in_it():
    ana, _ = duel()
    ana.choose(action=5)
    heir = Player(ana.encounter, UserFactory(), "Ana")
    Seat.objects.filter(name="Ana").update(user=heir.user)
    assert heir.viewer.own_answer(heir.seat) is None


def test_the_open_prompts_secret_is_on_no_page():
    ana, _ = duel()
    client, secret = ana.client, ana.encounter.secret.encode()
    assert not [url for url in addresses(ana.encounter) if secret in client.get(url).getvalue()]


@pytest.mark.parametrize(
    ("visibility", "by_code", "by_link"),
    [("private", 404, 404), ("group", 404, 404), ("unlisted", 404, 200), ("public", 200, 200)],
)
def test_who_may_watch(client, visibility, by_code, by_link):
    ana, _ = duel(visibility=visibility)
    assert client.get(ana.url("table")).status_code == by_code
    assert client.get(reverse("table", args=[ana.encounter.share_key])).status_code == by_link
    assert ana.client.get(ana.url("table")).status_code == 200


def test_viewers_who_share_a_revision_still_see_only_their_own_share_of_it():
    gm, ana, bo = hunt(options={"pace": "sealed", "monster_hp": "words"})
    ana.choose(action="dodge")
    pages = [player.client.get(player.url("table-live")).text for player in (gm, ana, bo)]
    assert ["<b>37</b>" in page for page in pages] == [True, False, False]
    assert ["You sealed" in page for page in pages] == [False, True, False]


@pytest.mark.parametrize("options", [{}, {"pace": "sealed"}])
def test_the_feed_that_an_action_leaves_in_memory_is_the_stored_one(options):
    _, *hunters = players = hunt(options=options)
    for _ in range(8):
        play_out(*players, most_moves=1)
        fresh = hunters[0].viewer
        shared = Viewer(fresh.encounter, fresh.person, standing=fresh.standing.shared())
        assert shared.standing.latest
        fresh = hunters[0].viewer
        for after in range(fresh.encounter.length + 1):
            assert shared.feed(after) == fresh.feed(after)


def test_what_is_drawn_once_for_all_reaches_only_those_who_see_it_alike():
    gm, ana, _ = players = hunt(options={"monster_hp": "words"}, visibility="unlisted")
    with acting(gm.viewer) as table:
        steps.command(table, {"command": "set_hp", "seat": "Imp", "hp": 29})
    ana.client.post(ana.url("post-write"), {"speaker": ana.seat.pk, "text": "For the guild!"})
    abroad = ana.client
    abroad.cookies["tz"] = "Asia/Tokyo"
    url, by_link = gm.url("table-live"), reverse("table-live", args=[gm.encounter.share_key])
    looks = [*((player.client, url) for player in players), (abroad, url), (Client(), by_link)]

    def alone(client, url):
        snapshots._shelf.clear()
        return without_tokens(client.get(url))

    expected = [alone(*look) for look in looks]
    assert len(set(expected)) == len(looks)
    assert all("For the guild!" in body for _, body in expected)
    assert ["to 29 HP" in body for _, body in expected] == [True, False, False, False, False]
    assert [without_tokens(client.get(url)) for client, url in looks] == expected
