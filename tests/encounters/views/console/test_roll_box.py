"""A GM alone keeps score, from numbers typed and chat pasted."""

import csv
import re
from html import unescape

import pytest

from encounters.actions import gm as console
from encounters.actions import lobby
from encounters.actions.hunts import hunt_one
from encounters.display.roll_box import RollBox
from encounters.exports import archive, chat
from encounters.models import Monster
from encounters.table import joins
from rulesets.engine.log import Roll
from rulesets.registry import find
from tests import hunts, tables
from tests.encounters.views.console.clicks import awaited, card, click, page, post, use
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db

PARTY = {"Ana Reed": "melee", "Ana Stone": "tank", "Bo Lind": "healer"}
IMP = "Cinder Imp"


def lobby_of(party=PARTY, **terms):
    gm = hunts.prepare(monsters=[{**hunts.IMP, "hp": 90}], typed_rolls="on", **terms)
    for name, role in party.items():
        lobby.add_hunter(gm.viewer, name, {"role": role}, is_bot=False)
    return gm


@pytest.fixture
def gm():
    """At the first turn. The party acts in its order, and the Imp last."""
    gm = lobby_of()
    hunts.begin(gm)
    enter(gm, "900 800 700 100")
    return gm


def enter(gm, text="", **data):
    return click(gm, "rolls", rolls=text, **data)


def said(*rolls, time="21:04"):
    return "\n".join(f"[{time}]Random! {who} rolls a {face}." for who, face in rolls)


def typed(gm):
    """The typed rolls that stand, after initiative."""
    steps = (entry for entry in gm.viewer.read(gm.viewer.entries.steps()) if not entry.is_undone)
    rolls = (line for entry in steps for line in entry.record.lines if isinstance(line, Roll))
    return [
        (r.seat, *r.faces) for r in rolls if r.typed and r.why not in ("initiative", "the order")
    ]


def answer(gm, label):
    [doubt] = RollBox(gm.viewer).doubts
    enter(gm, way=next(way.value for way in doubt.ways if way.label == label))


def question(gm):
    return " ".join(doubt.question for doubt in RollBox(gm.viewer).doubts)


ROUND = [("Ana Reed", 612), ("Ana Stone", 700), ("Bo Lind", 650)]


def test_the_table_waits_for_the_gms_initiative_and_you_are_the_monster():
    gm = lobby_of()
    hunts.begin(gm)
    assert awaited(gm) == [*PARTY, IMP]
    enter(gm, f"Random! You roll a 999.\n{said(*ROUND)}")
    assert [card.seat for card in gm.encounter.cards] == [IMP, "Ana Stone", "Bo Lind", "Ana Reed"]


def test_one_number_is_a_turn_one_entry_and_one_undo(gm):
    before = gm.encounter.length
    enter(gm, "612")
    assert (typed(gm), awaited(gm)) == ([("Ana Reed", 612)], ["Ana Stone"])

    [entry] = joins.feed(gm.viewer, before)
    assert [answer.label for answer in entry.record.answers] == [f"Attack · {IMP}"]
    assert joins.feed(gm.viewer, before + 1)[0].joins == (before + 1,)
    assert gm.client.get(gm.url("log")).text.count('class="entry answered"') == 2
    export = b"".join(gm.client.get(gm.url("export-csv"))).decode("utf-8-sig")
    rows = [row for row in csv.DictReader(export.splitlines()) if row["entry"] > ""]
    late = [(int(row["entry"]), row["kind"]) for row in rows if int(row["entry"]) > before]
    assert late == [(before + 2, kind) for kind in ("choice", "roll", "event")]

    click(gm, "undo")
    assert (card(gm, IMP).bars[0].value, gm.viewer.asked["Ana Reed"].topic) == (90, "turn")
    assert archive.check(gm.viewer).is_replayed


def test_a_move_at_the_edge_of_a_page_is_still_one_entry(gm, monkeypatch):
    monkeypatch.setattr("encounters.views.log.PAGE_LENGTH", gm.encounter.length + 1)
    enter(gm, "612 455 650")
    first, second = (gm.client.get(gm.url("log"), {"page": page}).text for page in (1, 2))
    assert (first.count("Attack · "), second.count("Attack · ")) == (0, 3)


def test_a_number_goes_with_the_action_picked_and_never_to_the_next_seat(gm):
    enter(gm, "612", **{"pick.action": '"dodge"'})
    assert (typed(gm), awaited(gm)) == ([], ["Ana Stone"])
    assert "No roll was needed for 612" in page(gm)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"rolls": "6120"}, "runs from 0 to 1000"),
        ({"rolls": "good luck all"}, "no roll in that"),
        ({"rolls": "Ana rolls 17 (1-20) to hit"}, "“Ana rolls 17 (1-20) to hit”"),
        ({"rolls": "612", "up": "Bo Lind"}, "isn't up any more"),
        ({"rolls": "612", "prompt": 1}, "has been settled"),
        ({"rolls": "x" * 100_001}, "Paste fewer lines"),
    ],
)
def test_what_cannot_be_right_changes_nothing(gm, data, why):
    before = gm.encounter.length
    assert why in post(gm, "rolls", **data).text
    assert gm.encounter.length == before


def test_a_line_with_more_than_a_roll_is_named_and_the_rest_count(gm):
    unclear = said(("Ana Stone", 455)) + " <b>so close</b>"
    enter(gm, f"{said(('Ana Reed', 612))}\n{unclear}")
    assert (typed(gm), awaited(gm)) == ([("Ana Reed", 612)], ["Ana Stone"])
    assert "rolls a 455. &lt;b&gt;so close" in gm.client.get(gm.encounter.get_absolute_url()).text


def test_a_round_in_any_order_plays_in_one_go_and_only_once(gm):
    paste = f"(Bo Lind) ready!\n{said(*reversed(ROUND), ('Zed Passerby', 5))}"
    shown = unescape(enter(gm, paste).text)
    assert (typed(gm), awaited(gm)) == (ROUND, [IMP])
    assert f"Ana Reed 612 (Attack · {IMP})" in shown
    assert "Zed Passerby rolled 5, but has no seat" in shown

    enter(gm, "200")
    assert "not counted again" in enter(gm, paste).text
    assert typed(gm) == [*ROUND, (IMP, 200)]

    for _ in range(2):
        click(gm, "undo")
    enter(gm, paste)
    assert (typed(gm), RollBox(gm.viewer).held) == (ROUND, "")
    assert archive.check(gm.viewer).is_replayed


def test_a_paste_waits_at_a_monster_and_goes_on_after_it(gm):
    enter(gm, said(*ROUND))
    enter(gm, said(("Ana Reed", 500), time="21:09"))
    assert (awaited(gm), RollBox(gm.viewer).held) == ([IMP], "Ana Reed 500")
    with tables.loaded_dice(1, 200):
        enter(gm)
    assert typed(gm) == [*ROUND, ("Ana Reed", 500)]


def test_a_healer_is_asked_when_somebody_is_hurt(gm):
    use(gm, "set_hp", seat="Ana Reed", hp=1, reason="")
    enter(gm, said(*ROUND))
    assert awaited(gm) == ["Bo Lind"]
    enter(gm, **{"pick.action": '"heal"'})
    assert card(gm, "Ana Reed").bars[0].value > 1


def test_a_roll_is_not_saved_up_from_a_turn_that_was_skipped(gm):
    enter(gm, said(ROUND[0]), asks_first="on")
    assert RollBox(gm.viewer).held == "Ana Reed 612"
    use(gm, "skip", seat="Ana Reed")
    assert RollBox(gm.viewer).held == ""


def test_an_ambiguous_name_is_asked_about_once(gm):
    enter(gm, "Ana-Silvermoon rolls 612 (1-1000)")
    assert (question(gm), typed(gm)) == ("Ana-Silvermoon rolled 612. Which is that?", [])
    assert "First answer" in post(gm, "rolls", rolls="5").text
    answer(gm, "Ana Reed")
    enter(gm, "Ana-Silvermoon rolls 7 (1-1000)")
    assert (typed(gm), RollBox(gm.viewer).held) == ([("Ana Reed", 612)], "Ana Reed 7")


@pytest.mark.parametrize(
    ("label", "face", "held"), [("Only 990", 990, ""), ("Both, in order", 200, "Ana Reed 990")]
)
def test_whoever_rolled_twice_is_asked_about(gm, label, face, held):
    enter(gm, said(("Ana Reed", 200), ("Ana Reed", 990)))
    assert (question(gm), typed(gm)) == ("Ana Reed rolled twice: 200 and 990. Which counts?", [])
    answer(gm, label)
    assert (typed(gm), RollBox(gm.viewer).held) == ([("Ana Reed", face)], held)


def test_initiative_and_a_round_in_one_paste_take_one_answer():
    gm = lobby_of()
    hunts.begin(gm)
    enter(gm, said(*zip([*PARTY, "You"], [9, 8, 7, 1], strict=True), *ROUND))
    enter(gm, way=RollBox(gm.viewer).doubts[0].ways[0].value)
    assert typed(gm) == ROUND


def test_another_die_is_never_taken_silently(gm):
    enter(gm, "Random! Ana Reed rolls a 17 (out of 20).")
    assert "17 from 1 to 20, but the die here runs from 0 to 1000" in question(gm)
    assert typed(gm) == []
    answer(gm, "Count it as 17")
    assert typed(gm) == [("Ana Reed", 17)]


def test_a_player_chooses_for_themselves_and_is_told_of_a_roll_entered_for_them():
    gm, ana, _ = tables.hunt(typed_rolls=True)
    enter(gm, said(("Ana", 900), ("Bo", 800), ("Imp", 1)))
    assert "The GM entered your roll" in ana.user.notifications.get().text
    assert "has yet to choose" in post(gm, "rolls", rolls="612").text
    assert "Not awaited, so left out: Ana 612" in enter(gm, said(("Ana", 612))).text


def test_a_sealed_round_is_a_paste_and_the_monsters_enter():
    gm = lobby_of(**{"options-pace": "sealed"})
    assert gm.encounter.options["pace"] == "sealed"
    hunts.begin(gm)
    enter(gm, "900 800 700 100")
    enter(gm, said(*ROUND))
    assert awaited(gm) == [IMP]
    enter(gm)
    assert typed(gm) == ROUND


def test_a_rulebooks_d20_may_print_the_same_line_in_a_later_round():
    user, system = UserFactory(), find("clan_raid")
    gm = tables.Player(hunt_one(user, Monster.ready_made(system)["clan_raid:Dire Wolf"]), user)
    for name in "Ana", "Bo":
        lobby.add_hunter(gm.viewer, name, {}, is_bot=False)
    with tables.loaded_dice(20, 19, 1):
        lobby.start(gm.viewer)
    console.switch_typed_rolls(gm.viewer, on=True)
    first, second = (f"Ana rolls 5 (1-20)\nBo rolls {face} (1-20)" for face in (6, 7))
    enter(gm, first)
    enter(gm, "2 9")  # the wolf's swing, and the defence
    enter(gm, first)
    enter(gm, f"{first}\n{second}")
    assert [roll[1] for roll in typed(gm)] == [5, 6, 2, 9, 5, 7]
    enter(gm, "2 9")
    enter(gm, "Ana rolls 5 (1-20)\nBo rolls 8 (1-100)")
    assert typed(gm)[-1] == ("Ana", 5)
    assert "from 1 to 100, but the die here runs from 1 to 20" in question(gm)
    assert (
        len([entry for entry in joins.feed(gm.viewer, 0) if entry.record.kind == "answered"]) == 8
    )


@pytest.mark.parametrize(("game", "most"), [("ffxiv", 500), ("wow", 255)])
def test_a_round_and_the_party_are_copied_at_the_games_limit(gm, game, most):
    use(gm, "announce", text="Éclair " * 120)
    enter(gm, said(*ROUND))
    enter(gm, "999")
    click(gm, "undo")
    enter(gm, "200")
    shown = gm.client.get(gm.url("export-chat"), {"game": game}).text
    lines = [unescape(line) for line in re.findall(r'id="chat-round-\d+" value="(.*?)"', shown)]
    assert most - 10 < max(len(line.encode()) for line in lines) <= most
    told = " ".join(lines)
    assert (told.count("Éclair"), "with 612" in told, "with 999" in told) == (120, True, False)
    assert told.startswith("Round 1: ")
    assert "Ana Reed: 4/4 HP." in shown


def test_the_gms_copy_of_the_state_holds_no_hidden_number():
    gm, *_ = tables.hunt(options={"monster_hp": "words"})
    assert chat.state_lines(gm.viewer)[0].endswith("Imp: unhurt.")
