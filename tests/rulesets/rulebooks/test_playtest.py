import pytest
from msgspec import json

from rulesets import rulebooks
from rulesets.lab import playtest_report as report
from rulesets.lab.playtest import Playtest, playtesting
from rulesets.lab.tasks import Findings, Playtesting

from .kit import made, on_a_turn


def tried(system, fights=100, most_work=10**6):
    found = Playtest()
    for _ in playtesting(system, found, fights, most_work):
        pass
    return found


def of_turns(steps, rest=""):
    return rulebooks.system_for(on_a_turn(steps, rest))


def said(system, **budget):
    return report.summary(system, tried(system, **budget))


def test_it_tells_the_length_and_that_going_first_wins():
    assert said(of_turns("- {change: hp, of: rival, take: 4}", "start:\n- order: d20")) == [
        "A fight lasts 3 rounds.",
        "Going first helps: whoever went first won 100% of the fights with a winner, "
        "where 50% is fair.",
        "Every fight came to an end.",
    ]
    assert "Going first hurts" in said(of_turns("- {change: hp, take: 4}"))[1]


def test_a_stronger_starter_is_not_taken_for_going_first():
    starters = "starters:\n  Giant: {hp: 50}\n  Imp: {hp: 5}"
    system = of_turns("- {change: hp, of: rival, take: 4}", starters)
    assert "no clear difference: whoever went first won 50%" in said(system)[1]


def test_every_starter_of_a_duel_has_a_go():
    starters = "starters:\n  Ana: {}\n  Bo: {}\n  Giant: {hp: 50}"
    system = of_turns("- {change: hp, take: 10}\n- {win: me, when: hp > 20}", starters)
    assert report.never_came_up(system, tried(system, 6)) == []


def test_a_party_hears_how_often_it_won():
    assert said(rulebooks.shipped("siege"), fights=4)[1] == "The party won 100% of them."


def test_fights_that_never_end_are_counted_and_one_is_kept():
    steps = "- {roll: d2, as: luck}\n- {lose: me, when: round == 1 and luck == 1}"
    found = tried(of_turns(steps), fights=20)
    assert 0 < found.endless == 20 - found.finished < 20
    assert report.stalls(found).startswith("Some fights may never end")
    [fight] = found.exhibits
    assert fight.skipped
    assert not fight.is_whole


def test_it_names_the_moves_and_outcomes_that_never_came_up():
    system = made("""
    tables:
      harm: {rows: {1..6: [3], 7..: [9]}}
    moves:
      doom:
        needs: score > 0
        do:
        - {lose: rival, when: score > 1}
      jab:
        do:
        - {roll: d6, as: swing}
        - {change: hp, of: rival, take: harm(swing)}
        - {win: me, when: swing > 6}
        - look_up: swing
          cases: {1: [say: One.], 7: [say: Seven.]}
        - {if: swing > 0, then: [say: Yes.], else: [say: No.]}
    round:
    - act: everyone
    """)
    assert {each.text for each in report.never_came_up(system, tried(system, 20))} == {
        "Nobody played Doom.",
        "Move Jab, step 3 never came up.",
        "Move Jab, step 4, case 7 never came up.",
        "Move Jab, step 5: the test always held.",
        "Table Harm, row 7.. never came up.",
    }


def test_a_rare_fault_in_a_sentence_comes_with_its_fight():
    system = of_turns("""
    - {roll: d20, as: luck}
    - {let: ghost, be: "if(luck == 1, nobody, me)"}
    - say: "{ghost.hp} to go."
    - {change: hp, take: 5}
    """)
    found = tried(system)
    [fault], [fight] = found.faults, found.exhibits
    assert fault.path == ("round", 0, "do", 3)
    assert (fight.fault, fight.lines[-1].faces) == (fault, [1])
    assert 50 < found.finished < found.fights == 100


def test_wasteful_rules_stop_at_the_budget():
    system = of_turns("- {repeat: 900, do: [{let: x, be: 1}]}\n- {change: hp, take: 5}")
    found = tried(system, most_work=20_000)
    assert found.is_done
    assert 0 < found.fights < 10
    assert "too much work" in report.method(system, found, 100)


def test_a_playtest_that_is_taken_up_again_finds_the_same():
    system, found = rulebooks.shipped("clan_raid"), Playtest()
    next(playtesting(system, found, 3, 10**6))
    found = json.decode(json.encode(found), type=Playtest)
    for _ in playtesting(system, found, 3, 10**6):
        pass
    assert found == tried(system, 3)


def test_a_duel_is_solved_too():
    system, found = of_turns("- {change: hp, of: rival, take: 5}"), Findings()
    for _ in Playtesting(system.rulebook, system.key).work(found):
        pass
    assert found.playtest.fights == 400
    assert found.solution.value == pytest.approx({"Red": 1, "Blue": 0})
