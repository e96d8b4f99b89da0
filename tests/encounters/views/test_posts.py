import pytest

from encounters.models import Post
from tests import tables
from tests.factories import UserFactory
from tests.writing import play_round, say

pytestmark = pytest.mark.django_db
HTMX = {"HX-Request": "true"}


def send(player, text, headers=None, **more):
    data = {"text": text, "speaker": player.seat.pk, **more}
    return player.client.post(player.url("post-write"), data, headers=headers)


def test_a_post_shows_at_the_table_and_in_the_log():
    ana, bo = tables.duel()
    assert send(ana, "*Plain* <b>form</b>").url == ana.url("table")
    assert "<strong>Quick</strong>" in send(ana, "**Quick**", HTMX).text
    for name in "table", "log":
        assert "<em>Plain</em> &lt;b&gt;form" in bo.client.get(bo.url(name)).text


@pytest.mark.parametrize("headers", [None, HTMX])
def test_a_preview_posts_nothing(headers):
    ana, _ = tables.duel()
    page = send(ana, "*Soon*", headers, preview="yes").text
    assert "<em>Soon</em>" in page
    assert ("*Soon*</textarea>" in page) == (headers is None)
    assert not Post.objects.exists()


@pytest.mark.parametrize("speaker", ["narrator", "", "9" * 30, "character", "0"])
def test_a_refusal_without_javascript_keeps_the_text(speaker):
    ana, _ = tables.duel()
    response = send(ana, "</textarea> an hour's work", speaker=speaker)
    assert response.status_code in (403, 422)
    assert "&lt;/textarea&gt; an hour&#x27;s work</textarea>" in response.text
    assert not Post.objects.exists()


def test_a_spectator_has_no_composer_and_can_change_nothing():
    gm, ana, _ = tables.hunt(visibility="public")
    post, stranger = say(ana), tables.Player(gm.encounter, UserFactory())
    assert 'id="composer"' in ana.client.get(ana.url("table")).text
    assert 'id="composer"' not in stranger.client.get(ana.url("table")).text
    data = {"text": "Boo", "speaker": "ooc", "visibility": "private"}
    for route, status in [
        (["post-write"], 403),
        (["post-edit", post.pk], 404),
        (["post-hide", post.pk], 403),
        (["post-show", post.pk], 403),
        (["scene-pass", ana.seat.pk], 403),
        (["scene-waive"], 403),
        *(([f"sharing-{verb}"], 403) for verb in ("narrow", "widen", "decline", "revoke")),
    ]:
        assert stranger.client.post(ana.url(*route), data, headers=HTMX).status_code == status
    assert stranger.client.get(ana.url("post-speakers")).status_code == 403


def test_an_edit_returns_to_where_it_began():
    ana, _ = tables.duel()
    post = say(ana, "Frist")
    url = ana.url("post-edit", post.pk) + "?from=log"
    assert "Frist</textarea>" in ana.client.get(url).text
    assert ana.client.post(url, {"text": "x" * 10_001}).text.count("x" * 10_001) == 1
    page = ana.client.post(url, {"text": "First"}, follow=True)
    assert page.redirect_chain[0][0].endswith(f"#entry-{post.entry.sequence}")
    assert "<p>First</p>" in page.text
    assert ">edited " in page.text


def test_a_hidden_posts_words_are_on_no_page():
    gm, ana, _ = tables.hunt()
    post = say(ana, "Unrepeatable")
    gm.client.post(gm.url("post-hide", post.pk))
    for player, *route in [
        *((p, name) for p in (gm, ana) for name in ("table", "table-live", "log", "log-step")),
        (ana, "post-edit", post.pk),
    ]:
        page = player.client.get(player.url(*route)).text
        assert "Unrepeatable" not in page
        assert "hidden by the GM" in page


def test_the_panel_says_whose_scene_it_is():
    ana, bo = tables.duel("cinematic", waits_for_scenes=True)
    play_round(ana, bo)
    first, second = ana.encounter.scene.seats
    page = ana.client.get(ana.url("table-live")).text
    assert f"<bdi>{first}</bdi> posts first, then <bdi>{second}</bdi>." in page
    assert ana.url("scene-pass", ana.seat.pk) in page
    ana.client.post(ana.url("scene-pass", ana.seat.pk))
    assert ana.encounter.owed_scenes == ["Bo"]
