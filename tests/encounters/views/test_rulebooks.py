"""The shipped rulebooks, on the pages that every system has."""

import json

import pytest
from django.urls import reverse

from encounters.display.charts import hp_chart
from encounters.models import Character, Encounter
from rulesets import registry, rulebooks
from tests import tables
from tests.access.rules import WAYS_TO_READ
from tests.encounters.lab.working import finish_runs
from tests.encounters.rosters.test_round_trip import assert_round_trip
from tests.encounters.views.test_lab import run
from tests.factories import UserFactory
from tests.melees import TWO_A_SIDE, brawl, hit

pytestmark = pytest.mark.django_db

WITHOUT_A_GM = [key for key in rulebooks.SHIPPED if registry.find(key).starts_by_challenge]


def test_their_starters_are_characters_and_go_on_rosters(client):
    client.force_login(user := UserFactory())
    for key in rulebooks.SHIPPED:
        name, sheet = next(iter(registry.find(key).starters.items()))
        client.post(reverse("starter", args=[key]), {"name": name})
        character = Character.objects.get(ruleset=key)
        assert character.read_sheet() == sheet
        for page in "character", "character-edit":
            assert client.get(reverse(page, args=[character.pk])).status_code == 200
        assert_round_trip(user, key)


@pytest.mark.parametrize("key", WITHOUT_A_GM)
def test_a_trial_can_be_played_and_read_in_every_way(client, key):
    client.force_login(user := UserFactory())
    assert client.get(reverse("challenge-new", args=[key])).status_code == 200
    client.post(reverse("trial"), {"ruleset": key})
    player = tables.Player(Encounter.objects.get(), user)
    tables.play_out(player, most_moves=2)
    arguments = {"log-step": [player.encounter.length], "export-round": [1]}
    for way in "table", "export-scenario", *WAYS_TO_READ:
        reply = client.get(player.url(way, *arguments.get(way, ())), follow=True)
        assert (way, reply.status_code) == (way, 200)
        assert reply.getvalue() or way == "table-follow"  # which only admits a stream


@pytest.mark.parametrize("key", rulebooks.SHIPPED)
def test_the_lab_runs_its_usual_set_up(client, key):
    started = run(client, key)
    finish_runs()
    assert "Of 20 fights" in client.get(started.request["PATH_INFO"]).text


def test_a_score_is_charted_and_leads_its_card():
    ana, bo = tables.duel("fencing")
    for own, other in ("parry", "thrust"), ("thrust", "high_cut"):
        ana.choose(move=own)
        bo.choose(move=other)
    chart = hp_chart(ana.viewer)
    assert (chart.track, [s.last for s in chart.plots[0].series]) == ("Score", [1.5, 0])
    assert "<b>1½</b>" in ana.client.get(ana.url("table")).text


def test_a_challenge_offers_typed_rolls_only_where_dice_can_be_typed(client):
    client.force_login(UserFactory())
    for key, has_dice in {"gamebook": True, "fencing": False, "stamina": False}.items():
        assert ("typed_rolls" in client.get(reverse("challenge-new", args=[key])).text) == has_dice


def download(player, way):
    return player.client.get(player.url(way)).getvalue()


def test_exports_name_the_teams():
    ana, bo, cy, di = brawl(*TWO_A_SIDE, sheet={"hp": 1})
    hit(ana, cy)
    hit(bo, di)
    assert b", for the Ravens" in download(ana, "export-markdown")
    assert json.loads(download(ana, "export-scenario"))["expect"]["winners"] == ["Ana", "Bo"]


def test_a_scenario_holds_a_typed_pool():
    ana, bo = tables.duel("gamebook", typed_rolls=True)
    for player in ana, bo:
        player.choose()
    for player in ana, bo:
        player.post_choice(**{"face": 6, "face-2": 5})
    seats = json.loads(download(ana, "export-scenario"))["seats"]
    assert [seat["rolls"] for seat in seats] == [[6, 5], [6, 5]]


def test_a_scenario_counts_a_dies_faces_from_one():
    with tables.loaded_dice(2, 1):  # for the order
        ana, bo = tables.duel("devils_dance")
    with tables.loaded_dice(1, 1):  # Both roll 0.
        tables.play_out(ana, bo, most_moves=1)
    seats = json.loads(download(ana, "export-scenario"))["seats"]
    assert [seat["rolls"][-1] for seat in seats] == [1, 1]
