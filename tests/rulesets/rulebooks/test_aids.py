from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

from rulesets import rulebooks
from rulesets.engine.log import Roll
from rulesets.lab.sample_fight import MOST_LINES, Rehearsal, sample_fight, usual_setup
from rulesets.rulebooks import aids
from rulesets.rulebooks.aids.mentions import mentions_in
from rulesets.rulebooks.files import text

from .kit import made, on_a_turn, written

OTHERS = sorted((Path(__file__).parent / "others").glob("*.yaml"))
BOOKS = {key: rulebooks.shipped(key).book for key in rulebooks.SHIPPED}
BOOKS |= {path.stem: rulebooks.open_file(path).book for path in OTHERS}
STEP = ("round", 0, "do")


def data_of(key):
    return rulebooks.to_data(BOOKS[key])


def names(data, *path):
    return [each.name for each in aids.names_at(data, path)]


def test_a_formula_is_offered_what_is_known_where_it_stands():
    raid = data_of("clan_raid")
    before, after = (names(raid, "moves", "attack", "do", n, "when") for n in (0, 1))
    assert after[:2] == ["swing", "natural(swing)"]
    assert "swing" not in before
    assert {"target", "target.armor", "hp", "burning", "rank_hp(row)", "foes"} <= {*before}
    assert "burning" not in names(raid, "tracks", "hp", "start")
    assert names(data_of("shotgun"), "ending", "rounds")[:2] == ["most_ammo", "rounds"]
    assert "hp" not in names(data_of("shotgun"), "ending", "rounds")


def test_a_move_that_nothing_offers_yet_has_its_names():
    brawl = data_of("brawl") | {"round": []}
    assert "swing" in names(brawl, "moves", "attack", "do", 1, "look_up")


@pytest.mark.parametrize("key", ["fencing", "siege"])
def test_the_checker_accepts_every_name_that_is_offered(key):
    data = data_of(key)
    for name in names(data, "ending", "win"):
        if "(" not in name:
            rulebooks.from_data(data | {"ending": {"win": f"{name} == {name}"}})


@pytest.mark.parametrize(
    ("steps", "key", "said"),
    [
        ("{roll: 2d6, as: a}", "roll", "2 to 12, 7 on average"),
        ("{roll: 4d6kh3, as: a}", "roll", "3 to 18, 12.24 on average"),
        ("{roll: d6 + hp, as: a}", "roll", "11 to 16, 13.5 on average, for Red, as a fight starts"),
        ("{roll: 100d1000000, as: a}", "roll", "About 50,"),
        ("{roll: d20, as: a}|{lose: me, when: a >= 12}", "when", "True 45% of the time"),
        ("{roll: d20, as: a, by: everyone}|{lose: me, when: a > rival.a}", "when", "True 47.5% "),
        ("{roll: d20 + 3, as: a}|{lose: me, when: natural(a) == 20}", "when", "True 5% of"),
        ("{roll: d4, as: a}|{let: b, be: a * 2}|{change: hp, take: b + 1}", "take", "3 to 9, 6 on"),
        ("{change: hp, take: 6 / (d2 - 1)}", "take", "This can stop a fight: this divides by zero"),
    ],
)
def test_what_a_formula_comes_to(steps, key, said):
    steps = steps.split("|")
    data = text.read(on_a_turn("\n".join(f"- {step}" for step in steps)))
    assert aids.comes_to(data, (*STEP, len(steps), key)).startswith(said)


def test_a_formula_says_whose_sheets_and_which_options():
    when = ("moves", "attack", "do", 1, "else", 0, "when")
    said = aids.comes_to(data_of("clan_raid"), when)
    assert said == "True 60% of the time, for Grukka Skullsplit against Dire Wolf"
    said = aids.comes_to(data_of("three_blows"), ("start", 0, "order"))
    assert said == "1 to 100, 50.5 on average, with the usual options"


def test_nothing_is_said_of_a_plain_number_a_pick_or_a_mistake():
    shot = ("moves", "shoot", "do", 0)
    data = data_of("shotgun")
    assert aids.comes_to(data, (*shot, "take")) == aids.comes_to(data, (*shot, "when")) == ""
    data["moves"]["shoot"]["do"][0]["take"] = "d6 + amo"
    assert aids.comes_to(data, (*shot, "take")) == ""


def fights(data):
    """All that happens in a few seeded fights, less what anything is called."""
    system = rulebooks.RulebookSystem(rulebooks.from_data(data))
    table, seen = Rehearsal(system, usual_setup(system), 10**6), []
    for number in range(2):
        table.fight(number)
        state = table.ring.state
        dice = [line.faces for line in table.lines if isinstance(line, Roll)]
        seen.append((state.result, table.written, dice, [seat.tracks for seat in state.seats]))
    return seen


@pytest.mark.parametrize("key", BOOKS)
def test_renaming_everything_leaves_the_fights_as_they_were(key):
    data, count = data_of(key), 0
    expected = fights(data)
    while left := [
        each
        for each in mentions_in(data)
        if each.kind != "other" and not each.is_in_text and not each.name.startswith("zz")
    ]:
        count += 1
        data = aids.rename(data, Random(count).choice(left).path, f"zz{count}")
    assert count
    assert fights(data) == expected


ALIKE = written("""
conditions:
  guard: {lasts: 1}
moves:
  guard:
    do:
    - {roll: d6, as: swing}
    - {give: guard, when: swing > 1 and rival.move != guard and not guard}
    - say: "{me} swings {swing}, guard { rival.guard }."
  hit:
    cost: {score: 1}
    do:
    - {roll: d6, as: swing}
round:
- act: everyone
""")


def test_only_the_thing_that_is_renamed_changes_among_those_spelt_alike():
    data = text.read(ALIKE)
    kept = deepcopy(data)
    _, give, say = aids.rename(data, ("conditions", "guard"), "wary")["moves"]["guard"]["do"]
    assert give == {"give": "wary", "when": "swing > 1 and rival.move != guard and not wary"}
    assert say == {"say": "{me} swings {swing}, guard { rival.wary }."}
    moves = aids.rename(data, ("moves", "guard"), "High block")["moves"]
    assert list(moves) == ["high_block", "hit"]
    assert moves["high_block"]["do"][1]["when"].endswith("!= high_block and not guard")
    moves = aids.rename(data, ("moves", "guard", "do", 0, "as"), "luck")["moves"]
    assert moves["guard"]["do"][2]["say"].startswith("{me} swings {luck},")
    assert moves["hit"] == data["moves"]["hit"]
    assert data == kept


def test_a_formula_that_is_half_typed_follows_a_rename():
    data = text.read(on_a_turn("- {change: hp, take: '2d6 × (score ? scores + score'}"))
    step = aids.rename(data, ("tracks", "score"), "tally")["round"][0]["do"][1]
    assert step["take"] == "2d6 × (tally ? scores + tally"


@pytest.mark.parametrize(
    ("path", "new", "cause"),
    [
        (("tracks", "score"), "guard", "already"),
        (("tracks", "score"), "swing", "already"),
        (("moves", "hit"), "guard", "already"),
        (("tracks", "score"), "rival", "already means something"),
        (("tracks", "score"), "2nd", "starts with a letter"),
        (("tracks", "gone"), "tally", "nothing here"),
    ],
)
def test_a_name_that_cannot_be_had_is_refused(path, new, cause):
    with pytest.raises(aids.CantRename, match=cause):
        aids.rename(text.read(ALIKE), path, new)


def scalars(part, path=()):
    if isinstance(part, dict | list):
        for key, item in part.items() if isinstance(part, dict) else enumerate(part):
            yield from scalars(item, (*path, key))
    else:
        yield path


@pytest.mark.parametrize("key", ["clan_raid", "fencing", "stances"])
def test_the_aids_bear_a_broken_draft(key):
    rng, paths = Random(key), list(scalars(data_of(key)))
    for _ in range(10):
        data = data_of(key)
        for *above, last in rng.sample(paths[1:], 4):
            holder = data
            for step in above:
                holder = holder[step]
            holder[last] = rng.choice(["", "(", "hp +", "nope", "d0", "1/0", "{", "me"])
        for path in paths:
            assert "None" not in aids.comes_to(data, path)
        assert aids.names_at(data, rng.choice(paths))
        track = next(iter(data["tracks"]))
        assert "fresh" in aids.rename(data, ("tracks", track), "fresh")["tracks"]


@pytest.mark.parametrize("key", rulebooks.SHIPPED)
def test_a_sample_fight_is_short_and_seeded(key):
    sample = sample_fight(rulebooks.shipped(key))
    assert 2 < len(sample.lines) <= MOST_LINES
    assert (sample.skipped, sample.fault) == (0, None)
    assert sample == sample_fight(rulebooks.shipped(key))


def test_a_sample_fight_shows_a_fault_in_a_sentence():
    steps = "- ready: everyone\n- {let: ghost, be: nobody}\n- say: '{ghost.hp}'"
    sample = sample_fight(made(f"round:\n{steps}"))
    assert sample.fault.path == ("round", 2)
