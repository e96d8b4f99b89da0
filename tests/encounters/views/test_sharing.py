from io import BytesIO

import pytest
from django.test import Client
from django.urls import reverse
from PIL import Image

from encounters.actions import sharing
from encounters.actions.acting import acting
from encounters.models import Holder
from encounters.pictures import Poster, lettering
from encounters.refusals import NotAllowed, Stale
from encounters.views import sharing as views
from tests import tables
from tests.factories import UserFactory
from tests.waiting import notices
from tests.writing import say

pytestmark = pytest.mark.django_db


def statuses(code, post):
    """What a stranger gets from every route of the log, of posts and of sharing."""
    reads = [["log"], ["log-step"], ["log-step", 2], ["table-picture"], ["post-speakers"]]
    writes = [["post-write"], ["scene-waive"], ["scene-pass", 1]]
    writes += [[f"post-{verb}", post.pk] for verb in ("edit", "hide", "show")]
    writes += [[f"sharing-{verb}"] for verb in ("narrow", "widen", "decline", "revoke")]
    return {
        ask(reverse(name, args=[code, *args])).status_code
        for ask, routes in ((Client().get, reads), (Client().post, writes))
        for name, *args in routes
    }


def test_a_private_table_is_a_404_by_either_address():
    ana, _ = tables.duel()
    post, encounter = say(ana), ana.encounter
    assert statuses(encounter.code, post) == statuses(encounter.share_key, post) == {404}


def test_a_revoked_link_is_a_404_and_the_new_one_works():
    ana, _ = tables.duel(visibility="unlisted")
    post, old = say(ana), ana.encounter.share_key
    assert 200 in statuses(old, post)
    page = ana.client.post(reverse("sharing-revoke", args=[old]), {"from": "log"}, follow=True)
    new = reverse("log", args=[ana.encounter.share_key])
    assert f'value="http://testserver{new}"' in page.text
    assert statuses(old, post) == statuses(ana.encounter.code, post) == {404}
    for url in new, f"{new}steps/", f"{new}?show=proof":
        page = Client().get(url).text
        assert 'content="noindex"' in page
        assert ana.encounter.code not in page


def test_any_player_narrows_and_an_old_link_stays_dead():
    gm, ana, _ = tables.hunt(visibility="unlisted")
    old = gm.encounter.share_key
    ana.client.post(ana.url("sharing-narrow"), {"visibility": "private"})
    assert gm.encounter.visibility == "private"
    with pytest.raises(NotAllowed):
        sharing.widen(ana.viewer, "unlisted")
    sharing.widen(gm.viewer, "unlisted")
    assert gm.encounter.visibility == "unlisted"
    assert Client().get(reverse("log", args=[old])).status_code == 404


@pytest.mark.parametrize("visibility", ["unlisted", "group", "", "everyone"])
def test_neither_way_accepts_what_is_not_on_its_side(visibility):
    ana, _ = tables.duel(visibility="unlisted")
    for action, wrong_way in (sharing.narrow, "public"), (sharing.widen, "private"):
        for value in visibility, wrong_way:
            with pytest.raises(Stale):
                action(ana.viewer, value)


def test_the_log_calls_a_duels_gm_its_referee():
    ana, _ = tables.duel(visibility="public", gm=UserFactory())
    sharing.narrow(tables.Player(ana.encounter, ana.encounter.gm).viewer, "private")
    assert notices(ana) == ["The referee makes this table private."]


def test_widening_a_duel_takes_both_duelists_consent_to_the_same_thing():
    ana, bo = tables.duel()
    sharing.widen(ana.viewer, "public")
    sharing.widen(ana.viewer, "public")
    assert "agree-to-widen" not in ana.client.get(ana.url("table-live")).text
    for name in "table-live", "log":
        assert "agree-to-widen" in bo.client.get(bo.url(name)).text
    sharing.widen(bo.viewer, "unlisted")
    sharing.decline(ana.viewer)
    sharing.widen(ana.viewer, "unlisted")
    assert ana.encounter.visibility == "private"
    bo.client.post(bo.url("sharing-widen"), {"visibility": "unlisted"})
    assert ana.encounter.visibility == "unlisted"
    assert ana.seat.offers == bo.seat.offers == {}


def test_a_bot_agrees_but_an_open_challenge_keeps_its_terms():
    ana, bo = tables.duel()
    with acting(ana.viewer) as table:
        table.change(table.seat(bo.seat.pk), holder=Holder.BOT, bot="expert", user=None)
    sharing.widen(ana.viewer, "public")
    assert ana.encounter.visibility == "public"
    with pytest.raises(NotAllowed):
        sharing.widen(tables.challenge().viewer, "public")


def test_only_public_fights_are_listed_a_page_at_a_time(client, monkeypatch):
    monkeypatch.setattr(views, "TABLES_A_PAGE", 2)
    public = [tables.duel(visibility="public")[0].encounter for _ in range(3)]
    tables.duel(visibility="unlisted")
    tables.challenge(visibility="public")
    first = client.get(reverse("public-tables"), {"before": "²"})
    assert first.context["tables"] == [public[2], public[1]]
    assert f"?before={public[1].pk}" in first.text
    second = client.get(reverse("public-tables"), {"before": public[1].pk})
    assert (second.context["tables"], second.context["has_more"]) == ([public[0]], False)


def test_a_link_unfurls_with_a_title_the_result_and_a_picture(client):
    ana, bo = tables.duel(visibility="public", stakes='"><b>')
    tables.play_out(ana, bo)
    for name in "table", "log":
        page = client.get(ana.url(name)).text
        assert f'og:title" content="{ana.encounter.title}"' in page
        assert f'content="Stamina Duel. {ana.encounter.verdict} in round' in page
        assert f'og:url" content="http://testserver{ana.url(name)}"' in page
        assert f'og:image" content="http://testserver{ana.url("table-picture")}?v=' in page
        assert "noindex" not in page
        assert '"><b>' not in page.partition("<body")[0]
    assert Image.open(BytesIO(client.get(ana.url("table-picture")).content)).size == (1200, 630)


def test_a_big_party_leaves_room_in_the_picture_for_its_foe():
    gm, *_ = tables.hunt({f"Hunter {n}": {"role": "tank"} for n in range(8)})
    poster = Poster.of(gm.viewer)
    assert (poster.fighters[-1].name, poster.others) == ("Imp", 3)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Zoe\u0308", "Zoë"),
        ("🔥 Ash ⚔️", "Ash"),
        ("𝓐𝓼𝓱", "Ash"),
        ("Dvořák", "Dvorak"),
        ("剣士", "No. 1"),
        ("🔥", "No. 1"),
    ],
)
def test_a_picture_never_draws_what_its_fonts_lack(monkeypatch, text, shown):
    own = lettering.fonts()[:1]
    monkeypatch.setattr(lettering, "fonts", lambda: own)
    assert lettering.fit(text, "No. 1", size=30, width=500)[0] == shown


def test_long_text_is_cut_to_fit():
    text, font = lettering.fit("W" * 100, "", size=50, width=300)
    assert text.endswith("W…")
    assert 250 < font.getlength(text) <= 300
