import os
from random import Random

import pytest
from msgspec import structs

from rulesets import registry
from rulesets.engine import runner
from rulesets.engine.contract import Illegal, Part, Pick, Question, Result
from rulesets.engine.log import Interrupt
from rulesets.lab.bots import LEVELS, hard, search
from rulesets.lab.plans import Plan
from rulesets.lab.simulation import Experiment, Ring, simulate
from rulesets.lab.solver import shelf
from rulesets.lab.solver.exploits import exploiting
from rulesets.lab.tables import QuickTable
from rulesets.lab.tasks import Findings, Study
from tests.rulesets.conformance.playing import seeded_dice

from .matchups import hunt, matchup, toy


@pytest.fixture(autouse=True)
def own_shelf(tmp_path):
    usual = shelf.folder
    shelf.keep_in(tmp_path)
    yield
    shelf.keep_in(usual)


@pytest.fixture
def unsolved(monkeypatch):
    monkeypatch.setattr(shelf, "BUDGET", 1)
    monkeypatch.setattr(search, "EFFORT", 200)


def score(fight, bots, fights):
    """The first seat's."""
    system, setup = fight
    tally = simulate(system, Experiment(setup, bots), fights)
    return tally.win(next(iter(setup.sheets))).share + tally.draw.share / 2


@pytest.mark.parametrize("key", registry.offered_keys())
def test_every_level_gives_legal_answers_in_every_system(key, unsolved, monkeypatch):
    monkeypatch.setattr(search, "EFFORT", 30)
    plan = Plan.usual(registry.find(key))
    for level in LEVELS:
        # With a hard bot in it, a fight goes through the runner, which checks each answer.
        bots = ("hard", *[level] * (len(plan.seats) - 1))
        assert simulate(plan.system, Experiment(plan.setup, bots, max_rounds=2), 1).turns


@pytest.mark.parametrize("key", ["stamina", "clash", "shotgun", "plain_stamina"])
def test_random_play_holds_its_own_against_easy_and_loses_to_medium(key):
    system = registry.find(key)
    own = system.starters[system.trial_starter]
    rival = next(sheet for name, sheet in system.starters.items() if name != system.trial_starter)
    fight = matchup(key, Ana=own, Bo=rival)
    assert score(fight, ("random", "easy"), 300) == pytest.approx(0.5, abs=0.1)
    assert score(fight, ("random", "medium"), 300) < 0.38


def test_the_search_finds_what_the_expert_misses(unsolved):
    assert score(matchup("shotgun", Ana={}, Bo={}), ("hard", "expert"), 12) > 0.7


def test_the_search_mixes_a_sealed_choice(monkeypatch):
    """Bo wins if the coins match, but two heads are only a draw. So Ana should show 2/3 heads."""

    def pennies(duel, table):
        coin = Question("coin", "?", (Part("coin", "Coin", (Pick("H", "H"), Pick("T", "T"))),))
        shown = [each["coin"] for each in table.ask_together({"Ana": coin, "Bo": coin}).values()]
        duel.win("Bo" if shown[0] == shown[1] else "Ana")
        if shown == ["H", "H"]:
            duel.result = structs.replace(duel.result, winners=())

    monkeypatch.setattr(search, "_TRUST", 0)
    monkeypatch.setattr(search, "EFFORT", 20)
    progress, rng = runner.begin(*toy(pennies), seeded_dice(0)), Random(0)
    heads = sum(hard.choose(progress, "Ana", rng)["coin"] == "H" for _ in range(300))
    assert heads / 300 == pytest.approx(2 / 3, abs=0.08)


def test_the_search_sees_a_small_gain_through_the_dice():
    """A defender takes 0.95 on average and deals 0.05, so the foe should name all three."""
    plan = Plan.usual(registry.find("siege"))
    progress = runner.begin(plan.system, plan.setup, dice := seeded_dice(0))
    attack = {"move": "attack", "target": "Battering Ram"}
    attacks = dict.fromkeys(progress.prompt.questions, attack)
    progress = runner.answer(plan.system, progress.fight, attacks, dice)
    choices = [hard.choose(progress, "Battering Ram", Random(seed)) for seed in range(8)]
    assert sum(all(choice.values()) for choice in choices) >= 6


def test_a_seed_gives_the_same_fights_with_a_search(unsolved):
    system, setup = matchup("stamina", Ana={"hp": 3}, Bo={"hp": 3})
    experiment = Experiment(setup, ("hard", "medium"), seed=4, count_events=True)
    assert simulate(system, experiment, 2) == simulate(system, experiment, 2)


@pytest.mark.parametrize(
    ("key", "options", "sheet"),
    [
        ("shotgun", {}, {}),
        ("joust", {}, {}),
        ("fencing", {"points": 1, "rounds": 3}, {}),
        ("gamebook", {}, {"stamina": 3, "luck": 3}),
        ("stamina", {}, {"hp": 2}),
    ],
)
def test_the_playbook_is_played_throughout_and_withstands_a_best_response(
    key, options, sheet, monkeypatch
):
    fight = matchup(key, options, Ana=sheet, Bo=sheet)
    *_, scores = exploiting(*fight)
    assert scores == pytest.approx({"Ana": 0.5, "Bo": 0.5}, abs=0.006)
    monkeypatch.setattr(hard, "search", None)  # which would raise, if a position were missed
    assert score(fight, ("hard", "random"), 40) > 0.3


@pytest.mark.parametrize("budget", [shelf.BUDGET, 1], ids=["solved", "searched"])
def test_of_two_sure_ways_to_win_it_takes_the_quicker(budget, monkeypatch):
    def fell(duel, table):
        blow = Question("blow", "?", (Part("blow", "Blow", (Pick(1, "Tap"), Pick(3, "Cleave"))),))
        duel.duelists[1].hp -= table.ask("Ana", blow)["blow"]
        if duel.duelists[1].hp <= 0:
            duel.win("Ana")
        else:
            duel.round += 1

    monkeypatch.setattr(shelf, "BUDGET", budget)
    system, setup = toy(fell, hp=(1, 3))
    assert simulate(system, Experiment(setup, ("hard",)), 10).lengths == {1: 10}


def test_someone_at_3_hp_who_only_defends_is_finished_off(monkeypatch):
    monkeypatch.setattr(shelf, "BUDGET", 1)
    system, setup = matchup("stamina", Ana={}, Bo={"hp": 3})
    ring = Ring(system, Experiment(setup, ("hard", "random"), max_rounds=15))

    def answer(seat, question):
        return ring.answer(seat, question) if seat == "Ana" else question.safe_choice()

    results = [ring.fight(number, QuickTable(ring.rng, answer))[0] for number in range(4)]
    assert results == [Result(("Ana",))] * 4


def test_a_playbook_outlasts_its_process_and_is_cleared_when_unused(tmp_path):
    fight = matchup("shotgun", Ana={"ammo": 1}, Bo={})
    shelf.work_out(*fight)
    shelf.keep_in(tmp_path)
    playbook = shelf.find(*matchup("shotgun", {"rounds": 20}, Ana={"ammo": 1}, Bo={"hp": 1}))
    assert playbook.value(playbook.game.opening, "Ana") == pytest.approx(0.826943424)
    assert not shelf.find(*matchup("shotgun", {"rounds": 19}, Ana={"ammo": 1}, Bo={}))

    [file] = tmp_path.iterdir()
    shelf.tidy()
    os.utime(file, (0, 0))
    shelf.tidy()
    assert not file.exists()


def test_a_damaged_playbook_is_worked_out_again_and_the_oldest_makes_room(tmp_path, monkeypatch):
    fight = matchup("shotgun", Ana={}, Bo={})
    (tmp_path / shelf.key_of(*fight)).write_bytes(b"cut short")
    assert shelf.work_out(*fight)
    monkeypatch.setattr(shelf, "MOST_BYTES", 1.5 * next(tmp_path.iterdir()).stat().st_size)
    newer = matchup("shotgun", Cy={}, Di={})
    shelf.work_out(*newer)
    assert [file.name for file in tmp_path.iterdir()] == [shelf.key_of(*newer)]


def test_a_duel_that_is_too_big_is_not_tried_twice(unsolved):
    fight = matchup("joust", Ana={}, Bo={})
    assert not shelf.is_settled(*fight)
    assert shelf.work_out(*fight) is None
    assert shelf.is_settled(*fight)


def test_only_a_duel_of_two_has_a_best_response():
    with pytest.raises(Illegal, match="fight of two"):
        list(exploiting(*hunt(Imp={"base_hp": 5})))


def test_the_lab_solves_before_it_plays_a_hard_bot():
    plan, found = Plan.usual(registry.find("shotgun")), Findings()
    seats = [structs.replace(plan.seats[0], bot="hard"), plan.seats[1]]
    plan = Plan.unpack(structs.replace(plan, seats=seats, fights=5).pack())
    stages = {found.progress and found.progress.stage for _ in Study(plan, 10_000).work(found)}
    assert (stages, found.fights) == ({"listing", "solving", "writing down", None}, 5)
    assert all(sample.is_whole for sample in found.samples)


def answers(progress):
    [seat] = progress.prompt.questions
    return [hard.choose(progress, seat, Random(seed)) for seed in range(3)]


def first_turn(system, setup, interrupts=()):
    """With the first hunter first in the order of turns."""
    faces = iter(range(900, 0, -100))
    return runner.begin(system, setup, lambda seat, sides: next(faces), interrupts)


def test_hidden_hp_makes_no_difference_to_it():
    def against(imp, roc):
        monsters = {"Imp": {"base_hp": imp}, "Roc": {"base_hp": roc}}
        return answers(first_turn(*hunt({"monster_hp": "words"}, **monsters)))

    assert against(1, 900) == against(900, 1)


def test_an_unfired_interrupt_is_no_part_of_what_it_imagines(unsolved, monkeypatch):
    """Any hit would set this one off, and the party would lose its healer."""
    fall = {"command": "set_hp", "seat": "Nenu Rainsong", "hp": 0}
    trap = Interrupt(1, {"monster": "Imp", "below": 100}, [fall])
    fight, leads = hunt(Imp={"base_hp": 30}), search.leads

    def imagined(interrupts):
        seen = []
        monkeypatch.setattr(search, "leads", lambda *a: seen.append(leads(*a)) or seen[-1])
        answers(first_turn(*fight, interrupts))
        return seen

    assert imagined([trap]) == imagined([]) != []


@pytest.mark.parametrize(
    ("options", "pays"), [({}, True), ({"pace": "sealed"}, True), ({"combo": "sum"}, False)]
)
def test_hunters_use_combos_where_they_pay(options, pays):
    """The rules' own figures: 2.9 damage against 2.8 apart, or 2.5 if the sum is read once."""
    system, setup = hunt(options | {"monster_hp": "words"}, Imp={"base_hp": 15})
    experiment = Experiment(setup, ("hard",) * 5 + ("expert",), count_events=True)
    assert ("combo" in simulate(system, experiment, 2).events) == pays


def test_a_partner_who_declines_is_not_asked_again():
    system, setup = hunt({"monster_hp": "words"}, Imp={"base_hp": 30})
    progress = first_turn(system, setup)
    [seat], choice = progress.prompt.questions, answers(progress)[0]
    progress = runner.answer(system, progress.fight, {seat: choice}, None)
    progress = runner.answer(system, progress.fight, {choice["partner"]: {"accept": False}}, None)
    assert answers(progress)[0]["action"] == "attack"
