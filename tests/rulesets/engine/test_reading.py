import pytest

from rulesets.engine.contract import Illegal, read
from tests.rulesets.kit import Kit


def complaint(data):
    with pytest.raises(Illegal) as refusal:
        read(data, Kit)
    return str(refusal.value)


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"hp": 1}, "“hp” can't be 1. It can be a whole number from 2 to 200."),
        ({"hp": True}, "“hp” can't be true."),
        ({"hp": 2.5}, "“hp” can't be 2.5."),
        ({"hp": None}, "“hp” can't be null."),
        ({"hp": "12"}, "Leave out the quotation marks."),
        ({"average": 11}, "It can be a number from 0 to 10."),
        ({"brave": "yes"}, "It can be true or false."),
        ({"shield": -1}, "from 0 to 9, or null."),
        ({"rank": "s"}, 'It can be "E", "D", "A", "S". Did you mean “S”?'),
        ({"HP": 5}, "“HP” isn't a known key. Did you mean “hp”?"),
        ({"zzz": 5}, "The keys are: role, hp,"),
        ({"skills": "slash"}, "It can be a list of at most 2 items."),
        ({"skills": ["slash", "pyro", "osr"]}, "“skills” can't be a list of 3."),
        ({"skills": ["slash", "piro"]}, 'Item 2 of “skills” can\'t be "piro".'),
        ({"masteries": {"slsh": "A"}}, "Did you mean “slash”?"),
        ({"masteries": {"slash": "Z"}}, '“slash” in “masteries” can\'t be "Z".'),
        ({"weapons": [{"name": "Axe", "powr": 1}]}, "“powr” in item 1 of “weapons” isn't a known"),
        ({"weapons": [{"name": "Bow", "kind": "projectil"}]}, "Did you mean “projectile”?"),
        ({"weapons": [{}]}, "“name” in item 1 of “weapons” is missing."),
        ({"weapons": [{"name": ""}]}, "text of 1 to 10 characters"),
        ({"window": {"tops": [1]}}, "“tops” in “window” can't be a list of 1."),
        ({"window": {"tops": [1, 10]}}, "Item 2 of “tops” in “window” can't be 10."),
    ],
)
def test_a_complaint_names_the_key_the_value_and_what_is_allowed(data, words):
    assert words in complaint({"role": "tank"} | data)


def test_a_misspelt_key_is_reported_before_the_one_that_it_leaves_missing():
    assert complaint({"rol": "tank"}) == "“rol” isn't a known key. Did you mean “role”?"


def test_a_structs_own_check_speaks_for_itself():
    axes = {"name": "Axes", "dual": True}
    assert complaint({"role": "tank", "weapons": [axes]}) == "A shield needs a free hand."
    bows = {"role": "tank", "weapons": [axes | {"kind": "projectile"}]}
    assert complaint(bows) == "Item 1 of “weapons”: Nobody can draw two bows."


def test_a_long_value_is_cut_short():
    assert len(complaint({"role": "x" * 10_000})) < 200


def test_something_that_is_no_object():
    assert complaint([]) == "This can't be a list of 0. It can be an object {…}."
