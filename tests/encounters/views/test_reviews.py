import pytest
from django.test import Client
from django.urls import reverse

from encounters.actions import gm, lab, play
from encounters.lab import reviews
from encounters.models.lab import Run, Stage
from rulesets.lab.solver import shelf
from rulesets.lab.solver.progress import Progress
from tests.encounters.lab.working import finish_runs
from tests.factories import UserFactory
from tests.tables import Player, duel, hunt, play_out

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}


def shootout(**terms):
    """In its only round Bo can block for a draw."""
    return duel("shotgun", {"ammo": 1}, {"ammo": 0}, options={"rounds": 1}, **terms)


def shot(**terms):
    ana, bo = shootout(**terms)
    ana.choose(move="shoot")
    bo.choose(move="reload")
    return ana, bo


def ask(player):
    return player.client.post(player.url("review"), follow=True)


def page(player):
    return player.client.get(player.url("review"))


def reviewed(player):
    ask(player)
    finish_runs()
    return page(player)


def test_a_finished_duels_log_offers_a_review_which_its_readers_share():
    ana, bo = shot()
    assert ana.url("review") in ana.client.get(ana.url("log")).text
    assert "Review the duel" in page(ana).text
    assert not Run.objects.exists()
    assert "About to start" in ask(ana).text
    assert "Cancel the review" not in ask(bo).text
    assert Run.objects.get().most_seconds == lab.ACCOUNT.seconds
    finish_runs()
    shown = page(bo)
    assert shown.context["report"].rounds == [(0, 0.5), (1, 1)]
    assert sum(total.points for total in shown.context["report"].totals) == 50
    assert "chances went from 50% to 100%" in shown.text
    assert ana.client.get(reverse("lab")).status_code == 200


def test_a_win_from_the_second_seat_is_told_from_its_side():
    ana, bo = duel("shotgun", {"ammo": 0}, {"ammo": 3}, options={"rounds": 1})
    ana.choose(move="block")
    bo.choose(move="blast")
    assert "Bo was all but sure of it from the start" in reviewed(ana).text


def test_there_is_none_while_the_fight_runs():
    ana, _ = shootout()
    assert ana.url("review") not in ana.client.get(ana.url("log")).text
    assert "Only a duel that is over" in ask(ana).text
    assert not Run.objects.exists()


def test_an_undo_withdraws_it_and_the_next_ending_has_its_own():
    referee = UserFactory()
    ana, bo = shot(gm=referee)
    assert "Ana won" in reviewed(ana).text
    gm.undo(Player(ana.encounter, referee).viewer, ana.encounter.prompt, "A slip of the thumb")
    assert "once it is over" in page(ana).text
    assert "report" not in page(ana).context
    ana.choose(move="shoot")
    bo.choose(move="block")
    assert "Review the duel" in page(ana).text
    assert "It was a draw" in reviewed(ana).text


def test_a_yield_is_neither_luck_nor_a_move():
    ana, bo = shootout()
    play.yield_fight(ana.viewer, ana.seat.pk)
    assert "Bo won mostly by a yield" in reviewed(bo).text


def awaiting_a_typed_roll():
    ana, bo = duel("deathroll", options={"start": 4}, typed_rolls=True)
    for _ in range(2):
        if ana.viewer.asked["Ana"].topic == "typed_roll":
            return ana, bo
        play_out(ana, bo, most_moves=1)
    raise AssertionError("No roll was asked for.")


def test_typed_rolls_are_dice_like_any_other():
    players = awaiting_a_typed_roll()
    play_out(*players)
    report = reviewed(players[0]).context["report"]
    assert {total.label for total in report.totals if total.points} == {"The dice"}


@pytest.mark.parametrize("hp", [3, 40])
def test_a_ruling_is_set_apart_even_if_it_leaves_the_solution_behind(hp):
    referee = UserFactory()
    ana, bo = duel("parity", {"hp": 4}, {"hp": 4}, gm=referee)
    ruling = {"command": "set_hp", "seat": "Ana", "hp": hp}
    gm.use_power(Player(ana.encounter, referee).viewer, ana.encounter.length, ruling, "Why not")
    play_out(ana, bo)
    report = reviewed(ana).context["report"]
    assert sum(total.points for total in report.totals) == round(100 * report.end) - 50
    if hp == 40:
        assert "Everything else" in {total.label for total in report.totals}


def test_a_yield_while_a_typed_roll_is_awaited_ends_the_review_there():
    ana, bo = awaiting_a_typed_roll()
    play.yield_fight(ana.viewer, ana.seat.pk)
    assert "Bo won mostly by a yield" in reviewed(bo).text


def test_only_those_who_may_read_the_log_see_it():
    ana, _ = shot()
    reviewed(ana)
    assert Client().get(ana.url("review")).status_code == 404
    assert Client().get(f"/lab/runs/{Run.objects.get().key}/").status_code == 404


def test_a_shared_link_never_gives_away_the_tables_own_address(client):
    ana, _ = shot(visibility="unlisted")
    url = reverse("review", args=[ana.encounter.share_key])
    assert ana.encounter.code not in client.post(url, follow=True).text
    assert Run.objects.get().most_seconds == lab.VISITOR.seconds
    finish_runs()
    assert "What decided it" in (text := client.get(url).text)
    assert ana.encounter.code not in text


def test_it_shows_progress_and_can_be_cancelled_and_asked_for_again():
    ana, bo = shot()
    ask(ana)
    run = Run.objects.get()
    run.stage, run.findings.progress = Stage.RUNNING, Progress("solving", 10, 40)
    run.save()
    assert "10 of 40 positions solved" in bo.client.get(bo.url("review"), headers=HTMX).text
    assert bo.client.post(bo.url("review-cancel")).status_code == 403
    assert "was cancelled" in ana.client.post(ana.url("review-cancel"), follow=True).text
    assert "What decided it" in reviewed(bo).text


def test_a_duel_that_proves_too_big_says_so_and_is_offered_no_more(monkeypatch):
    monkeypatch.setattr(shelf, "BUDGET", 1)
    ana, _ = duel("shotgun", options={"rounds": 97})
    play.yield_fight(ana.viewer, ana.seat.pk)
    assert "too big to solve" in reviewed(ana).text
    assert ana.url("review") not in ana.client.get(ana.url("log")).text


def test_it_keeps_to_its_limits(monkeypatch):
    ana, _ = shot()
    with monkeypatch.context() as patch:
        patch.setattr(reviews, "MOST_STEPS", 1)
        assert "follows up to 1 steps" in ask(ana).text
    monkeypatch.setattr(lab, "LONGEST_QUEUE", 0)
    assert "The Lab is busy" in ask(ana).text
    assert not Run.objects.exists()


def test_a_hunt_has_none():
    assert page(hunt()[0]).status_code == 404
