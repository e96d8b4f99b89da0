import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from .files import checked, problems, sheets

SWORD = {"name": "Sword", "kind": "direct", "power": 2, "dual": True}
BOW = {"name": "Bow", "kind": "projectile"}
WINDOWS = {"up_to": [40, 200, 500, 900], "damage": [1, 2, 4]}


def one_cell(key, column, text):
    given = {"hunt": ("role,", "tank,"), "bestiary": ("base_hp,", "5,")}.get(key, ("", ""))
    text = text.replace('"', '""')
    return f'name,{given[0]}{column}\nAna,{given[1]}"{text}"\n'


@pytest.mark.parametrize(
    ("key", "column", "text", "value"),
    [
        ("stamina", "specials", "Lucky Dodge", ["lucky_dodge"]),
        ("stamina", "specials", "suicide run", ["suicide_run"]),
        ("stamina", "specials", "None", []),
        ("stamina", "hp", "20.0", 20),
        ("stamina", "hp", "20,00", 20),
        ("stamina", "hp", "1\xa0200", 1200),
        ("stamina", "hp", "1.200,0", 1200),
        ("stamina", "hp", "1.2E+03", 1200),
        ("stamina", "average_damage", "3,5", 3.5),
        ("stamina", "average_damage", "0.625", 0.625),
        ("cinematic", "will", "−3", -3),
        ("cinematic", "will", "+3", 3),
        ("cinematic", "armor", "Light (Surge)", "light"),
        ("cinematic", "masteries", "slash: C", {"slash": "C"}),
        ("cinematic", "masteries", "Slash c; Hyper Sense (B)", {"slash": "C", "hyper": "B"}),
        ("cinematic", "masteries", "Battle Spirits - A, geo=S", {"battle": "A", "geo": "S"}),
        *[("hunt", "as_dps", word, True) for word in ("yes", "X", "TRUE", "1", "✔️")],
        *[("hunt", "as_dps", word, False) for word in ("No", "FALSE", "0")],
        ("clash", "shield", "No shield", None),
        ("clash", "shield", "0", 0),
        ("clash", "weapons", "Sword (direct, +2, dual); Bow (projectile)", [SWORD, BOW]),
        ("clash", "weapons", "Sword (direct,2,dual), Bow (projectile)", [SWORD, BOW]),
        ("clash", "weapons", "Sword (Kind: Direct; Power: 2; Dual)", [SWORD]),
        ("clash", "weapons", "Axe\nBow (projectile)", [{"name": "Axe"}, BOW]),
        ("clash", "weapons", '[{"name": "A; B"}]', [{"name": "A; B"}]),
        ("bestiary", "debuffs", "Poison and bleed / blind", ["poison", "bleed", "blind"]),
        ("bestiary", "debuffs", "poison bleed", ["poison", "bleed"]),
        ("bestiary", "windows", "40/200/500/900; damage: 1/2/4", WINDOWS),
        ("bestiary", "windows", "up to 40, 200, 500, 900, damage 1, 2, 4", WINDOWS),
        ("bestiary", "windows", "40 / 200 / 500 / 900; 1-2-4", WINDOWS),
    ],
)
def test_a_cell_is_read_as_a_person_writes_it(key, column, text, value):
    read = sheets(one_cell(key, column, text), key)["Ana"][column]
    assert (read, type(read)) == (value, type(value))


@pytest.mark.parametrize(
    ("key", "column", "text", "why"),
    [
        ("stamina", "hp", "1,200", "could mean 1200 or 1.2"),
        ("stamina", "average_damage", "1.125", "or else 1.1250"),
        ("stamina", "hp", "3.5", "isn't a whole number"),
        ("stamina", "hp", "NaN", "isn't a number"),
        ("stamina", "hp", "1e999", "isn't a number"),
        ("stamina", "hp", "#DIV/0!", "ends in the error"),
        ("stamina", "specials", "parry, parry", "listed twice"),
        ("stamina", "specials", "[1]", "can't be 1"),
        ("cinematic", "armor_rank", "C+", "isn't one of the choices"),
        ("cinematic", "masteries", "slash", "“mastery: rank”"),
        ("cinematic", "masteries", "slash: C, Slash: B", "listed twice"),
        ("hunt", "as_dps", "maybe", "yes or no"),
        ("clash", "weapons", "Sword (rusty)", "It isn't clear what “rusty” means"),
        ("clash", "weapons", "Sword (direct", "details in brackets"),
        ("clash", "weapons", "Sword (+2000)", "from -1000 to 1000"),
        ("bestiary", "windows", "up_to: 1/2", "should be 4 values"),
        ("bestiary", "windows", "900/500/200/50", "lowest to highest"),
    ],
)
def test_a_cell_that_is_wrong_or_unclear_says_why(key, column, text, why):
    [problem] = problems(one_cell(key, column, text), key)
    assert f"({column}): " in problem
    assert why in problem


def test_british_headings_match():
    assert sheets("name,Armour Rank\nAna,c", "cinematic") == {"Ana": {"armor_rank": "C"}}


PIECES = ["slash", "direct", "dual", "none", "up_to", "C", "1", "-2", *"()[]{},;:=/ \n'\"."]


@settings(max_examples=150)
@given(
    st.sampled_from([("clash", "weapons"), ("cinematic", "masteries"), ("bestiary", "windows")]),
    st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
)
def test_any_cell_is_either_read_or_a_problem(field, text):
    reading = checked(one_cell(*field, text), field[0])
    assert reading.problems or reading.lines[0].name == "Ana"
