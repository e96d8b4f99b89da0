"""Notes, wounds and items, and what an undo does to them."""

import io
import json
from zipfile import ZipFile

import pytest
from django.urls import reverse

from campaigns.actions import awards
from campaigns.models import Award
from encounters import belongings
from encounters.refusals import NotAllowed, Refused
from tests.hunts import signed_in


def award(guild, night, text="A fang", kind="item", names=("Ana",)):
    form = {"members": [guild.member(name).pk for name in names], "kind": kind, "text": text}
    return night.client.post(night.url("chapter-award"), form)


def history(award):
    return list(award.history.values_list("deed", "text"))


def test_an_award_is_told_shown_as_text_and_edited_with_its_history(guild):
    first = guild.first.start().end()
    assert award(guild, first, "<b>A fang", names=("Ana", "Bo")).status_code == 302
    assert "&lt;b&gt;A fang" in first.page(guild.bo)
    news = guild.ana.notifications.latest("pk")
    assert news.text == "Ana gains the item “<b>A fang”."
    assert "&lt;b&gt;A fang" in signed_in(guild.ana).get(news.get_absolute_url()).text

    fang = guild.member("Ana").awards.get()
    awards.edit(guild.gm, fang, "A tooth")
    for _ in range(2):
        awards.set_held(guild.gm, fang, is_held=False)
    assert history(fang) == [
        ("awarded", "<b>A fang"),
        ("edited", "A tooth"),
        ("removed", "A tooth"),
    ]
    assert (guild.held("Ana"), guild.held("Bo")) == ([], ["Item: <b>A fang"])
    with pytest.raises(NotAllowed):
        awards.set_held(guild.ana, fang, is_held=True)


@pytest.mark.parametrize("text", ["", "x" * 301, "two\nlines", "\u200b"])
def test_bad_words_are_refused(guild, text):
    response = award(guild, guild.first.start().end(), text)
    assert list(response.context["form"].errors) == ["text"]


def test_there_is_a_most(guild, monkeypatch):
    monkeypatch.setattr(awards, "MOST_HELD", 1)
    first = guild.first.start().end()
    award(guild, first, names=["Bo"])
    assert "which is the most" in award(guild, first, names=["Ana", "Bo"]).text
    assert guild.held("Ana") == []


def test_an_undo_takes_back_what_the_ending_gave_and_nothing_else(guild):
    first = guild.first.start().rule("set_hp", seat="Ana", hp=2).end()
    award(guild, first)
    awards.give(guild.gm, guild.campaign, [guild.member("Ana")], "note", "Owes Bo")
    assert first.undo().status_code == 200
    assert guild.held("Ana") == ["Note: Owes Bo"]
    assert guild.member("Ana").attendance.get().left_with is None
    assert guild.ana.notifications.filter(text__startswith="The ending was undone").count() == 1

    late = award(guild, first, "A second fang")
    assert "ending was undone" in late.text
    assert "A second fang" in late.text
    fang = Award.objects.get(text="A fang")
    awards.set_held(guild.gm, fang, is_held=True)
    assert [deed for deed, _ in history(fang)] == ["awarded", "undone", "restored"]


def test_an_open_lobby_waits_for_the_new_ending_and_carries_that(guild):
    first = guild.first.start().rule("set_hp", seat="Ana", hp=2).end()
    second = first.next()
    first.undo()
    assert "Chapter 1 is being played again" in second.page()
    with pytest.raises(Refused, match="Chapter 1 of The Long Fen is still being played"):
        second.start()
    first.rule("set_hp", seat="Ana", hp=4).end()
    assert second.start().hp_of("Ana") == 4


def test_an_ending_stands_once_the_next_chapter_has_begun(guild):
    first = guild.first.start().end()
    award(guild, first)
    first.next().start()
    assert "Chapter 2 of The Long Fen has begun" in first.undo().text
    assert first.encounter.is_finished
    assert guild.held("Ana") == ["Item: A fang"]


def test_a_download_has_a_gms_whole_party_and_a_players_own(guild):
    award(guild, guild.first.start().end())

    def party(user):
        bundle = ZipFile(io.BytesIO(b"".join(belongings.zipped(user))))
        return json.loads(bundle.read(f"campaigns/the-long-fen-{guild.campaign.code}.json"))[
            "party"
        ]

    [ana] = party(guild.ana)
    assert ana["awards"][0]["history"][0]["text"] == "A fang"
    assert [member["name"] for member in party(guild.gm)] == ["Ana", "Bo", "Cy", "Di"]


def test_an_award_cant_be_reached_through_another_campaign(guild):
    award(guild, guild.first.start().end())
    other = guild.group.campaigns.create(name="Another")
    url = reverse("campaign-award-remove", args=[other.code, Award.objects.get().pk])
    assert signed_in(guild.gm).post(url).status_code == 404
