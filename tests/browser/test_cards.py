"""A page is sent only the cards that changed, and still shows what a fresh one would."""

import re

from playwright.sync_api import expect

from encounters.actions import co_gms, handovers
from encounters.live.hub import Watcher
from tests import logs, tables
from tests.browser.playing import seal, sign_in, sit
from tests.servers import wait_until

HIDING = {"monster_hp": "words"}
CARDS = "cards => cards.map((card) => card.id + card.textContent)"


def cards_on(page, player):
    revision = str(player.encounter.revision)
    expect(page.locator("#position")).to_have_attribute("data-revision", revision)
    return page.locator("#panel .card").evaluate_all(CARDS)


def test_the_cards_stay_right_whatever_happens(new_page, site, monkeypatch):
    gm, ana, bo = tables.hunt(options=HIDING)
    page, fresh = sit(new_page, site, ana), sit(new_page, site, ana)

    def check():
        fresh.reload()
        assert cards_on(page, ana) == cards_on(fresh, ana)

    page.locator(".card").evaluate_all("cards => cards.forEach((card) => (card.isOld = true))")
    logs.command(gm, "announce", text="Thunder.")
    check()
    assert page.locator(".card").evaluate_all("cards => cards.every((card) => card.isOld)")

    with monkeypatch.context() as patch:
        lost = []
        patch.setattr(Watcher, "hand", lambda _, update: lost.append(update))
        logs.command(gm, "set_enmity", seat="Ana", enmity=7)
        wait_until(lambda: lost)
    for change in [
        lambda: logs.command(gm, "set_hp", seat="Bo", hp=1),
        lambda: logs.undo(gm),
        lambda: logs.command(gm, "set_enmity", seat="Bo", enmity=9),
        lambda: logs.command(
            gm, "add_monster", seat="Bat", sheet={"role": "monster", "base_hp": 5}
        ),
        lambda: logs.command(gm, "remove_monster", seat="Bat"),
        lambda: co_gms.add_co_gm(gm.viewer, ana.user),  # She sees the numbers,
        lambda: co_gms.remove_co_gm(gm.viewer, ana.user.pk),  # and then she doesn't.
        lambda: handovers.remove(gm.viewer, bo.seat.pk, "Gone home"),
        lambda: tables.play_out(gm, ana, most_moves=1),
    ]:
        change()
        check()


def test_a_duel_makes_no_request_but_its_moves(new_page, site):
    ana, bo = tables.duel()
    with (page := sign_in(new_page(), site, ana.user)).expect_response(re.compile("/live/$")):
        page.goto(ana.url("table"))
    replies = []
    page.on("response", lambda reply: "/tables/" in reply.url and replies.append(reply.status))
    bo.choose(action=2)
    expect(page.locator(".badge.sealed")).to_be_visible()
    assert not replies
    seal(page, "Heavy")
    expect(page.locator("#feed .answered")).to_have_count(1)
    assert replies[0] == 204


def test_a_move_is_shown_even_if_the_stream_has_stalled(new_page, site, monkeypatch):
    monkeypatch.setattr(Watcher, "hand", lambda *_: None)
    ana, _ = tables.duel()
    with (page := sign_in(new_page(), site, ana.user)).expect_response(re.compile("/live/$")):
        page.goto(ana.url("table"))
    for pick in "Heavy", "Jab":
        seal(page, pick)
        expect(page.locator(".sealed-choice")).to_contain_text(pick)
