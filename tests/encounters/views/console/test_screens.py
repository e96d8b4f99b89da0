import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from encounters.refusals import Refused
from tests import tables

from .clicks import HTMX, SEALED, arrive, click, hunt, page, picks, post, use

pytestmark = pytest.mark.django_db


def next_turn(player):
    return "".join(re.findall(r'id="next-turn"[^>]*>([^<]*)', page(player)))


def order(gm):
    [items] = re.findall(r'<ol class="order".*?>(.*?)</ol>', page(gm), re.S)
    return [re.sub("<.*?>", "", item) for item in re.findall("<li.*?>(.*?)</li>", items)]


def test_each_screen_says_who_comes_when():
    gm, ana, bo, cy = hunt()
    assert order(gm) == ["Ana now", "Bo next", "Cy", "Imp"]
    assert [next_turn(p) for p in (gm, ana, bo, cy)] == [
        "",
        "",
        "You are next.",
        "You act in 2 turns.",
    ]
    use(gm, "skip", seat="Bo")
    assert order(gm) == ["Ana now", "Cy next", "Imp", "Bo"]
    assert [next_turn(p) for p in (bo, cy)] == ["You act in 4 turns.", "You are next."]


def test_at_the_sealed_pace_a_player_is_told_their_place():
    gm, ana, _, cy = hunt(options=SEALED)
    assert order(gm) == ["Ana first", "Bo", "Cy", "Imp"]
    assert [next_turn(p) for p in (ana, cy)] == ["You act first.", "You act after Bo."]


def test_a_chat_line_holds_no_whisper_even_for_the_gm_and_needs_a_gm():
    gm, *_ = hunt(options={"monster_hp": "words"})
    html = use(gm, "set_hp", seat="Imp", hp=29).text
    assert "to 29 HP" in html
    assert re.findall('class="chat-line" value="(.*?)"', html)[0] == "The GM sets Imp&#39;s HP."

    ana, bo = tables.duel()
    tables.play_out(ana, bo, most_moves=2)
    assert "chat-line" not in page(ana)


def party_of(size):
    return {f"Hunter {number}": {"role": "melee"} for number in range(size)}


def queries_for_a_turn(seats, options):
    gm, first, second, *_ = hunt(party_of(seats - 1), options=options)
    player, master, counts = first.client, gm.client, []
    urls = first.url("choose", first.seat.pk), gm.url("table-live")
    for client, url, choice in [
        (player.post, urls[0], picks(action="dodge")),
        (master.get, urls[1], {}),
        (master.post, gm.url("console:act-for", second.seat.pk), picks(action="pass")),
        (master.post, gm.url("choose", gm.seat.pk), picks(action="pass")),
        (master.post, gm.url("console:answer-for-the-rest"), {}),
    ][: 5 if options else 3]:
        at = gm.encounter
        headers = HTMX | {"Tabletop-Seen": f"{at.revision - 1} {at.length - 1}"}
        with CaptureQueriesContext(connection) as queries:
            assert client(url, choice | {"prompt": at.prompt}, headers=headers).status_code == 200
        counts.append(len(queries))
    return counts


@pytest.mark.parametrize("options", [{}, SEALED])
def test_a_turn_takes_as_many_queries_at_forty_seats_as_at_four(options):
    assert queries_for_a_turn(40, options) == queries_for_a_turn(4, options)


def test_the_forty_first_seat_is_refused():
    gm, *_ = hunt(party_of(38))
    adder = {"monster": "ready:Mire Adder", "reason": "One more"}
    click(gm, "add-monster", **adder)
    assert post(gm, "add-monster", **adder).text == "This table is full: it holds 40 seats."
    with pytest.raises(Refused, match="it holds 40 seats"):
        arrive(gm)
