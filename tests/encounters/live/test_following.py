"""What is sent down a table's streams."""

import re
from datetime import timedelta
from unittest import mock

import pytest
from django.test import Client

from encounters.actions import co_gms, play, rolls
from encounters.actions.acting import acting
from encounters.display import updates
from encounters.live import stream_url
from encounters.live.hub import Watcher, hub
from encounters.models import Encounter, Seal
from encounters.models.notifications import Letter
from encounters.table import snapshots
from encounters.views import following
from tests import logs, tables
from tests.encounters.live.following import admitted, follow, html_of, pushed, signed_in
from tests.factories import CharacterFactory, UserFactory
from tests.servers import Stream, wait_until
from tests.waiting import give_address

HIDDEN = {"Imp": {"role": "monster", "base_hp": 7321}}


def public(*players):
    Encounter.objects.update(visibility="public")
    return players


def test_a_sealed_choice_goes_only_to_whoever_sealed_it(site):
    ana, bo = public(*tables.duel())
    at = ana.encounter
    with (
        follow(site, at, ana.client) as anas,
        follow(site, at, bo.client) as bos,
        follow(site, at) as strangers,
    ):
        ana.choose(action=5)
        assert "You sealed <b>Heavy" in anas.next_update()[2]
        assert "You sealed" not in (html := bos.next_update()[2])
        assert " checked" not in html
        since, revision, html = strangers.next_update()
        assert (since, revision) == (at.revision, at.revision + 1)
        assert Seal.objects.get().answer.commitment in html
        assert "Heavy" not in html

        bo.choose(action=2)
        assert "Heavy" in strangers.next_update()[2]
    wait_until(lambda: not hub.streams and not hub._channels)


def test_hidden_numbers_go_only_to_the_gm(db):
    gm, ana, _ = public(*tables.hunt(monsters=HIDDEN, options={"monster_hp": "words"}))
    followers = [admitted(client, gm) for client in (gm.client, ana.client, Client())]
    for follower in followers:
        follower.seen = updates.Seen()
    figure = str(gm.hp)
    assert [f"<b>{figure}</b>" in event for event in pushed(*followers)] == [True, False, False]


def test_spectators_share_one_drawing_and_a_few_queries(db, django_assert_max_num_queries):
    ana, bo = public(*tables.duel())
    clients = [Client(), Client(), *(signed_in(UserFactory()) for _ in range(10))]
    followers = [admitted(client, ana) for client in clients]
    seen = {"Tabletop-Seen": f"{ana.encounter.revision} {ana.encounter.length}"}
    for player in ana, bo:
        player.choose(action=2)
    drawing = mock.patch.object(updates, "draw", wraps=updates.draw)
    with django_assert_max_num_queries(3), drawing as draw:
        [event] = set(pushed(*followers))
    assert draw.call_count == 1
    fetched = clients[-1].get(ana.url("table-live"), headers=seen | {"X-CSRFToken": "its own"}).text
    assert html_of(event) == fetched.strip()
    assert set(pushed(*followers)) == {""}


@pytest.mark.parametrize(("crowd", "drawings"), [(3, 3), (2, 1)])
def test_only_a_crowd_shares_a_result(db, monkeypatch, crowd, drawings):
    monkeypatch.setattr(following, "CROWD", crowd)
    ana, _ = public(*tables.duel())
    followers = [admitted(signed_in(UserFactory()), ana) for _ in range(3)]
    play.yield_fight(ana.viewer, ana.seat.pk)
    with mock.patch.object(updates, "draw", wraps=updates.draw) as draw:
        assert all("Read and share the log" in event for event in pushed(*followers))
    assert draw.call_count == drawings


def test_a_secret_roll_goes_only_to_the_gm(db):
    gm, ana, _ = public(*tables.hunt())
    clients = gm.client, ana.client, signed_in(UserFactory()), Client()
    followers = [admitted(client, gm) for client in clients]
    rolls.roll(gm.viewer, [rolls.read("1d2+870 for the trap", is_secret=True)], None)
    events = pushed(*followers)
    assert all("data-sequence" in event for event in events)
    shown = [bool(re.search(r"\b87[012]\b(?![^<]*>)|the trap", event)) for event in events]
    assert shown == [True, False, False, False]


def test_whoever_the_gm_plays_for_can_still_take_over_after_a_turn(db):
    gm, _, bo = public(*tables.hunt())
    owner = UserFactory()
    character = CharacterFactory(owner=owner, ruleset="hunt")
    with acting(gm.viewer) as table:
        table.change(table.seat(bo.seat.pk), holder="gm", user=None, character=character)
    followers = admitted(signed_in(owner), gm), admitted(signed_in(UserFactory()), gm)
    logs.command(gm, "announce", text="Thunder.")
    assert ["Take over" in event for event in pushed(*followers)] == [True, False]


def test_a_gm_who_is_dismissed_watches_on_without_the_numbers(db):
    gm, *_ = public(*tables.hunt(monsters=HIDDEN, options={"monster_hp": "words"}))
    co_gms.add_co_gm(gm.viewer, helper := UserFactory())
    follower = admitted(signed_in(helper), gm)
    logs.command(gm, "set_hp", seat="Imp", hp=6543)
    assert "<b>6543</b>" in pushed(follower)[0]
    co_gms.remove_co_gm(gm.viewer, helper.pk)
    logs.command(gm, "set_hp", seat="Imp", hp=5432)
    [event] = pushed(follower)
    assert "Imp" in event
    assert not re.search(r"\b(6543|5432)\b", event)


def test_each_spectator_keeps_their_own_link_and_time_zone(db):
    ana, _ = public(*tables.duel())
    at, in_tokyo = ana.encounter, Client()
    in_tokyo.cookies["tz"] = "Asia/Tokyo"
    by_key = Client().get(f"/tables/{at.share_key}/follow/").follower
    followers = admitted(Client(), ana), admitted(in_tokyo, ana), by_key
    tables.play_out(ana, _, most_moves=2)
    plain, tokyo, keyed = pushed(*followers)
    assert ["+09:00" in event for event in (plain, tokyo)] == [False, True]
    assert (at.code in plain, at.code in keyed, at.share_key in plain) == (True, False, False)


def test_a_post_cannot_pass_for_an_event(site):
    ana, _ = public(*tables.duel())
    with follow(site, ana.encounter) as stream:
        text = "```\nOne\n\nevent: update\ndata:9 99\n\nTwo\n```"
        ana.client.post(ana.url("post-write"), {"text": text, "speaker": "ooc"})
        assert re.search(r"One.*data:9 99.*Two", stream.next_update()[2], re.S)


def test_a_move_from_a_page_that_follows_gets_only_its_revision(db):
    ana, _ = tables.duel()
    reply = ana.post_choice(action=2, headers={"Tabletop-Following": "yes"})
    assert (reply.status_code, int(reply["Tabletop-Revision"])) == (204, ana.encounter.revision)


@pytest.mark.parametrize(("query", "letters"), [("", 0), ("?away", 1)])
def test_only_a_player_who_is_away_is_mailed(db, settings, query, letters):
    settings.MAIL_ENABLED = True
    ana, bo = tables.duel(time_limit=timedelta(days=1))
    give_address(ana.user, bo.user)
    follower = admitted(ana.client, ana, query)
    Letter.objects.all().delete()
    for player in ana, bo:
        player.choose(action=2)
    pushed(follower)
    assert Letter.objects.filter(user=ana.user).count() == letters


def test_an_update_that_cannot_be_drawn_sends_pages_back_to_asking(site):
    ana, bo = public(*tables.duel())
    with follow(site, ana.encounter) as stream, mock.patch.object(updates, "draw") as draw:
        draw.side_effect = ZeroDivisionError
        ana.choose(action=2)
        assert stream.next_update() is None
    with follow(site, ana.encounter) as stream:
        bo.choose(action=2)
        assert stream.next_update()


def test_a_revision_that_was_sent_is_not_drawn_again(site):
    ana, bo = public(*tables.duel())
    drawing = mock.patch.object(following, "draw", wraps=following.draw)
    with follow(site, ana.encounter) as stream, drawing as draw:
        ana.choose(action=2)
        _, revision, _ = stream.next_update()
        with Stream(site + stream_url(ana.encounter.channel)) as numbers:
            hub.publish(ana.encounter.channel, revision)
            assert numbers.next_revision() == revision
        bo.choose(action=2)
        assert stream.next_update()[0] == revision
    assert draw.call_count == 2


@pytest.mark.parametrize("is_pushed", [True, False])
def test_a_reveal_in_the_middle_of_a_drawing_asks_nobody_to_choose_again(db, is_pushed):
    ana, bo = tables.duel()
    client, before = ana.client, ana.encounter
    follower = admitted(client, ana)
    ana.choose(action=2)
    snapshots._shelf.clear()  # as in another process
    read = snapshots.seals_at

    def read_after_the_reveal(pk):
        if Seal.objects.exists():
            with mock.patch.object(snapshots, "seals_at", read):
                bo.choose(action=2)
        return read(pk=pk)

    with mock.patch.object(snapshots, "seals_at", read_after_the_reveal):
        if is_pushed:
            assert following.draw([follower]) == [b""]
        else:
            seen = {"Tabletop-Seen": f"{before.revision} {before.length}"}
            reply = client.get(ana.url("table-live"), headers=seen)
            assert int(reply["Tabletop-Revision"]) == before.revision + 2


def test_a_reader_who_falls_behind_holds_one_update():
    watcher = Watcher()
    for update in b"first", b"second":
        watcher.hand(update)
    assert [watcher.take_update(), watcher.take_update()] == [b"second", b""]
