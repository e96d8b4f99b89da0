from encounters.lab.surveys import Grid, Habits
from rulesets.lab.survey import Meeting, Score, Way


def grid(*meetings):
    return Grid("Starters", [Meeting("Starters", a, b, Score(*score)) for a, b, *score in meetings])


def test_a_cell_joins_both_orders():
    found = grid(("Ana", "Bo", 100, 30, 70), ("Bo", "Ana", 100, 90, 10))
    assert found.columns == ["Bo", "Ana"]
    assert [round(cell.share, 3) for cell in found.rows[0].cells if cell.fights] == [0.8]
    assert found.verdict.startswith("Bo does best, with about 80% overall")


def test_a_few_fights_prove_nothing():
    assert "can't tell" in grid(("Ana", "Bo", 3, 2, 1), ("Bo", "Ana", 3, 1, 2)).verdict


def test_a_habit_is_judged_beside_the_bot():
    def said(wins):
        ways = ("expert", "", 200), ("random", "", 40), ("habit", "Jab", wins)
        scored = [Way("Ana", kind, move, Score(400, won, 400 - won)) for kind, move, won in ways]
        return Habits("Ana", scored).said

    assert said(300)[0].startswith("A habit beats")
    assert said(195)[0].startswith("These fights can't tell")
    assert said(100)[0].startswith("No habit")
    assert said(100)[1] == "Skill matters: random play scores about 10%."
