"""Putting a hunter out of a running hunt, and setting one aside."""

import pytest

from encounters.actions import claims
from encounters.models import Holder, Seat
from encounters.people import Person
from rulesets.verify import verify
from tests import tables

from .clicks import HTMX, IMP, PARTY, SEALED, awaited, card, click, hunt, on_card, post, use

pytestmark = pytest.mark.django_db


def remove(gm, player):
    return post(gm, "remove-hunter", seat=player.seat.pk, reason="Rude")


def says(player):
    data = {"speaker": "ooc", "text": "Boo."}
    return player.client.post(player.url("post-write"), data, headers=HTMX).status_code == 200


def test_a_removed_player_is_told_and_neither_posts_nor_plays_nor_wins():
    gm, ana, bo, cy = tables.hunt(PARTY, {"Imp": IMP}, options=SEALED)
    ana.choose(**ana.viewer.asked["Ana"].safe_choice())
    assert "Remove hunter" in on_card(gm, "Ana")
    assert remove(gm, ana).status_code == 200
    assert "The GM removes Ana." in ana.client.get("/inbox/").text
    assert not says(ana)
    assert not ana.viewer.may_watch
    tables.play_out(gm, bo, cy, most_moves=3)
    answers = gm.encounter.entries.filter(kind="answered").first().record.answers
    assert {answer.seat for answer in answers} == {"Bo", "Cy", "Imp"}
    use(gm, "set_hp", seat="Imp", hp=0)
    assert set(gm.encounter.result.winners) == {"Bo", "Cy"}
    assert verify(gm.client.get(gm.url("export-json")).getvalue())


def test_undo_gives_a_removed_player_their_seat_and_their_choice_back():
    gm, ana, *_ = hunt(options=SEALED)
    ana.choose(**ana.viewer.asked["Ana"].safe_choice())
    remove(gm, ana)
    click(gm, "undo")
    assert ana.seat.user == ana.user
    assert ana.viewer.own_answer(ana.seat)
    assert not card(gm, "Ana").down
    assert says(ana)


def test_a_removed_guest_who_signs_up_stays_out_until_it_is_undone():
    gm, ana, *_ = hunt()
    Seat.objects.filter(name="Ana").update(holder=Holder.GUEST, user=None, guest_key="key")
    remove(gm, ana)
    claims.claim_all(Person(ana.user, "key"))
    assert not ana.viewer.may_watch
    click(gm, "undo")
    assert ana.seat.user == ana.user


def test_a_player_who_has_left_the_fight_can_still_be_put_out_but_only_once():
    gm, ana, *_ = hunt()
    ana.client.post(ana.url("yield", ana.seat.pk))
    assert says(ana)
    assert remove(gm, ana).status_code == 200
    assert not says(ana)
    assert remove(gm, ana).status_code == 409
    assert awaited(gm) == ["Bo"]


def test_neither_a_monster_nor_a_duelist_can_be_removed_as_a_hunter():
    gm, *_ = hunt()
    assert remove(gm, gm).status_code == 422
    ana, _ = tables.duel(gm=gm.user)
    assert remove(tables.Player(ana.encounter, gm.user), ana).status_code == 403


def test_the_benched_neither_win_nor_lose_when_the_party_wins():
    gm, ana, bo, _ = hunt()
    use(gm, "bench", seat="Ana", benched="on")
    use(gm, "set_hp", seat="Imp", hp=0)
    assert (ana.seat.outcome, bo.seat.outcome) == ("", "won")


def test_hand_over_says_that_a_sealed_choice_is_still_played():
    gm, *_ = hunt()
    assert "A choice already sealed for it is still played" in on_card(gm, "Ana")
