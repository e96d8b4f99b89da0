"""A stored rulebook in the Lab, whose worker has no database."""

from django.urls import reverse

from encounters.actions import library, rulebooks
from encounters.models import Run
from rulesets.lab.plans import Plan
from tests.encounters.lab.working import finish_runs
from tests.hunts import signed_in
from tests.library import edited


def test_a_link_keeps_its_version_and_a_run_outlasts_the_rulebook(ana, bo, book):
    client = signed_in(ana)
    link = client.get(reverse("lab"), {"ruleset": book.key}).context["link"]
    first = book.current
    rulebooks.publish(ana, book, edited("rank", "skill"))
    assert client.get(link).context["system"].digest == first.digest
    assert signed_in(bo).get(link).status_code == 404

    client.post(link, {"as_it_is": ""})
    library.delete(ana, book)
    finish_runs()
    run = Run.objects.get()
    assert (run.stage, run.findings.fights) == ("finished", run.task.fights)
    assert "Fight Night" in client.get(run.get_absolute_url()).text
    assert "doesn&#x27;t have its system" in client.get(link).text


def test_a_link_carries_no_rulebook_of_its_own(book):
    whole = Plan.usual(book.current.system).whole()
    assert whole.rulebook == book.current.text
    assert Plan.unpack(whole.pack()).rulebook == ""
