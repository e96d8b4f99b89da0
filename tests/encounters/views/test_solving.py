import pytest
from django.urls import reverse
from msgspec import structs

from encounters.models.lab import Run, Stage
from rulesets.lab.solver.solution import Progress
from rulesets.lab.tasks import Solving
from tests.encounters.lab.working import finish_runs
from tests.factories import UserFactory
from tests.library import kept
from tests.rulesets.lab.fists import FISTS

from .test_lab import HTMX, post

pytestmark = pytest.mark.django_db


def page(client, **headers):
    return client.get(Run.objects.get().get_absolute_url(), headers=headers).text


def test_a_visitor_solves_a_duel(client):
    changes = {"seat0-name": "<b>Ana</b>", "sheet0-ammo": 1, "sheet1-ammo": 0}
    assert "About to start" in post(client, "shotgun", solve="", **changes).text
    finish_runs()
    text = page(client)
    for words in "is favoured over", "82.7%", "This is exact", "opens with", "plays at random":
        assert words in text
    assert "<b>Ana" not in text
    assert "This run" not in text
    assert "may be enough" not in text
    assert "perfect play" in client.get(reverse("lab")).text


def test_a_duel_beyond_the_budget_is_marked_as_an_estimate(client):
    post(client, "shotgun", solve="")
    Run.objects.update(task=Solving(Run.objects.get().task.plan, 100, 100))
    finish_runs()
    text = page(client)
    assert "This is an estimate, since the fight has too many states" in text
    assert "Habits for" in text
    assert "s has 2,000,000 turns and 120 seconds" in text
    assert "Step through" not in text


def test_progress_is_shown_and_a_cancelled_solve_says_so(client):
    post(client, "shotgun", solve="")
    assert "You have a run going already" in post(client, "shotgun", solve="").text
    run = Run.objects.get()
    run.stage, run.findings.progress = Stage.RUNNING, Progress("solving", 1200, 5000)
    run.save()
    assert "1,200 of 5,000 positions solved" in page(client, **HTMX)
    client.post(reverse("lab-cancel", args=[run.key]))
    assert "was cancelled before the duel was solved" in " ".join(page(client).split())


def test_only_two_seats_can_be_solved(client):
    assert 'name="solve"' not in client.get(reverse("lab"), {"ruleset": "hunt"}).text
    assert "Only a fight of two can be solved" in post(client, "hunt", solve="").text
    assert not Run.objects.exists()


def test_a_designer_steps_through_a_solved_duel(client):
    changes = {"options-rounds": 1, "sheet0-ammo": 3, "sheet1-ammo": 0}
    post(client, "shotgun", solve="", **changes)
    url = reverse("lab-position", args=[Run.objects.get().key])
    assert "No solution of this duel is kept" in client.get(url).text
    finish_runs()
    assert url in page(client)
    worths = {move.label: move.worth for move in client.get(url).context["sides"][0].moves}
    assert (worths["Blast"], worths["Block"]) == (1, 0.5)
    blast = list(worths).index("Blast")
    assert "Dusty wins" in client.get(url, {"first": blast, "play": ""}, follow=True).text
    assert "no such line of play" in client.get(url, {"line": "0.0.0-9.9.9"}).text


def test_a_stored_rulebook_is_stepped_through_too(client):
    client.force_login(author := UserFactory())
    post(client, kept(author, FISTS).key, solve="")
    finish_runs()
    run = Run.objects.get(owner=f"user:{author.pk}")
    assert "12.5%" in client.get(reverse("lab-position", args=[run.key])).text


def test_bots_compare_builds_after_a_solve_that_was_stopped(client):
    post(client, "clash", solve="")
    link = client.post(reverse("lab-cancel", args=[Run.objects.get().key]), follow=True)
    Run.objects.all().delete()
    assert "Compare builds and habits" in link.text
    client.post(link.context["setup_link"], {"as_it_is": "survey"})
    run = Run.objects.get()
    run.task = structs.replace(run.task, most_fights=100)
    next(run.task.work(run.findings))
    run.stage = Stage.RUNNING
    run.save()
    assert "Comparing builds and habits: 2 of" in page(client, **HTMX)
    finish_runs()
    assert "all against all" in page(client)
    assert "Who is favoured" not in page(client)
