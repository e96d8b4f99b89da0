import pytest
from django.test import Client
from django.urls import reverse

from encounters.actions import trials
from encounters.display.lessons import Primer
from encounters.models import Encounter, Holder
from rulesets import registry
from tests import tables
from tests.benchmarks.lessons import can_be_tried, line_up
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db

TRIED = [system.key for system in registry.offered() if can_be_tried(system)]


def begin(client, **data):
    client.post(reverse("trial"), data)
    return Encounter.objects.latest("pk")


def page(client, encounter):
    return client.get(encounter.get_absolute_url()).text


def act(client, route, encounter, **data):
    url = reverse(route, args=[encounter.code, encounter.seats.first().pk])
    return client.post(url, data, follow=True)


def bots_at(encounter):
    return [seat.bot for seat in encounter.seats.all()]


@pytest.mark.parametrize("key", TRIED)
def test_every_trial_is_the_lesson_that_was_measured(client, key):
    # In Devil's Dance, a bot that goes first can win before its rival has a move.
    encounter = next(e for e in (begin(client, ruleset=key) for _ in range(20)) if e.is_running)
    assert [seat.name for seat in encounter.seats.all()] == [*line_up(encounter.system)]
    assert set(bots_at(encounter)) == {"", "easy"}
    assert 'id="primer"' in page(client, encounter)


@pytest.mark.parametrize("key", ["stamina", "cinematic", "clash"])
def test_every_starters_tag_can_be_tapped(client, key):
    for name in registry.find(key).starters:
        encounter = begin(client, ruleset=key, rival=f"starter:{name}")
        tags = [tag for card in encounter.cards for tag in card.tags]
        assert page(client, encounter).count('class="meaning"') == len(tags) > 0


def test_a_tag_takes_the_longest_term_that_it_starts_with():
    primer = Primer("", {"Burn": "a", "Burn out": "b"})
    assert primer.meanings(["Burn (2 turns)", "Burn out", "Burning"]) == ("a", "b", "")


def test_a_reason_follows_a_reveal_and_never_tells_of_the_next_seal(client):
    encounter = begin(client, ruleset="fencing")
    assert "Why:" not in page(client, encounter)
    text = act(client, "choose", encounter, prompt=encounter.prompt, **{"pick.move": '"duck"'}).text
    theirs = encounter.entries.get(kind="answered").record.answers[1].label.split(" · ")[0]
    assert f"Duck against {theirs}: the “Touches” table gives" in text
    assert text.count("table gives") == 2


def test_other_tables_have_no_lesson(client):
    ana, _ = tables.duel(ana={"talent": 1, "specials": ["parry"]})
    client.force_login(ana.user)
    text = page(client, ana.encounter)
    assert "Parry" in text
    assert 'class="meaning"' not in text
    assert 'id="primer"' not in text
    act(client, "yield", ana.encounter)
    assert "Only sparring" in act(client, "spar-again", ana.encounter, level="hard").text


def test_each_level_offers_the_next_with_the_same_fighters(client):
    encounter = first = begin(client, rival="starter:Brannoch the Ox")
    for level in "medium", "hard":
        assert f"Try the {level} bot" in act(client, "yield", encounter).text
        act(client, "spar-again", encounter, level=level)
        encounter = Encounter.objects.latest("pk")
        assert (encounter.title, bots_at(encounter)) == (first.title, ["", level])
        assert (encounter.is_trial, encounter.is_lesson) == (True, False)
    assert "Try the" not in act(client, "yield", encounter).text


def test_a_rematch_is_a_lesson_too(client):
    first = begin(client)
    act(client, "yield", first)
    act(client, "rematch", first)
    assert Encounter.objects.exclude(pk=first.pk).get().is_lesson


def test_a_partys_next_level_is_its_foes(client):
    client.force_login(user := UserFactory())
    first = begin(client, ruleset="siege")
    tables.play_out(tables.Player(first, user))
    assert "Rematch" in page(client, first)
    act(client, "spar-again", first, level="medium")
    again = Encounter.objects.latest("pk")
    assert (bots_at(again), again.gm) == (["", "easy", "easy", "medium"], user)


def test_what_cannot_go_again_says_why(client, monkeypatch):
    encounter = begin(client)
    assert "has finished" in act(client, "spar-again", encounter, level="hard").text
    act(client, "yield", encounter)
    assert "easy, medium and hard" in act(client, "spar-again", encounter, level="oracle").text
    assert act(Client(), "spar-again", encounter, level="hard").status_code == 404
    encounter.seats.exclude(bot="").update(bot="", holder=Holder.ACCOUNT, user=UserFactory())
    assert "Somebody else" in act(client, "spar-again", encounter, level="hard").text
    monkeypatch.setattr(trials, "TRIALS_AN_HOUR", 1)
    assert "duels with a bot" in act(client, "spar-again", encounter, level="hard").text
    assert Encounter.objects.count() == 1


def test_after_a_loss_the_rematch_leads(client):
    encounter = begin(client)
    text = act(client, "yield", encounter).text
    assert '<button id="rematch" class="primary">' in text
    assert '<button id="next-level">' in text
