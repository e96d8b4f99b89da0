import pytest

from tests import tables

from .clicks import (
    HTMX,
    PARTY,
    SEALED,
    awaited,
    card,
    click,
    hunt,
    last_step,
    page,
    picks,
    post,
    use,
)

pytestmark = pytest.mark.django_db


def hands(gm):
    return {answer.seat: answer.by for answer in last_step(gm).record.answers}


def test_a_second_click_on_skip_skips_nothing_more():
    gm, ana, *_ = hunt({"Ana": PARTY["Ana"]})
    prompt = gm.encounter.prompt
    click(gm, "skip", ana.seat.pk)
    assert last_step(gm).record.reason == "Away from the table"
    gm.choose(action="pass")
    assert post(gm, "skip", ana.seat.pk, prompt=prompt).status_code == 409
    assert awaited(gm) == ["Ana"]


def test_skipping_an_invitation_declines_it_and_costs_no_turn():
    gm, ana, bo, _ = hunt()
    ana.choose(action="combo", partner="Bo", target="Imp")
    assert "declines" in click(gm, "skip", bo.seat.pk).text
    assert hands(gm) == {"Bo": "default"}
    ana.choose(action="pass")
    assert awaited(gm) == ["Bo"]


def test_the_gm_acts_for_a_player_and_the_log_says_so():
    gm, ana, bo, _ = hunt()
    action, question = (gm.url(f"console:{name}", ana.seat.pk) for name in ("act-for", "question"))
    assert action not in page(gm)
    assert action in gm.client.get(question, headers=HTMX).text
    assert "Act for <bdi>Ana" in gm.client.get(question).text
    assert gm.client.get(gm.url("console:question", bo.seat.pk)).status_code == 409
    assert post(gm, "act-for", bo.seat.pk, **picks(action="dodge")).status_code == 422

    click(gm, "act-for", ana.seat.pk, **picks(action="dodge"))
    assert "Dodging" in card(gm, "Ana").tags
    assert f"by {gm.user}, as GM" in page(bo)


def test_a_players_sealed_choice_is_neither_shown_nor_replaced():
    gm, ana, *_ = hunt(options=SEALED)
    ana.choose(action="dodge")
    for response in (
        gm.client.get(gm.url("console:question", ana.seat.pk), headers=HTMX),
        post(gm, "act-for", ana.seat.pk, **picks(action="pass")),
        post(gm, "act-for", ana.seat.pk, **picks(action="dodge")),
        post(gm, "skip", ana.seat.pk),
    ):
        assert (response.status_code, response.text) == (
            409,
            "Ana has sealed a choice, and it stands.",
        )
    assert ana.viewer.own_answer(ana.seat).choice["action"] == "dodge"


def test_the_gm_or_the_player_may_change_what_the_gm_sealed():
    gm, ana, *_ = hunt(options=SEALED)
    for action in "pass", "dodge":
        click(gm, "act-for", ana.seat.pk, **picks(action=action))
    assert gm.viewer.own_answer(ana.seat).choice["action"] == "dodge"
    ana.choose(action="pass")
    assert gm.viewer.own_answer(ana.seat) is None


def test_reveal_now_has_the_absent_pass_once():
    gm, ana, bo, _ = hunt(options=SEALED)
    prompt = gm.encounter.prompt
    ana.choose(action="dodge")
    console = page(gm)
    assert "Reveal now" in console
    assert "Skip Bo" in console
    assert "Skip Ana" not in console
    assert post(gm, "answer-for-the-rest").text == "Choose for Imp first."

    gm.choose(action="pass")
    assert "<bdi>Bo</bdi> passes." in click(gm, "answer-for-the-rest").text
    assert hands(gm) == {"Ana": "player", "Bo": "default", "Cy": "default", "Imp": "gm"}
    gm.choose(action="pass")
    assert post(gm, "answer-for-the-rest", prompt=prompt).status_code == 409
    assert bo.encounter.round == 2


def test_the_gm_rolls_for_stragglers():
    gm, ana, bo = tables.hunt(typed_rolls=True)
    ana.choose(face=0)
    assert "Roll for the rest" in page(gm)
    with tables.loaded_dice(700, 300):
        click(gm, "answer-for-the-rest")
    rolls = [(r.seat, r.faces, r.typed) for r in last_step(gm).record.lines[:3]]
    assert rolls == [("Ana", [0], True), ("Bo", [700], False), ("Imp", [300], False)]
    assert awaited(bo) == ["Bo"]


def test_whoever_is_benched_can_be_brought_back():
    gm, *_ = hunt()
    assert "Bring back Ana" in use(gm, "bench", seat="Ana", benched="on").text
    assert awaited(gm) == ["Bo"]
    assert "Bring back" not in use(gm, "bench", seat="Ana").text
