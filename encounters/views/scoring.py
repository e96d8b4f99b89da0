"""What is posted from a GM's roll box."""

from django.http import HttpRequest

from encounters.actions import scoring
from encounters.forms.choices import read_choice, read_nonce, read_prompt
from encounters.forms.errors import cleaned
from encounters.forms.scoring import RollBoxForm
from encounters.table.viewers import Viewer

from .console import gm_action


@gm_action
def enter(request: HttpRequest, viewer: Viewer) -> None:
    form, prompt = RollBoxForm(request.POST), read_prompt(request.POST)
    data = cleaned(form)
    as_drawn = {
        "up": data["up"],
        "choice": read_choice(request.POST),
        "asks_first": data["asks_first"],
        "nonce": read_nonce(request.POST),
    }
    if data["clear"]:
        scoring.clear(viewer, prompt, names=data["clear"] == "names")
    elif data["way"]:
        scoring.settle(viewer, prompt, data["way"], **as_drawn)
    else:
        scoring.enter(viewer, prompt, form.read, warning=form.warning, **as_drawn)


@gm_action
def seal_the_usual(request: HttpRequest, viewer: Viewer) -> None:
    scoring.seal_the_usual(viewer, read_prompt(request.POST), read_nonce(request.POST))
