import random

import pytest

from rulesets import registry, rulebooks
from rulesets.engine import runner
from rulesets.engine.contract.shapes import plain
from rulesets.engine.dice import FairDice
from rulesets.engine.log import Answer, Answered, Setup
from rulesets.lab.bots import chance
from rulesets.rulebooks import primer
from rulesets.rulebooks.reasons import reasons_for


def begin(system, sheets):
    setup = Setup(system.key, system.version, {}, sheets)
    return runner.begin(system, setup, FairDice("secret", ["start"]))


def reveal(progress, choices, nonce="0"):
    """The fight after these choices, and the reasons for it."""
    after = runner.answer(progress.system, progress.fight, choices, FairDice("secret", [nonce]))
    answers = [Answer(seat, choice, "", "", "", "") for seat, choice in choices.items()]
    rest = {"lines": [], "cards": [], "board": None, "result": None, "next_hash": ""}
    step = Answered(answers, prompt=1, secret="secret", nonces=[nonce], **rest)
    return after, reasons_for(progress.system, progress.fight, step)


def reasons(key, part, ana, bo, **sheet):
    progress = begin(registry.find(key), {"Ana": sheet, "Bo": sheet})
    return reveal(progress, {"Ana": {part: ana}, "Bo": {part: bo}})[1]


def test_a_test_and_a_sum_are_told_with_their_numbers():
    assert reasons("plain_stamina", "action", 3, 6) == [
        "Bo's action (6) is more than Ana's action (3).",
        "Bo's weapon dice (2) × (Bo's action (6) − Ana's action (3)) makes 6.",
    ]


def test_a_table_is_told_by_its_entry():
    assert reasons("fencing", "move", "parry", "thrust") == [
        "Ana's Parry against Thrust: the “Touches” table gives ½.",
        "Bo's Thrust against Parry: the “Touches” table gives 0.",
    ]


def test_a_move_that_comes_to_nothing_says_why_not():
    assert reasons("shotgun", "move", "shoot", "reload", ammo=1) == ["Bo's move is Reload."]
    assert reasons("shotgun", "move", "shoot", "block", ammo=1) == ["Bo's move isn't Reload."]


def test_the_reason_has_the_dice_that_were_rolled():
    progress = begin(registry.find("deathroll"), {"Ana": {}, "Bo": {}})
    after, told = reveal(progress, {"Ana": {}})
    [face] = after.lines[0].faces
    assert told == [f"For Ana, the deathroll ({face}) isn't 1."]


@pytest.mark.parametrize("key", rulebooks.SHIPPED)
def test_every_shipped_rulebook_explains_itself(key):
    system, rng, told = registry.find(key), random.Random(0), []
    progress = begin(system, {name: plain(sheet) for name, sheet in system.usual_seats().items()})
    for number in range(20):
        if progress.prompt:
            asked = progress.prompt.questions.items()
            choices = {s: chance.choose(system, progress.state, s, q, rng) for s, q in asked}
            progress, why = reveal(progress, choices, str(number))
            told += why
    assert told
    glossary = primer.glossary(system, system.options_type())
    assert {effect.label for effect in system.program.code.effects.values()} < set(glossary)


def test_a_test_that_only_sets_a_number_does_not_hide_why_a_blow_failed():
    system = registry.find("clan_raid")
    sheets = {
        "Ana": plain(next(iter(system.starters.values()))),
        "Wolf": plain(system.npcs["Dire Wolf"]),
    }
    progress, failed = begin(system, sheets), []
    while "Wolf" not in progress.prompt.questions:
        progress, _ = reveal(progress, {"Ana": progress.prompt.questions["Ana"].usual_choice({})})
    strike = {"Wolf": progress.prompt.questions["Wolf"].usual_choice({})}
    for nonce in range(12):
        after, told = reveal(progress, strike, str(nonce))
        swing, defence = (line.faces[0] for line in after.lines if hasattr(line, "faces"))
        if swing <= defence < 20 and swing < 19:
            failed.append(f"({swing})" in told[-1] and f"defence ({defence})" in told[-1])
    assert set(failed) == {True}


def test_a_target_is_called_by_its_name():
    system = registry.find("clan_raid")
    progress = begin(system, {"Ana": {}, "Wolf": plain(system.npcs["Dire Wolf"])})
    while "Ana" not in progress.prompt.questions:
        progress, _ = reveal(progress, {"Wolf": progress.prompt.questions["Wolf"].usual_choice({})})
    _, told = reveal(progress, {"Ana": progress.prompt.questions["Ana"].usual_choice({})})
    assert "Wolf's armor (" in told[0]
