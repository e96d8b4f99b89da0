"""A benched hunter is out of the scene and the result, but still at the table."""

import pytest

from tests import tables

from .clicks import HTMX, awaited, click, hunt, on_card, use

pytestmark = pytest.mark.django_db


def bench(gm):
    use(gm, "bench", seat="Ana", benched="on")


def says(player, speaker):
    data = {"speaker": speaker, "text": "Boo."}
    return player.client.post(player.url("post-write"), data, headers=HTMX)


@pytest.mark.parametrize(
    "back", [lambda gm: use(gm, "bench", seat="Ana"), lambda gm: click(gm, "undo")]
)
def test_the_benched_post_only_out_of_character_until_they_are_back(back):
    gm, ana, *_ = hunt()
    assert "only out of character" in on_card(gm, "Ana")
    bench(gm)
    assert "Ana is benched" in says(ana, ana.seat.pk).text
    assert not gm.encounter.posts.exists()
    assert says(ana, "ooc").status_code == 200
    back(gm)
    assert says(ana, ana.seat.pk).status_code == 200


@pytest.mark.parametrize(
    ("fallen", "outcome"), [(["Imp"], "won"), (["Bo", "Cy"], "lost"), ([], "drew")]
)
def test_the_benched_have_no_result(fallen, outcome):
    gm, ana, bo, _ = hunt()
    bench(gm)
    for name in fallen:
        use(gm, "set_hp", seat=name, hp=0)
    if not fallen:
        use(gm, "retreat")
    assert (ana.seat.outcome, bo.seat.outcome) == ("", outcome)
    assert says(ana, ana.seat.pk).status_code == 200


@pytest.mark.parametrize("power", ["bench", "remove"])
def test_play_waits_for_no_scene_from_somebody_who_is_out(power):
    gm, ana, *_ = hunt(waits_for_scenes=True)
    while not gm.encounter.owed_scenes:
        tables.play_out(ana, most_moves=1)
    assert awaited(gm) == ["Ana"]
    if power == "bench":
        bench(gm)
    else:
        click(gm, "remove-hunter", seat=ana.seat.pk, reason="Rude")
    assert awaited(gm) == ["Bo"]
