import pytest
from django.urls import reverse

from builder.actions import drafts
from builder.playtests import queue
from encounters.actions import rulebooks as keeping
from encounters.lab import jobs
from encounters.models import Encounter
from encounters.models.lab import Run, Stage
from rulesets import rulebooks
from rulesets.lab import tasks
from tests.factories import UserFactory
from tests.library import FIGHT_NIGHT, kept
from tests.rulesets.lab.fists import FISTS

from .playtesting import FLAWED, finish_playtest

pytestmark = pytest.mark.django_db


@pytest.fixture
def author(client):
    user = UserFactory()
    client.force_login(user)
    return user


def page(client, rulebook, route="builder-playtest"):
    return client.get(reverse(route, args=[rulebook.key]))


def revise(author, rulebook, blurb):
    keeping.publish(author, rulebook, FIGHT_NIGHT.replace("The higher d20 lands a hit.", blurb))


def test_publishing_queues_a_playtest_which_the_labs_worker_plays(client, author):
    rulebook = kept(author)
    assert "about to play 400 fights" in page(client, rulebook).text
    jobs.work_through_runs()
    for route in "builder-playtest", "builder", "rulebook":
        text = page(client, rulebook, route).text
        assert "rounds on average" in text
        assert "Every move and outcome came up" in text
        assert "With perfect play, Red and Blue are evenly matched" in text
        assert "every 2s" not in text


def test_a_solved_playtest_can_be_stepped_through(client, author):
    rulebook = kept(author, FISTS)
    finish_playtest(rulebook)
    url = reverse("builder-playtest-position", args=[rulebook.key, 1])
    text = page(client, rulebook).text
    assert "never needs Nap" in text
    assert url in text
    assert "12.5%" in client.get(url).text


def test_a_duel_too_big_for_a_playtest_compares_builds_and_habits(client, author, monkeypatch):
    monkeypatch.setattr(tasks, "PLAYTEST_SOLVER_RUNS", 1)
    monkeypatch.setattr(tasks, "PLAYTEST_SURVEY_FIGHTS", 200)
    rulebook = kept(author, FISTS)
    finish_playtest(rulebook)
    text = page(client, rulebook).text
    assert "Ox does best" in text
    assert "Always Nap" in text


def test_a_fault_links_to_its_fight_and_its_step(client, author):
    rulebook = kept(author, FLAWED)
    finish_playtest(rulebook)
    shown = page(client, rulebook)
    assert "Nobody played Doom." in shown.text
    [fault] = shown.context["report"].faults
    assert fault.text == "Move Jab, step 2: this divides by zero."
    assert '<b class="die d6">1</b>' in client.get(fault.fight_url).text
    assert 'value="12 / (swing - 1)"' in client.get(fault.step_url).text
    Run.objects.all().delete()
    assert "Playtest it" in client.get(fault.fight_url, follow=True).text


def test_a_newer_version_takes_the_place_of_one_that_is_waiting(author):
    rulebook = kept(author)
    revise(author, rulebook, "Second.")
    assert "Second." in Run.objects.get().task.rulebook


@pytest.mark.parametrize("limit", ["PLAYTESTS_AN_HOUR", "MOST_WAITING", "LONGEST_QUEUE"])
def test_a_limit_stops_the_playtest_and_not_the_version(client, author, monkeypatch, limit):
    with monkeypatch.context() as patch:
        patch.setattr(queue, limit, 1)
        kept(author)
        rulebook = kept(author)
        assert (rulebook.latest, Run.objects.count()) == (1, 1)
        assert "Playtest it" in page(client, rulebook).text
        url = reverse("builder-playtest", args=[rulebook.key])
        assert client.post(url).status_code == 429
    for _ in range(2):
        client.post(url)
    assert Run.objects.count() == 2


def test_one_that_failed_can_be_asked_for_again(client, author):
    rulebook = kept(author)
    Run.objects.update(stage=Stage.FAILED)
    client.post(reverse("builder-playtest", args=[rulebook.key]))
    assert Run.objects.get().stage == Stage.QUEUED


def test_a_playtest_is_not_on_the_labs_open_pages_and_goes_with_its_author(client, author):
    kept(author)
    assert client.get(f"/lab/runs/{Run.objects.get().key}/").status_code == 404
    author.delete()
    assert not Run.objects.exists()


def spar(client, rulebook):
    return client.post(reverse("builder-spar", args=[rulebook.key]), follow=True)


def test_sparring_plays_the_draft_and_keeps_its_own_copy(client, author):
    rulebook = kept(author)
    data = drafts.draft_of(rulebook).data
    drafts.start(author, rulebook, data | {"blurb": "Only a draft."})
    spar(client, rulebook)
    revise(author, rulebook, "Something else.")
    table = Encounter.objects.get()
    assert table.is_running
    assert table.system.blurb == "Only a draft."
    assert "Back to the builder" in client.get(table.get_absolute_url()).text


@pytest.mark.parametrize(("key", "seats"), [("brawl", 4), ("siege", 4), ("clan_raid", 5)])
def test_bots_play_the_rest_of_a_crowd_and_the_foe(client, author, key, seats):
    assert spar(client, kept(author, rulebooks.shipped(key).rulebook)).status_code == 200
    own, *others = Encounter.objects.get().seats.all()
    assert own.user == author
    assert [bool(seat.bot) for seat in others] == [True] * (seats - 1)


def test_a_broken_draft_leads_to_what_needs_mending(client, author):
    rulebook = kept(author)
    drafts.start(author, rulebook, drafts.draft_of(rulebook).data | {"ending": {"win": "hots"}})
    assert "Mend this before you play. Ending, win" in spar(client, rulebook).text
    assert not Encounter.objects.exists()
