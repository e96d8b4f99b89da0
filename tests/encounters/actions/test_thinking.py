import pytest
from django.core.cache import cache
from django.db import connection

from encounters.actions import gm as gms
from encounters.actions import play, thinking, trials
from encounters.lab import playbooks
from encounters.models import Character, Seal, Seat
from encounters.people import Person
from rulesets import registry
from rulesets.lab.bots import habits
from rulesets.lab.solver import shelf
from tests import tables
from tests.encounters.views.console.clicks import hunt
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def own_shelf(tmp_path, monkeypatch):
    monkeypatch.setattr(thinking, "_STINT", 600)
    usual = shelf.folder
    shelf.keep_in(tmp_path)
    playbooks._wanted.clear()
    yield
    thinking._thinker.rest()
    shelf.keep_in(usual)


def spar(bot="hard", key="shotgun", **sheet):
    user = UserFactory()
    ana, bo = (Character(name=name, ruleset=key, sheet=sheet) for name in ("Ana", "Bo"))
    return tables.Player(trials.spar(Person(user), ana, bo, bot=bot), user, "Ana")


def move(ana, move):
    play.choose(ana.viewer, ana.seat.pk, ana.encounter.prompt, {"move": move})


def think_with(monkeypatch, choose):
    monkeypatch.setattr(thinking._thinker, "choose", choose)
    thinking.think_for_bots()


def test_the_hard_bot_answers_from_its_own_process_and_has_the_duel_solved():
    ana = spar()
    move(ana, "block")
    assert (ana.encounter.round, Seat.objects.get(is_awaited=True).name) == (1, "Bo")
    thinking.think_for_bots()
    assert (ana.encounter.round, Seat.objects.get(is_awaited=True).name) == (2, "Ana")
    assert not ana.encounter.entries.get(kind="answered").is_automatic

    setup = ana.encounter.entries.get(kind="began").record.setup
    assert list(playbooks._wanted) == [setup]
    playbooks.solve_wanted()
    playbook = shelf.find(registry.find("shotgun"), setup)
    assert playbook.value(playbook.game.opening, "Bo") == pytest.approx(0.5)
    playbooks.want(setup)
    assert not playbooks._wanted


@pytest.mark.django_db(transaction=True)
def test_it_thinks_outside_any_transaction_and_is_given_no_sealed_choice(monkeypatch):
    given = []

    def choose(*args):
        given.append((connection.in_atomic_block, *args))
        return {"move": "block"}

    for sealed in "block", "reload":
        move(spar(), sealed)
        think_with(monkeypatch, choose)
    first, _, second, _ = given
    assert first == second
    assert first[0] is False


def test_an_answer_to_a_prompt_that_has_passed_is_dropped(monkeypatch):
    ana = spar()

    def too_late(*_):
        play.yield_fight(ana.viewer, ana.seat.pk)
        return {"move": "block"}

    think_with(monkeypatch, too_late)
    assert ana.encounter.is_finished
    assert not Seal.objects.exists()


def test_the_expert_answers_if_the_process_breaks_down(monkeypatch):
    spar()
    think_with(monkeypatch, lambda *_: None)
    assert Seal.objects.get().answer.by == "bot"


def test_a_table_of_many_hard_bots_keeps_no_other_waiting(monkeypatch):
    gm, *_ = hunt(options={"pace": "sealed"})
    gm.encounter.seats.exclude(name="Ana").update(bot="hard")
    spar()
    order = []

    def choose(setup, fight, seat):
        order.append(setup.ruleset)
        return {"move": "block"} if setup.ruleset == "shotgun" else {"action": "pass"}

    think_with(monkeypatch, choose)
    assert order[:3] == ["hunt", "shotgun", "hunt"]


def test_an_undo_goes_back_past_the_hard_bots_moves(monkeypatch):
    gm, *players = hunt()
    Seat.objects.exclude(name="Ana").update(bot="hard")
    before = gm.encounter.fight
    play.choose(players[0].viewer, players[0].seat.pk, gm.encounter.prompt, {"action": "pass"})
    think_with(monkeypatch, lambda *_: {"action": "pass"})
    assert gm.encounter.entries.filter(kind="answered").count() > 1
    gms.undo(gm.viewer, gm.encounter.prompt)
    assert gm.encounter.fight == before


def test_one_duel_is_solved_at_a_time_and_a_slow_one_is_given_up(monkeypatch):
    setup = spar(key="fencing").encounter.entries.get(kind="began").record.setup
    playbooks.want(setup)
    cache.add(playbooks._BUSY, True)
    playbooks.solve_wanted()
    assert playbooks._wanted

    cache.delete(playbooks._BUSY)
    monkeypatch.setattr(playbooks, "MOST_SECONDS", 0.01)
    playbooks.solve_wanted()
    playbooks.want(setup)
    monkeypatch.setattr(playbooks, "Worker", None)  # which would raise, if it were tried again
    playbooks.solve_wanted()
    assert not playbooks._wanted


def test_a_rulebook_is_practised_only_once_the_table_is_unlocked(
    django_capture_on_commit_callbacks,
):
    habits._known.clear()
    with django_capture_on_commit_callbacks(execute=True):
        spar("medium")
        assert (Seal.objects.count(), len(habits._known)) == (1, 0)
    assert len(habits._known) == 1
