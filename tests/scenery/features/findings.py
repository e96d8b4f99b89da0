"""A solved duel, a survey, and reviews: one done, one waiting and one not yet asked for."""

from msgspec import structs

from encounters.actions import lab, reviews
from encounters.models.lab import Run
from rulesets import registry
from rulesets.lab.plans import Plan
from tests.encounters.lab.working import finish_runs


def build(world):
    gm = world.person("gm")
    plan = structs.replace(Plan.usual(registry.find("shotgun")), options={"rounds": 4})
    world.solved_run = lab.solve(gm, "", plan)
    finish_runs(owner__in=gm.keys)
    world.survey_run = lab.solve(gm, "", Plan.usual(registry.find("clash")), only_surveys=True)
    task = structs.replace(world.survey_run.task, most_fights=50)
    Run.objects.filter(pk=world.survey_run.pk).update(task=task)
    finish_runs(owner__in=gm.keys)

    reviews.ask_for(world.viewer("gm", "finished public"), gm, "")
    finish_runs(key__startswith="review:")
    bo = world.viewer("other_player", "finished private")
    reviews.ask_for(bo, bo.person, "")


def arguments(world):
    return {}


def pages(world):
    position = world.url("lab-position", key=world.solved_run.key)
    return {
        "stranger": {
            "lab solution": world.solved_run.get_absolute_url(),
            "lab survey": world.survey_run.get_absolute_url(),
            "lab position": f"{position}?line=0.0.0-0.0.0",
        },
        "other_player": {
            "review": world.url("review", "finished public"),
            "review waiting": world.url("review", "finished private"),
            "review offered": world.url("review", "finished group"),
        },
    }
