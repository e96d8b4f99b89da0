import pytest

from encounters.models import Character
from encounters.table import steps
from rulesets.engine.log import Interrupt
from tests import tables
from tests.factories import UserFactory

from .clicks import IMP, SEALED, arrive, awaited, card, click, hunt, page, post, use

pytestmark = pytest.mark.django_db


def snapshot(gm):
    viewer = gm.viewer
    seats = [(seat.name, seat.in_fight, seat.is_awaited, seat.outcome) for seat in viewer.seats]
    return viewer.encounter.fight, viewer.cards, viewer.asked, viewer.encounter.round, seats


def test_undo_walks_back_through_every_step():
    summons = [{"command": "add_monster", "seat": "Whelp", "sheet": IMP}]
    gm, ana, bo, cy = hunt(interrupts=[Interrupt(1, {"monster": "Imp", "below": 95}, summons)])
    di = arrive(gm)
    moves = [
        ((), lambda: use(gm, "add_debuff", seat="Bo", debuff="paralysis")),
        ((), lambda: ana.choose(action="combo", partner="Cy", target="Imp")),
        ((950, 950, 5), lambda: cy.choose(accept=True)),
        ((500,), lambda: bo.choose(action="heal", target="Ana", potent=True)),
        ((4,), lambda: click(gm, "admit", di.seat.pk, scale_monsters="on")),
        ((600, 100), lambda: gm.choose(action="attack", target="Ana", debuff="poison")),
        ((), lambda: use(gm, "set_hp", seat="Cy", hp=0)),
        ((), lambda: use(gm, "retreat")),
    ]
    history, tags = [], set()
    for faces, move in moves:
        history.append(snapshot(gm))
        with tables.loaded_dice(*faces):
            move()
        tags |= {tag for each in gm.encounter.cards for tag in each.tags}
    wanted = {"Paralysis (3 turns)", "Paralysis (2 turns)", "Owes a turn", "Potent heal spent"}
    assert tags >= wanted | {"Out of mana", "Poison"}
    assert card(gm, "Ana").numbers == (("Enmity", "6"),)
    assert gm.url("console:undo") in page(gm)

    for before in reversed(history):
        click(gm, "undo")
        assert snapshot(gm) == before
    assert post(gm, "undo").text == "There is nothing to undo."

    assert not gm.encounter.seats.filter(name="Whelp").exists()
    with tables.loaded_dice(950, 5):
        ana.choose(action="attack", target="Imp")
    assert card(gm, "Whelp")


def test_a_second_click_on_undo_undoes_nothing_more():
    gm, ana, bo, _ = hunt()
    ana.choose(action="dodge")
    bo.choose(action="dodge")
    prompt = gm.encounter.prompt
    assert "A slip of the thumb" in click(gm, "undo", reason="A slip of the thumb").text
    assert post(gm, "undo", prompt=prompt).status_code == 409
    assert awaited(gm) == ["Bo"]


def test_undo_goes_back_past_a_monster_that_runs_itself():
    gm, *party = hunt()
    click(gm, "hand-over", seat=gm.seat.pk, to="bot")
    for player in party[:2]:
        player.choose(action="pass")
    before = snapshot(gm)
    party[2].choose(action="pass")
    assert gm.encounter.round == 2
    click(gm, "undo")
    assert snapshot(gm) == before


@pytest.mark.parametrize("typed_rolls", [False, True])
def test_sealed_choices_outlive_the_undoing_of_a_ruling(typed_rolls):
    gm, ana, bo = tables.hunt(options=SEALED, typed_rolls=typed_rolls)
    if typed_rolls:
        with tables.loaded_dice(3, 2, 1):
            click(gm, "answer-for-the-rest")
    ana.choose(action="dodge")
    with tables.loaded_dice(0):
        click(gm, "add-monster", monster="ready:Cinder Imp", reason="A slip")
        if typed_rolls:
            click(gm, "answer-for-the-rest")
    while len(gm.encounter.cards) == 4:
        click(gm, "undo")
    assert awaited(bo) == ["Bo", "Imp"]


def test_a_referee_undoes_a_death_and_the_records_with_it(monkeypatch):
    def anas_luck(seat, sides):
        return sides if seat == "Ana" else 1

    monkeypatch.setattr(steps, "FairDice", lambda *secrets: anas_luck)
    sheet = {"hp": 1, "weapons": [{"name": "Axe", "kind": "direct", "power": 2}]}
    referee = UserFactory()
    ana, bo = tables.duel("clash", sheet, sheet, gm=referee)
    gm = tables.Player(ana.encounter, referee)
    tables.play_out(ana, bo)

    def records():
        characters = Character.objects.with_record()
        return sorted((c.wins, c.losses, c.deaths, c.is_dead) for c in characters)

    assert records() == [(0, 1, 1, True), (1, 0, 0, False)]
    assert "Give your reason" in post(gm, "undo").text
    click(gm, "undo", reason="The wrong weapon")
    assert records() == [(0, 0, 0, False)] * 2
    assert gm.encounter.is_running
