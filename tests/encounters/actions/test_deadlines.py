import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client

from encounters.actions import deadlines, play
from encounters.actions.acting import acting
from encounters.models import Encounter, Holder
from encounters.models.clocks import Clock
from tests import tables, waiting
from tests.factories import UserFactory
from tests.tables import Player
from tests.waiting import heard, move, notices, post

pytestmark = pytest.mark.django_db
wait = waiting.wait

DAY = timedelta(days=1)
REMEDIES = ["more-time", "play-default", "claim-win"]


@pytest.fixture
def late(wait):
    """Ana has moved, and Bo has been reminded and has missed his deadline."""
    ana, bo = tables.duel(time_limit=DAY, gm=UserFactory())
    move(ana)
    wait(hours=17, minutes=59)
    assert heard(bo) == []
    wait(minutes=1)
    assert heard(bo) == ["reminder"]
    wait(hours=5, minutes=59)
    assert (heard(bo), notices(bo)) == (["reminder"], [])
    wait(minutes=1)
    assert (heard(bo), notices(bo)) == (["reminder", "late"], ["Time is up for Bo."])
    assert heard(ana) == ["accepted", "kept_waiting"]
    return ana, bo


def answers(player):
    record = player.encounter.entries.filter(kind="answered").last().record
    return {answer.seat: answer.by for answer in record.answers}


def test_nobody_wins_on_time_without_asking(late, wait):
    ana, bo = late
    wait(weeks=2)
    assert ana.encounter.is_running
    assert (heard(bo), notices(bo)) == (["reminder", "late"], ["Time is up for Bo."])


def test_more_time_brings_a_new_reminder_and_a_new_deadline(late, wait):
    ana, bo = late
    assert post(ana, "more-time").status_code == 200
    wait(hours=23)
    assert post(ana, "claim-win").status_code == 409
    wait(hours=1)
    assert heard(bo) == ["reminder", "late", "reminder", "late"]
    assert notices(bo) == ["Time is up for Bo.", "Ana gives Bo more time.", "Time is up for Bo."]


def test_the_safe_default_is_played_once_and_marked(late):
    ana, bo = late
    assert post(ana, "play-default").status_code == 200
    assert post(ana, "play-default").status_code == 409
    assert answers(ana) == {"Ana": "player", "Bo": "default"}
    assert heard(bo)[-1] == "skipped"
    assert Clock.objects.get().seconds_left == DAY.total_seconds()


def test_the_win_is_claimed(late):
    ana, bo = late
    reply = post(ana, "claim-win")
    assert "Bo ran out of time, and Ana claimed the win." in reply.text
    assert (ana.seat.outcome, bo.seat.outcome, heard(bo)[-1]) == ("won", "lost", "result")
    assert Clock.objects.get().rings_at is None


@pytest.mark.parametrize("remedy", REMEDIES)
def test_the_late_player_can_move_until_a_remedy_is_chosen(late, remedy):
    ana, bo = late
    move(bo)
    assert post(ana, remedy).status_code == 409
    assert answers(ana) == {"Ana": "player", "Bo": "player"}


def test_remedies_are_for_whoever_was_kept_waiting(late):
    ana, bo = late
    Encounter.objects.update(visibility="public")
    stranger = Player(ana.encounter, UserFactory())
    referee = Player(ana.encounter, ana.encounter.gm)
    for remedy in REMEDIES:
        assert post(bo, remedy).status_code == 422
        assert post(stranger, remedy).status_code == 403
        assert Client().post(ana.url(remedy), headers={"HX-Request": "1"}).status_code == 403
    assert post(referee, "claim-win").status_code == 403

    def offered(player):
        page = player.client.get(player.url("table")).text
        return [remedy for remedy in REMEDIES if player.url(remedy) in page]

    assert [offered(p) for p in (ana, referee, bo, stranger)] == [REMEDIES, REMEDIES[:2], [], []]
    assert post(referee, "play-default").status_code == 200


def test_when_both_are_late_the_first_back_cannot_claim(wait):
    ana, bo = tables.duel(time_limit=DAY)
    wait(days=2)
    assert notices(ana) == ["Time is up for Ana and Bo."]
    assert post(ana, "claim-win").status_code == 422
    move(ana)
    assert post(ana, "claim-win").status_code == 409
    wait(days=1)
    assert post(ana, "claim-win").status_code == 200
    assert bo.seat.outcome == "lost"


def test_a_remedy_needs_no_job_to_have_run(wait):
    ana, _ = tables.duel(time_limit=DAY)
    move(ana)
    wait(days=1, jobs=[])
    post(ana, "more-time")
    assert notices(ana) == ["Time is up for Bo.", "Ana gives Bo more time."]


def test_nothing_but_a_move_saves_a_late_duelist(late):
    ana, bo = late
    play.offer_draw(bo.viewer, bo.seat.pk)
    play.give_orders(bo.viewer, bo.seat.pk, {})
    post(bo, "pause")
    assert not ana.encounter.is_paused
    assert post(ana, "claim-win").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_deadline_passes_once_however_many_workers_see_it(wait, monkeypatch):
    ana, bo = tables.duel(time_limit=DAY)
    move(ana)
    wait(days=1, jobs=[])
    revision, ring, together = ana.encounter.revision, deadlines.ring, threading.Barrier(3)
    monkeypatch.setattr(deadlines, "ring", lambda table: (together.wait(30), ring(table)))

    def work():
        deadlines.ring_clocks()
        connection.close()

    workers = [threading.Thread(target=work) for _ in range(3)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert (notices(bo), heard(bo)) == (["Time is up for Bo."], ["late"])
    assert ana.encounter.revision == revision + 1


def test_each_owed_scene_is_a_move_with_its_own_time(wait):
    ana, bo = tables.duel("cinematic", time_limit=DAY, waits_for_scenes=True)
    while not ana.encounter.owed_scenes:
        tables.play_out(ana, bo, most_moves=1)
    first, second = sorted((ana, bo), key=lambda p: p.encounter.owed_scenes.index(p.seat_name))
    for writer, waiter in (first, second), (second, first):
        wait(days=1)
        assert notices(ana)[-1] == f"Time is up for {writer.seat_name}."
        assert post(waiter, "play-default").status_code == 200
        assert Clock.objects.get().seconds_left == DAY.total_seconds()
    assert ana.encounter.owed_scenes == []


def test_a_table_with_no_limit_has_no_clock():
    ana, _ = tables.duel()
    move(ana)
    assert not Clock.objects.exists()
    assert post(ana, "claim-win").status_code == 409


def test_the_deadline_shows_in_the_readers_zone(wait):
    ana, _ = tables.duel(time_limit=DAY)
    ana.user.time_zone = "Asia/Tokyo"
    ana.user.save()
    assert "Tue 8 Jan, 21:00 JST" in ana.client.get(ana.url("table")).text


def test_a_gm_has_absent_hunters_skipped(wait):
    gm, ana, bo = tables.hunt(options={"pace": "sealed"})
    setting = {"time_limit": "3600", "skips_absent": "on"}
    assert post(ana, "time-limit", **setting).status_code == 403
    assert post(gm, "time-limit", time_limit="7").status_code == 422
    assert post(gm, "time-limit", skips_absent="on").status_code == 422
    assert post(gm, "time-limit", **setting).status_code == 200
    move(gm)
    move(ana)
    wait(hours=1)
    assert answers(gm) == {"Ana": "player", "Bo": "default", "Imp": "gm"}
    assert "Bo passes." in gm.client.get(gm.url("table")).text.replace("</bdi>", "")
    assert heard(bo) == ["skipped"]

    post(gm, "time-limit", time_limit="")
    assert not Clock.objects.exists()


def test_otherwise_the_gm_decides(wait):
    gm, ana, _ = tables.hunt(options={"pace": "sealed"}, time_limit=DAY)
    move(gm)
    move(ana)
    wait(days=1)
    assert (heard(gm), heard(ana)) == (["kept_waiting"], [])
    assert post(ana, "play-default").status_code == post(gm, "claim-win").status_code == 403
    post(gm, "play-default")
    assert answers(gm)["Bo"] == "default"


def test_a_deserted_hunt_does_not_play_itself_out(wait):
    gm, *_ = tables.hunt(options={"pace": "sealed"})
    post(gm, "time-limit", time_limit="3600", skips_absent="on")
    with acting(gm.viewer) as table:
        table.change(next(seat for seat in table.seats if seat.holder == Holder.GM), bot="random")
    for _ in range(4):
        wait(hours=1)
    assert gm.encounter.round == 2
    assert heard(gm) == ["kept_waiting"]


def test_a_referee_cannot_change_a_duels_limit():
    ana, _ = tables.duel(time_limit=DAY, gm=UserFactory())
    assert post(Player(ana.encounter, ana.encounter.gm), "time-limit").status_code == 422
    assert ana.encounter.time_limit == DAY
