from playwright.sync_api import expect

from encounters.actions import lab
from encounters.lab import jobs
from rulesets.lab import worker
from tests.tables import duel

from .test_lab import PHONE, assert_fit_for_all


def test_a_visitor_solves_a_duel_and_steps_through_it(new_page, monkeypatch):
    monkeypatch.setattr(worker, "NICENESS", 0)
    page = new_page(**PHONE)
    page.goto("/lab/?ruleset=shotgun")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("progressbar", name="About to start")).to_be_visible()
    jobs.work_through_runs()
    expect(page.get_by_text("This is exact")).to_be_visible()
    assert_fit_for_all(page)

    page.get_by_role("link", name="Step through a position").click()
    page.get_by_role("radio", name="Reload").first.check()
    page.get_by_role("radio", name="Block").last.check()
    page.get_by_role("button", name="Play on").click()
    expect(page.get_by_role("heading", name="Round 2")).to_be_visible()
    expect(page.get_by_role("radio", name="Shoot")).to_have_count(1)
    assert_fit_for_all(page)
    page.get_by_role("link", name="Back", exact=True).click()
    expect(page.get_by_role("heading", name="Round 1")).to_be_visible()


def test_a_duel_too_big_to_solve_gets_a_grid(new_page, monkeypatch):
    monkeypatch.setattr(worker, "NICENESS", 0)
    monkeypatch.setattr(lab, "VISITOR", lab.Budget(runs=1, fights=300, turns=3000, seconds=120))
    page = new_page(**PHONE)
    page.goto("/lab/?ruleset=cinematic")
    page.get_by_role("button", name="Solve").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    jobs.work_through_runs()
    expect(page.get_by_role("heading", name="Starters, all against all Estimate")).to_be_visible()
    assert_fit_for_all(page)


def test_a_reader_of_a_log_asks_for_its_review(new_page, monkeypatch):
    monkeypatch.setattr(worker, "NICENESS", 0)
    ana, bo = duel("shotgun", options={"rounds": 6}, visibility="public")
    for anas, bos in ("reload", "block"), ("reload", "reload"), ("shoot", "reload"):
        ana.choose(move=anas)
        bo.choose(move=bos)
    page = new_page(**PHONE)
    page.goto(ana.url("log"))
    page.get_by_role("link", name="Review").click()
    page.get_by_role("button", name="Review the duel").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    jobs.work_through_runs()
    expect(page.get_by_role("img", name="chances go from 50% to 100%")).to_be_visible()
    assert_fit_for_all(page)
    page.get_by_role("link", name="See it in the log").last.click()
    expect(page.get_by_role("heading", name="Round 3")).to_be_visible()
