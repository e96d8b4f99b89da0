"""The list of what changed, and sheets and options carried to another version."""

import pytest

from rulesets import rulebooks
from rulesets.rulebooks import carrying
from rulesets.rulebooks.changes import changes
from tests.library import FIGHT_NIGHT, edited

FENCING = rulebooks.shipped("fencing").rulebook
STYLED = edited("sheet:\n", "sheet:\n  style: {choices: [bold, sly]}\n")
BUDGETED = FIGHT_NIGHT + "budget: {points: 5, cost: rank}\n"


def told(*edits, text=FIGHT_NIGHT):
    return changes(rulebooks.load(text), rulebooks.load(edited(*edits, text=text)))


def carried(sheet, *edits, text=FIGHT_NIGHT, aside=None):
    old, new = rulebooks.system_for(text), rulebooks.system_for(edited(*edits, text=text))
    return carrying.sheet(sheet, old, new, aside)


def test_layout_is_no_change():
    assert told("name: Fight Night", "name:   Fight Night  # ours") == []


def test_a_rename_is_told_once_however_often_the_name_is_used():
    assert told("rank", "skill") == ["Sheet field Rank is now called Skill."]
    assert told("hits", "wounds") == ["Track Hits is now called Wounds."]
    assert told("retreat", "step_back", text=FENCING) == ["Move Retreat is now called Step back."]


def test_a_tables_new_row_is_told_as_one():
    text = FIGHT_NIGHT + "tables:\n  luck: {rows: {1..5: [0]}}\n"
    assert told("1..5: [0]", "1..4: [0], 5: [2]", text=text) == [
        "Table Luck: the row 1 to 4 is new (0); the row 5 is new (2); the row 1 to 5 is gone (0)."
    ]


def test_a_changed_step_is_told_in_the_words_of_the_rules_page():
    assert told("d20 +", "d12 +") == [
        "Each round: “Each of you rolls a d12 + your rank for your attack.” "
        "instead of “Each of you rolls a d20 + your rank for your attack.”"
    ]


def test_fields_cells_moves_and_starters_are_each_told():
    assert told("most: 5", "most: 3") == [
        "Sheet field Rank: “It is from 0 to 3.” instead of “It is from 0 to 5.”"
    ]
    assert told("thrust: [1, 1,", "thrust: [2, 1,", text=FENCING) == [
        "Table Touches: Thrust against Thrust gives 2 instead of 1."
    ]
    assert told("  thrust:\n    cooldown: 1", "  thrust: {}", text=FENCING) == [
        "Move Thrust: removed “You can't play it twice running.”"
    ]
    assert told("Rook:\n    fancies: 1", "Rook:\n    fancies: 2", text=FENCING) == [
        "Starter Captain Rook: Fancies 2 instead of 1."
    ]


def test_a_change_that_no_rule_shows_is_still_owned_up_to():
    [line] = told("out: full", "out: full, quiet: true")
    assert "Only details" in line


@pytest.mark.parametrize("key", rulebooks.SHIPPED)
def test_any_two_rulebooks_can_be_compared(key):
    one, other = rulebooks.shipped(key).book, rulebooks.shipped("siege").book
    assert bool(changes(one, other)) == bool(changes(other, one)) == (key != "siege")


def test_a_value_follows_its_renamed_field_and_a_choice_its_renamed_word():
    assert carried({"rank": 4}, "rank", "skill") == ({"skill": 4}, [], {})
    sheet = carried({"style": "sly"}, "sly", "cunning", text=STYLED)
    assert sheet == ({"style": "cunning", "rank": 0}, [], {})


def test_what_no_longer_fits_is_named_and_the_nearest_sheet_given():
    assert carried({"rank": 5}, "most: 5", "most: 3") == (
        {"rank": 3},
        ["Rank is 5, and must be from 0 to 3."],
        {},
    )
    gone = carried({"style": "sly"}, "bold, sly", "bold, wary, wild", text=STYLED)
    assert gone.to_mend == ["Style is Sly, and must be Bold, Wary or Wild."]
    dear = carried({"rank": 5}, "points: 5", "points: 4", text=BUDGETED)
    assert dear.to_mend == ["This sheet costs 5 points, and there are 4 to spend."]


def test_the_value_of_a_field_that_goes_comes_back_with_it():
    styled, bare = rulebooks.system_for(STYLED), rulebooks.system_for(FIGHT_NIGHT)
    there = carrying.sheet({"style": "sly", "rank": 1}, styled, bare)
    assert there == ({"rank": 1}, [], {"style": "sly"})
    back = carrying.sheet(there.data, bare, styled, there.set_aside)
    assert back == ({"style": "sly", "rank": 1}, [], {})
