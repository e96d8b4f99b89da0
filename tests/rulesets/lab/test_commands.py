"""Neither command may touch the database, and pytest-django fails any test that does."""

import json
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from rulesets.lab.odds import odds

EXAMPLES = sorted((Path(__file__).parents[3] / "docs" / "scenarios").glob("balance-*.json"))


def run(*arguments):
    out, status = StringIO(), 0
    try:
        call_command(*map(str, arguments), stdout=out)
    except CommandError as error:
        status = error.returncode
    return out.getvalue(), status


@pytest.fixture
def duel(tmp_path):
    def write(ruleset="parity", hp=2, **options):
        ana = {"name": "Ana", "sheet": {"hp": hp}, "choices": [{"no": "such"}], "rolls": [99]}
        seats = [ana, {"name": "Bo", "sheet": {"hp": 2}}]
        path = tmp_path / "duel.json"
        path.write_text(json.dumps({"ruleset": ruleset, "options": options, "seats": seats}))
        return path

    return write


def test_simulate_prints_one_line_of_json(duel, capsys):
    arguments = "simulate", duel(hp=6), "--fights", 300, "--bots", "expert, Random", "--json"
    out, status = run(*arguments, "--seed", 1)
    found = json.loads(out)
    assert (status, out.count("\n"), capsys.readouterr().err) == (0, 1, "")
    assert found["fights"] == sum(found["lengths"].values()) == 300
    assert sum(found["win"].values()) + found["draw"] + found["unfinished"] == pytest.approx(1)
    low, high = found["intervals"]["win"]["Ana"]
    assert 0.5 < low < found["win"]["Ana"] < high
    assert 1 <= found["rounds"]["min"] <= found["rounds"]["median"] <= found["rounds"]["max"]
    assert run(*arguments, "--seed", 1)[0] == out != run(*arguments, "--seed", 2)[0]


def test_simulate_shows_a_bar_and_a_table(duel, capsys):
    out, _ = run("simulate", duel(hp=200), "--fights", 20, "--events")
    rows = [" ".join(line.split()) for line in out.splitlines()]
    assert "Ana wins 100.0% 83.9% to 100.0%" in rows
    assert "victory (Ana) 1.00 100.0% 100.0%" in rows
    assert "20/20" in capsys.readouterr().err


def test_odds_are_exact_without_decisions(duel):
    # On d2s, 2 against 1 wins and two 2s draw. Two 1s leave 1 HP each, and then draw as well.
    found = json.loads(run("odds", duel(), "--json")[0])
    assert found == {
        "method": "exact",
        "win": {"Ana": 5 / 16, "Bo": 5 / 16},
        "draw": 6 / 16,
        "unfinished": 0,
    }
    assert "31.2500%" in run("odds", duel())[0]


def test_solve_prints_the_value_and_the_opening(duel, capsys):
    # There is one round, and Bo's Assault can't be beaten, so his lead in HP stands.
    path = duel("plain_stamina", hp=1, round_limit=1)
    found = json.loads(run("solve", path, "--json")[0])
    assert (found["method"], found["value"], found["gap"]) == ("exact", {"Ana": 0, "Bo": 1}, 0)
    assert sum(found["opening"]["Bo"].values()) == pytest.approx(1)
    assert not capsys.readouterr().err
    assert "Bo is favoured over Ana, 100.0% to 0.0%" in run("solve", path, "--styles")[0]
    assert "solving" in capsys.readouterr().err


def test_solve_says_when_it_only_estimates(duel):
    found = json.loads(run("solve", duel(), "--budget", 1, "--json")[0])
    assert (found["method"], found["gap"], found["fights"]) == ("estimate", None, 1000)
    assert "exact" not in run("solve", duel(), "--budget", 1)[0]
    assert run("solve", duel(), "--budget", 0)[1] == 1


def test_solve_measures_the_hard_bot_against_a_best_response(duel):
    path = duel("plain_stamina", hp=1, round_limit=1)
    assert json.loads(run("solve", path, "--exploit", "--json")[0]) == {
        "best_response": {"Ana": 0, "Bo": 1}
    }
    assert (
        "As Bo, the best response to the hard bot scores 100" in run("solve", path, "--exploit")[0]
    )


def test_solve_can_be_stopped(duel, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("rulesets.systems.parity.Parity.turn", interrupt)
    assert run("solve", duel(), "--json") == ("", 130)


def test_odds_say_when_they_are_simulated(duel, monkeypatch):
    monkeypatch.setitem(odds.__kwdefaults__, "fights", 1000)
    found = json.loads(run("odds", duel(two_dice=True), "--json")[0])
    assert (found["method"], found["fights"]) == ("simulated", 1000)
    assert found["win"] == pytest.approx({"Ana": 5 / 16, "Bo": 5 / 16}, abs=0.05)
    assert "simulated, since the fight has decisions" in run("odds", duel(two_dice=True))[0]


@pytest.mark.parametrize("command", ["simulate", "odds"])
def test_a_bad_file_is_refused(command, duel):
    for write, cause in [
        (lambda: duel(hp=1), "Ana's sheet"),
        (lambda: duel("parrity"), "“parity”?"),
        (lambda: duel().with_name("gone.json"), "can't be read"),
    ]:
        out, status = run(command, write(), "--json")
        assert status == 1
        assert cause in json.loads(out)["error"]


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--fights", -5, "number of fights"),
        ("--bots", "expert,", "no bot called"),
        ("--cores", 0, "number of cores"),
        ("--max-rounds", 10**9, "round cap"),
    ],
)
def test_a_bad_flag_is_refused(duel, flag, value, cause):
    out, status = run("simulate", duel(), flag, value, "--json")
    assert status == 1
    assert cause in json.loads(out)["error"]


def test_the_balance_pages_files_run():
    assert EXAMPLES
    for path in EXAMPLES:
        assert json.loads(run("simulate", path, "--fights", 1, "--json")[0])["fights"] == 1
