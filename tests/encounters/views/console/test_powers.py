import re

import pytest

from encounters.actions import gm as actions
from encounters.models.hunts import Monster
from rulesets.engine.log import Interrupt
from tests import tables
from tests.factories import UserFactory

from .clicks import (
    HTMX,
    IMP,
    SEALED,
    arrive,
    awaited,
    card,
    click,
    hunt,
    last_step,
    on_card,
    page,
    post,
    use,
)

pytestmark = pytest.mark.django_db

USES = {
    "announce": ({"text": "The <b>roof</b> falls"}, "The &lt;b&gt;roof&lt;/b&gt; falls"),
    "attack_now": ({"seat": "Imp", "target": "", "debuff": ""}, "attacks out of turn"),
    "set_bonus": ({"seat": "Imp", "rolls": 100, "damage": -1}, "+100 to rolls and -1 to damage"),
    "set_range": ({"seats": ["Bo", "Cy"]}, "is out of range"),
    "set_enmity": ({"seat": "Bo", "enmity": 9}, "enmity from 3 to 9"),
    "add_debuff": ({"seat": "Bo", "debuff": "blind"}, "The GM puts blind on"),
    "lift_debuff": ({"seat": "Bo", "debuff": "blind"}, "The GM lifts"),
    "set_hp": ({"seat": "Cy", "hp": 0}, "is down"),
    "raise": ({"seat": "Cy", "hp": 2}, "is raised with 2 HP"),
    "skip": ({"seat": "Cy"}, "calls a skip"),
    "bench": ({"seat": "Cy", "benched": "on"}, "is benched"),
    "remove_monster": ({"seat": "Imp"}, "The hunters win"),
    "retreat": ({}, "The party retreats"),
}


def test_every_power_has_a_form_and_is_logged_with_its_reason():
    gm, ana, *_ = hunt(imp=IMP | {"windows": {"damage": [0, 0, 0]}})
    assert USES.keys() == actions.powers(gm.encounter.system).keys()
    for power, (data, sentence) in USES.items():
        console = on_card(gm, data["seat"]) if "seat" in data else page(gm)
        assert gm.url("console:use-power", power) in console
        assert sentence in use(gm, power, reason=f"Because of {power}", **data).text
        entry = last_step(gm)
        assert (entry.record.command["command"], entry.actor) == (power, gm.user)
        assert entry.record.reason == ("" if power == "announce" else f"Because of {power}")
        if gm.encounter.is_finished:
            assert f"Because of {power}" in page(ana)
            click(gm, "undo")


@pytest.mark.parametrize(
    ("data", "why"),
    [
        ({"reason": "x" * 301}, "at most 300 characters"),
        ({"reason": "a\0b"}, "Reason (optional):"),
        ({"hp": "-1"}, "HP: It must be from 0"),
        ({"seat": "Nobody"}, "Who: Select a valid choice"),
        ({"seen": "soon"}, "Reload the page"),
    ],
)
def test_bad_input_is_explained_and_changes_nothing(data, why):
    gm, ana, *_ = hunt()
    response = post(gm, "use-power", "set_hp", **{"seat": "Ana", "hp": 1, "reason": "A", **data})
    assert response.status_code == 422
    assert why in response.text
    assert ana.hp == 4


def test_a_plain_form_that_is_refused_comes_back_as_it_was_typed():
    gm, *_ = hunt()
    data = {"seat": "Ana", "hp": 1, "reason": "A long tale", "seen": gm.encounter.length}
    response = gm.client.post(gm.url("console:use-power", "raise"), data)
    assert response.status_code == 422
    assert "Ana isn&#x27;t down." in response.text
    assert 'value="A long tale"' in response.text
    response = gm.client.post(gm.url("console:use-power", "set_hp"), data)
    assert response.url == gm.url("table")


def test_what_players_send_is_no_power():
    gm, *_ = hunt()
    assert post(gm, "use-power", "yield", seat="Ana", reason="Go").status_code == 404


def test_a_power_outlasts_a_players_move_but_never_fires_twice():
    gm, ana, bo, _ = hunt()
    seen = gm.encounter.length
    ana.choose(action="pass")
    use(gm, "set_hp", seat="Bo", hp=1, seen=seen)
    assert (
        post(gm, "use-power", "set_hp", seat="Bo", hp=2, reason="A", seen=seen).status_code == 409
    )
    assert bo.hp == 1

    live = HTMX | {"Tabletop-Seen": f"{gm.encounter.revision} {gm.encounter.length}"}
    data = {"seat": "Bo", "hp": 2, "reason": "A", "seen": seen}
    gm.client.post(gm.url("console:use-power", "set_hp"), data, headers=live)
    assert bo.hp == 2


def menu(html, power):
    [(name, options)] = re.findall(
        rf'<select[^>]* id="({power}-seat-\w+)"(.*?)</select>', html, re.S
    )
    return name, re.findall(r'<option value="([^"]+)"', options)


def test_menus_hold_the_seats_that_fit_and_are_drawn_again_when_those_change():
    gm, *_ = hunt()
    before, at = page(gm), gm.encounter
    assert "set_enmity" in on_card(gm, "Ana")
    assert "set_enmity" not in on_card(gm, "Imp") + before
    assert menu(before, "attack_now")[1] == ["Imp"]

    click(gm, "add-monster", monster="ready:Mire Adder", reason="It was waiting")
    seen = {"Tabletop-Seen": f"{at.revision} {at.length}"}
    after = gm.client.get(gm.url("table-live"), headers=HTMX | seen).text
    assert menu(after, "attack_now")[1] == ["Imp", "Mire Adder"]
    assert menu(after, "attack_now")[0] != menu(before, "attack_now")[0]


def test_a_new_monster_gets_a_free_name_and_leaves_the_turn_alone():
    brings = [{"command": "add_monster", "seat": "Imp 2", "sheet": IMP}]
    gm, ana, *_ = hunt(interrupts=[Interrupt(1, {"round": 9}, brings)])
    own = Monster.objects.create(owner=gm.user, name="Imp", sheet=IMP, notes="Fears salt")
    prompt = gm.encounter.prompt
    with tables.loaded_dice(1000):
        assert "Fears salt" in click(gm, "add-monster", monster=own.pk, reason="A friend").text
    assert card(gm, "Imp 3").bars[0].value == 43
    assert "Fears salt" not in page(ana)
    assert awaited(gm) == ["Ana"]
    assert ana.post_choice(prompt, action="pass").status_code == 200
    assert awaited(gm) == ["Bo"]


def test_another_gms_monster_is_not_on_offer():
    gm, *_ = hunt()
    other = Monster.objects.create(owner=UserFactory(), name="Secret Wyrm", sheet=IMP)
    assert "Secret Wyrm" not in page(gm)
    assert post(gm, "add-monster", monster=other.pk, reason="Theft").status_code == 422


@pytest.mark.parametrize(("data", "hp"), [({}, 43), ({"scale_monsters": "on"}, 45)])
def test_a_latecomer_is_admitted_once_and_leaves_the_turn_alone(data, hp):
    gm, *_ = hunt()
    di = arrive(gm)
    assert gm.url("console:admit", di.seat.pk) in page(gm)
    with tables.loaded_dice(1000):
        click(gm, "admit", di.seat.pk, **data)
    assert (awaited(gm), gm.hp, di.hp) == (["Ana"], hp, 3)
    assert post(gm, "admit", di.seat.pk, **data).status_code == 409
    assert post(gm, "turn-away", di.seat.pk).status_code == 409


def test_a_latecomer_is_turned_away():
    gm, *_ = hunt()
    di = arrive(gm)
    assert "The GM turns Di away." in click(gm, "turn-away", di.seat.pk).text
    assert di.client.get(di.url("table")).status_code == 404


def test_sealed_choices_outlive_a_ruling_unless_it_forbids_them():
    gm, ana, bo, cy = hunt(options=SEALED)
    click(gm, "add-monster", monster="ready:Cinder Imp", reason="A friend")
    ana.choose(action="attack", target="Imp")
    bo.choose(action="attack", target="Cinder Imp")
    use(gm, "remove_monster", seat="Cinder Imp")
    assert awaited(gm) == ["Bo", "Cy", "Imp"]
    assert ana.viewer.own_answer(ana.seat).choice["target"] == "Imp"
    assert [p for p in (gm, ana, bo, cy) if "no longer possible" in page(p)] == [bo]
    assert "no longer possible" not in gm.client.get(gm.url("console:question", bo.seat.pk)).text


def test_a_referee_sets_hp_with_a_reason():
    referee = UserFactory()
    ana, bo = tables.duel(gm=referee)
    gm = tables.Player(ana.encounter, referee)
    assert re.findall(r'id="power-(\w+)"', page(gm)) == ["set_hp"]
    use(gm, "set_hp", seat="Bo", hp=7, reason="An old wound")
    assert bo.hp == 7
    assert "An old wound" in page(ana)
