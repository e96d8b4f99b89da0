import json
import random

import pytest

from builder.checking import text_of
from builder.editor.layout import Box, Button, Input
from builder.editor.parts import PARTS
from builder.models import Content
from builder.starting.forms import StartForm
from rulesets import rulebooks
from tests.builder.authoring import Author


def shipped(key):
    return Author(rulebooks.shipped(key).rulebook)


def test_each_step_is_shown_as_its_own_sentence():
    assert shipped("three_blows").open("round").lines()[1:] == [
        "Each of you takes a turn, in order. On yours",
        "You press “Attack”",
        "Each of you rolls your swing: a die with as many sides as the table's die + your bonus",
        "If your swing is more than your rival's swing",
        "The log says “{me} lands a blow, {swing} to {rival.swing}.”",
        "Your blows go up by 1",
        "The log says “{rival} turns it aside, {rival.swing} to {swing}.”",
    ]


def test_a_broken_step_keeps_its_typing_and_a_line_and_has_the_error_at_its_field():
    author = Author().open("round-1")
    author.type("round-1-roll", "d20 + rnk")
    assert author.errors() == {
        "round-1-roll": ["There is nothing called “rnk”. Did you mean “rank”?"]
    }
    assert author.lines()[1:3] == ["Each of you presses “Roll”", "Roll dice: d20 + rnk"]
    assert list(author.open("round").errors()) == ["round-1"]
    page = author.open("tracks").page()
    assert [(fault.id, fault.where) for fault in page.faults] == [("round-1-roll", "Round, step 2")]
    assert [box.title for box in page.parts if box.faults] == ["Each round"]


def test_an_error_unfolds_its_field():
    author = shipped("fencing").open("moves-5")
    assert not author.drawn()["moves-5-priority"].is_common
    author.type("moves-5-priority", "two")
    field = author.drawn()["moves-5-priority"]
    assert (field.is_common, field.shown) == (True, "two")
    assert field.errors[0].startswith("This can't be “two”. It can be a whole number")


def test_a_formula_says_what_it_comes_to_and_offers_its_names():
    author = Author().open("round-1")
    author.type("round-1-roll", "2d6")
    assert author.drawn()["round-1-roll"].comes_to.startswith("2 to 12, 7 on average")
    names = author.open("round-1-roll-names").drawn()["round-1-roll"].names
    assert {"rank", "hits", "blows"} <= {each.name for each in names}


@pytest.mark.parametrize(
    ("typed", "name", "label"),
    [("Sword skill", "sword_skill", None), ("Devil’s Due", "devils_due", "Devil's Due")],
)
def test_renaming_takes_a_name_as_it_is_said_and_its_uses_follow(typed, name, label):
    author = Author().open("sheet-0")
    author.type("sheet-0-name", typed)
    assert author.book["round"][1]["roll"] == f"d20 + {name}"
    assert author.book["sheet"][name].get("label") == label
    assert author.drawn()["sheet-0-name"].shown == (label or typed)
    author.open("round-1").type("round-1-roll", f"d6 + {name.replace('_', ' ').title()}")
    assert author.book["round"][1]["roll"] == f"d6 + {name}"


@pytest.mark.parametrize("typed", ["", "20", "Blows", "Rival", "x" * 41])
def test_a_name_that_cant_be_used_is_refused_and_changes_nothing(typed):
    author = Author().open("sheet-0")
    assert author.type("sheet-0-name", typed).unfit["sheet-0-name"][0] == typed
    assert author.book == Author().book


def test_respelling_a_choice_renames_its_uses():
    author = shipped("joust").open("round-0-choose-0")
    author.type("round-0-choose-0-choices", "Great helm, Shield, Flank")
    assert next(iter(author.book["tables"]["lance"]["rows"])) == "great_helm"
    assert author.verdict.system


def test_steps_move_up_down_in_and_out():
    author = shipped("three_blows")
    before, at = json.dumps(author.book), "round-0-do-2-then-1"
    for way, then in [
        ("down", "round-0-do-2-else-0"),
        ("out", "round-0-do-3"),
        ("up", "round-0-do-2"),
        ("down", "round-0-do-3"),
        ("in", "round-0-do-2-else-1"),
        ("up", "round-0-do-2-else-0"),
        ("up", "round-0-do-2-then-1"),
    ]:
        author.open(at).press(f"{way}-{at}")
        at = author.at
        assert (at, author.drawn()[f"{at}-change"].shown) == (then, "landed")
    assert json.dumps(author.book) == before


def test_nesting_stops_where_the_file_could_not_hold_it():
    author, steps = Author(), "round"
    while not (edit := author.open(f"{steps}-new").press(f"each-{steps}")).refusal:
        steps = f"{author.at}-do"
    assert "can't be nested any deeper" in edit.refusal
    assert not any("nested" in problem.message for problem in author.verdict.problems)


def test_a_first_move_comes_with_the_step_that_offers_it():
    author = Author().open("moves")
    author.press("add-moves")
    assert author.book["round"][0] == {"act": "everyone"}
    assert author.verdict.system


@pytest.mark.parametrize("key", ["fencing", "clan_raid"])
def test_a_move_is_added_and_removed_with_its_place_in_grids_and_offers(key):
    author = shipped(key).open("moves")
    author.press("add-moves")
    assert author.verdict.system
    author.press(f"remove-{author.at}")
    assert author.book == shipped(key).book


def test_a_pasted_grid_is_two_presses_from_counting():
    author = Author().open("tables")
    author.press("grid-tables")
    author.press("paste-tables-0", {"tables-0-paste": "\tJab\tHook\nJab\t0\t1\nHook\t2\t0"})
    author.press("moves-tables-0")
    author.press("use-tables-0")
    assert list(author.verdict.system.book.moves) == ["jab", "hook"]
    assert author.book["round"][-1]["do"] == [
        {"change": "hits", "of": "rival", "add": "new_grid(move, rival.move)"}
    ]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("7 to 13", "7..13"), ("6 or less", "..6"), ("20 or more", "20.."), ("High cut", "high_cut")],
)
def test_a_heading_is_typed_and_shown_as_it_is_said(typed, kept):
    author = shipped("joust").open("tables-0")
    author.type("tables-0-rows-0-name", typed)
    assert next(iter(author.book["tables"]["lance"]["rows"])) == kept
    assert author.drawn()["tables-0-rows-0-name"].shown == typed


def test_the_logs_sentences_are_edited_in_one_place():
    author = shipped("joust").open("log")
    key, *_ = author.drawn()
    author.type(key, "{me} rides wide.")
    assert "{me} rides wide." in author.verdict.system.rulebook


JUNK = ["", "0", "-3", "two words", "d6 +", "{", "me", "hp", "a, b", "1..3", "é\0", "9" * 400, "if"]


@pytest.mark.parametrize("key", ["joust", "siege", "shotgun"])
def test_whatever_is_typed_and_pressed_the_draft_can_still_be_drawn(key):
    author, rng = shipped(key), random.Random(0)
    for _ in range(100):
        if rng.random() < 0.1 or not author.at.strip("-"):
            author.open(rng.choice(PARTS).id)
        piece = rng.choice(
            list(author.offered(rng.choice([Box, Box | Button, Box | Input])).values())
        )
        if isinstance(piece, Box):
            author.open(piece.id)
        elif isinstance(piece, Button):
            author.press(piece.id)
        else:
            author.send({piece.id: rng.choice([*piece.options] or JUNK)})
        assert sum(box.is_open for box in author.page().parts) == 1
    assert text_of(Content(author.book)).startswith("rulebook: 1\n")


@pytest.mark.parametrize(
    ("said", "formula"),
    [
        ("Your roll is more than your rival’s roll", "roll > rival.roll"),
        ("if rank is 3 or more and their hits are under 2", "rank >= 3 and rival.hits < 2"),
        ("your roll is a natural 20", "natural(roll) == 20"),
        ("roll is 7 to 13", "roll in 7..13"),
        ("a d6 plus half your rank", "d6 + rank / 2"),
        ("half the roll, rounded down", "floor(roll / 2)"),
        ("your opponent isn't On fire", "not rival.on_fire"),
        ("you are on fire", "on_fire"),
        ("roll minus rival roll", "roll - rival.roll"),
        ("your roll ties their roll", "roll == rival.roll"),
        ("they picked Ward and you play Hex", "rival.move == ward and move == hex"),
        ("they are on fire", "rival.on_fire"),
        ("once a fight", 1),
        ("2d6 + rank + 2 if hits is over 3", "2d6 + rank + if(hits > 3, 2, 0)"),
        ("2d6, -1 when you are on fire", "2d6 - if(on_fire, 1, 0)"),
        ("d6 + 2 if hits > 3 else 0", "d6 + if(hits > 3, 2, 0)"),
        ("d6 + (2 if hits is over 3) + rank", "d6 + if(hits > 3, 2, 0) + rank"),
        ("d6 + 2 if roll is 20, otherwise d6", "if(roll == 20, d6 + 2, d6)"),
        ("d6 + if hits > 3 then 2 else 1", "d6 + if(hits > 3, 2, 1)"),
        ("if your roll is a natural 20, then 2", "if(natural(roll) == 20, 2, 0)"),
        ("Rank>=2", "Rank>=2"),
        ("your rank is much more than", "your rank is much more than"),
    ],
)
def test_a_formula_can_be_typed_as_it_is_said(said, formula):
    author = Author(Author().book | {"conditions": {"on_fire": {}}}).open("round-1")
    author.type("round-1-when", said)
    assert author.book["round"][1]["when"] == formula


def test_an_unused_part_opens_with_its_first_entry_once():
    author = Author()
    assert author.send(pressed="begin:conditions").place.focus == "conditions-0-name"
    author.send(pressed="begin:conditions")
    assert list(author.book["conditions"]) == ["new_condition"]
    assert author.drawn(Box)["conditions-0"].summary == "lasts for 2"


def test_a_formula_that_cant_be_read_is_not_blamed_on_words_that_can():
    author = Author().open("round-1")
    author.type("round-1-when", "your rival's roll is much more")
    assert author.errors()["round-1-when"][0].endswith("“Names” lists what it can use.")


@pytest.mark.parametrize(("kind", "noun"), [("give", "condition"), ("run", "routine")])
def test_a_step_with_nothing_to_pick_from_offers_to_add_one_and_takes_it(kind, noun):
    author = Author().open("round-new")
    author.press(f"{kind}-round")
    field = author.drawn()[f"{author.at}-{kind}"]
    assert (field.errors, field.mends[0][1]) == (["There are none yet."], f"Add a {noun}")
    author.type(author.send(pressed=field.mends[0][0]).place.focus, "Cursed")
    assert author.book["round"][-1][kind] == "cursed"


def test_a_steps_fold_says_that_it_holds_only_if():
    assert Author().open("round-1").drawn(Box)["round-1"].more == "Only if, and more…"


def test_the_line_that_says_what_a_move_beats_follows_a_renaming():
    form = StartForm({"play": "picks"})
    assert form.is_valid()
    author = Author(form.system.rulebook).open("moves-1")
    author.type("moves-1-name", "Devil's Due")
    lines = [move["help"] for move in author.book["moves"].values()]
    assert lines == ["beats Devil's Due", "beats Guard", "beats Strike"]


def grid_duel(who="duel"):
    form = StartForm({"play": "grid", "who": who})
    assert form.is_valid()
    return Author(form.system.rulebook).open("tables-0")


@pytest.mark.parametrize("who", ["duel", "teams"])
def test_the_headings_of_a_grid_of_moves_are_the_moves(who):
    author = grid_duel(who)
    author.type("tables-0-columns-0", "High cut")
    author.press("row-tables-0")
    author.type("tables-0-rows-3-name", "Duck")
    author.press("remove-tables-0-rows-1")
    book = author.verdict.system.book
    assert list(book.moves) == list(book.tables["clash"].columns) == ["high_cut", "guard", "duck"]
    assert book.moves["duck"].target == book.moves["guard"].target


@pytest.mark.parametrize(
    "words", [["jab", "hook"], ["strike", "feint", "guard", "duck"], ["strike", "guard"]]
)
def test_the_moves_follow_a_grid_that_is_pasted_over_theirs(words):
    author = grid_duel()
    text = "\n".join(["\t".join(["", *words]), *(word + "\t2" * len(words) for word in words)])
    author.press("paste-tables-0", {"tables-0-paste": text})
    assert list(author.verdict.system.book.moves) == words
    assert author.book["tables"]["clash"]["rows"] == {word: [2] * len(words) for word in words}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (",Jab,Hook\nJab,1,0\nHok,0,1", "“Hok” heads a row, but no column"),
        (",Jab,Hook,Notes\nJab,1,0,ok\nHook,0,1,ok", "“Notes” heads a column, but no row"),
        ("Jab,Hook,Duck\n1,0,0\n2,1,0\n3,0,0", "“1” heads a row"),
    ],
)
def test_a_paste_over_the_moves_names_the_heading_that_has_no_twin(text, cause):
    author = grid_duel()
    edit = author.press("paste-tables-0", {"tables-0-paste": text})
    assert cause in edit.unfit["tables-0-paste"][1]
    assert author.book == grid_duel().book


def test_a_word_among_a_grids_numbers_is_named():
    author = grid_duel()
    author.type("tables-0-rows-1-1", "miss")
    assert "one is “miss”" in author.page().faults[0].message


@pytest.mark.parametrize(("offer", "section"), [(0, "sheet"), (1, "tracks")])
def test_a_name_that_is_missing_can_be_made_from_its_error(offer, section):
    author = Author().open("round-1")
    author.type("round-1-roll", "d20 + rnk")
    assert author.drawn()["round-1-roll"].mends == []
    author.type("round-1-roll", "d20 + Wisdom")
    author.send(pressed=author.drawn()["round-1-roll"].mends[offer][0])
    assert "wisdom" in getattr(author.verdict.system.book, section)


@pytest.mark.parametrize(("who", "start"), [("duel", "30"), ("party", "if(is_foe, hp, 30)")])
def test_a_track_cant_start_above_what_it_goes_up_to(who, start):
    form = StartForm({"who": who, "stake": "hp"})
    assert form.is_valid()
    author = Author(form.system.rulebook).open("tracks-0")
    author.type("tracks-0-start", start)
    assert author.errors() == {
        "tracks-0-most": ["It starts at 30, so it must go up to 30 or more."]
    }
    author.type("tracks-0-most", "30 +")
    assert len(author.verdict.problems) == 1
    author.type("tracks-0-most", start)
    assert author.verdict.system


def test_a_move_cant_use_a_target_that_only_another_move_picks():
    form = StartForm({"who": "party", "play": "reach", "stake": "hp"})
    assert form.is_valid()
    author = Author(form.system.rulebook).open("moves")
    author.press("add-moves")
    author.open("moves-1-do-new").press("change-moves-1-do")
    author.type("moves-1-do-0-of", "target")
    assert author.errors()["moves-1-do-0-of"][0].startswith("This move has no target. A move has")
    author.type("moves-1-target", "allies")
    assert author.verdict.system


@pytest.mark.parametrize(("target", "how"), [("allies", "add"), ("enemies", "take")])
def test_a_moves_new_step_helps_an_ally_and_harms_an_enemy(target, how):
    form = StartForm({"who": "party", "play": "reach", "stake": "hp"})
    assert form.is_valid()
    author = Author(form.system.rulebook).open("moves")
    author.press("add-moves")
    author.type("moves-1-target", target)
    author.open("moves-1-do-new").press("change-moves-1-do")
    assert author.book["moves"]["new_move"]["do"] == [{"change": "hp", "of": "target", how: 1}]
