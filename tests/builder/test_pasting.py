import pytest

from builder.editor import pasting
from builder.editor.layout import Unfit
from tests.builder.authoring import Author

GRID = ["high_cut", "parry"], {"high_cut": [1, 0], "parry": ["0.5", 0]}
RANGES = [], {"..10": [0], "11..19": [1], "20..": [3]}


@pytest.mark.parametrize(
    "text",
    [
        "\tHigh cut\tParry\nHigh cut\t1\t0\nParry\t0.5\t0\n",
        "High cut\tParry\r\nHigh cut\t1\t\r\nParry\t0,5\t-",
        "Me / them;HIGH CUT;Parry\nHigh\xa0cut;1;0\n\nParry ;0,5;0\n",
        '\ufeff,"High cut",Parry,,\nHigh cut,1,0,,\nParry,0.5,0,,\n,,,,',
        "| | **High cut** | Parry |\n|---|:--:|---|\n| High cut | 1 | 0 |\n| Parry | 0.5 | 0 |",
        "          High cut  Parry\nHigh cut  1         0\nParry     0.5       0",
        "Move,High cut,Parry\nHigh\tcut,1,0\nParry,0.5,0\nTotal,1.5,0",
        "\tHigh cut\tParry\nHigh cut\t１\t0.0\nParry\t½\tN/A",
        "Our grid\n\t\tHigh cut\tParry\n\tHigh cut\t1\t0\n\tParry\t0.5\t0",
    ],
)
def test_a_grid_is_read_however_it_was_copied(text):
    assert pasting.read(text, {}) == GRID


@pytest.mark.parametrize("heading", ["", "Roll\tDamage\n", "Wounds\n\nRoll\tDamage\n"])
def test_ranges_are_read_with_or_without_a_heading(heading):
    assert pasting.read(f"{heading}10 or less\t0\n11 to 19\t1\n20 or more\t3", {}) == RANGES


@pytest.mark.parametrize(
    ("text", "rows"), [("1 to 10\tMiss", {"1..10": ["miss"]}), ("Sword\t3", {"sword": [3]})]
)
def test_one_row_is_not_taken_for_headings(text, rows):
    assert pasting.read(text, {}) == ([], rows)


def test_bare_numbers_fill_a_grid_of_their_size():
    empty = {"columns": GRID[0], "rows": {"high_cut": [0, 0], "parry": [0, 0]}}
    assert pasting.read("1\t0\n0.5\t0", empty) == GRID


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" ", "Paste some cells"),
        ("\ta\tb\na\t1.200\t2", "“1.200” can be read two ways"),
        ("just words", "A row needs a heading"),
        ("Roll\tDamage\n", "only a row of headings"),
        ("Wounds\n\nd20,Damage", "only a row of headings"),
        ("| Roll | Damage |\n|---|---|", "only a row of headings"),
        ("2d6\tDamage", "only a row of headings"),
        ("\tHigh cut\tParry", "only a row of headings"),
        ("\ta\tb\na\t1\t2\nA\t1\t2", "Two rows have the heading “A”"),
        ("\ta\tb\n\t1\t2\nb\t1\t2", "A row has no heading"),
        ("\ta\t\tc\na\t1\t2\t3", "A column has no heading"),
        ("".join(f"{n}\t1\n" for n in range(200)), "from 1 to 100 rows"),
        ("a" + "\t1" * 50, "from 1 to 40 cells"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(Unfit, match=cause):
        pasting.read(text, {})


def test_a_refused_paste_stays_in_its_box_and_changes_nothing():
    author = Author().open("tables")
    author.press("add-tables")
    before = author.book
    edit = author.press("paste-tables-0", {"tables-0-paste": "just words"})
    assert (edit.unfit["tables-0-paste"][0], author.book) == ("just words", before)


def test_a_huge_grid_is_edited_as_cells_in_one_box():
    numbers = [str(number) for number in range(40)]
    chart = {"columns": numbers, "rows": {number: [0] * 40 for number in numbers}}
    author = Author(Author().book | {"tables": {"big": chart}}).open("tables-0")
    inputs = author.drawn()
    assert len(inputs) < 10
    author.type("tables-0-paste", inputs["tables-0-paste"].shown[:-1] + "7")
    assert author.verdict.system.book.tables["big"].rows["39"][-2:] == ("0", "7")
