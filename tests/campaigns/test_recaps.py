"""The recap, and the campaign as one story."""

import pytest
from django.urls import reverse

from campaigns.recaps import recap_of
from encounters.actions import groups, play, posts, sharing
from encounters.exports.discord import DISCORD
from encounters.exports.markup import BBCODE, MARKDOWN
from encounters.models import Encounter
from tests.campaigns.nights import MONSTER, lone_night
from tests.factories import UserFactory
from tests.hunts import signed_in
from tests.tables import loaded_dice

pytestmark = pytest.mark.django_db


def move(night, name, *faces, **choice):
    with loaded_dice(*faces):
        seat = night.encounter.seats.get(name=name)
        play.choose(night.viewer, seat.pk, night.encounter.prompt, choice)


def figures(recap):
    return {tally.name: tuple(map(int, tally.figures)) for tally in recap.tallies}


def test_a_hunts_recap_counts_what_stands():
    night = lone_night(Ana={"role": "melee"}, Bo={"role": "healer"}, Cy={"role": "caster"})
    with loaded_dice(900, 800, 700, 100):
        night.start()
    night.rule("set_hp", seat="Cy", hp=1).rule("set_hp", seat="Ana", hp=2)
    move(night, "Ana", 1000, action="attack", target=MONSTER)
    night.undo()
    before = night.hp_of(MONSTER)
    move(night, "Ana", 600, action="attack", target=MONSTER)
    blow = before - night.hp_of(MONSTER)
    move(night, "Bo", 650, action="heal", target="Ana")
    healed = night.hp_of("Ana") - 2
    move(night, "Cy", 3, action="attack", target=MONSTER)  # a critical miss
    move(night, MONSTER, action="pass")
    night.rule("set_hp", seat=MONSTER, hp=1)
    move(night, "Ana", 601, action="attack", target=MONSTER)

    recap = recap_of(night.viewer)
    assert blow > 0 < healed
    assert figures(recap) == {"Ana": (2 * blow, 0, 0), "Bo": (0, 0, healed), "Cy": (0, 1, 0)}
    assert dict(recap.highlights) == {
        "Fell": "Cy (round 1)",
        "The last blow": f"Ana on {MONSTER}, for {blow} damage",
        "Best roll": "Ana's 900, for initiative",
        "Worst roll": "Cy's 3, for an attack",
    }
    assert "The last blow" in night.page()
    night.undo()
    assert "Recap" not in night.page()
    night.rule("set_hp", seat=MONSTER, hp=0)
    assert "The last blow" not in dict(recap_of(night.viewer).highlights)


def test_a_rulebooks_recap_credits_whose_move_it_was():
    night = lone_night("clan_raid", "Dire Wolf", Tok={}, Zuli={"calling": "warlock"})
    with loaded_dice(5, 3, 20):
        night.start()
    move(night, "Dire Wolf", 15, 2, move="strike", target="Tok")
    move(night, "Tok", 20, move="attack", target="Dire Wolf")
    move(night, "Zuli", 11, move="heal", target="Tok")
    move(night, "Dire Wolf", 2, 4, move="strike", target="Zuli")
    move(night, "Tok", 20, move="attack", target="Dire Wolf")
    recap = recap_of(night.viewer)
    assert figures(recap) == {"Tok": (6, 1, 0), "Zuli": (0, 1, 1)}
    assert dict(recap.highlights)["The last blow"] == "Tok on Dire Wolf, for 3 damage"


def test_a_name_stays_text_wherever_the_recap_is_pasted():
    night = lone_night(**{"@everyone [b]*x*<i>": {"role": "tank"}}).start().end()
    recap = recap_of(night.viewer)
    for markup, raw in (MARKDOWN, "<i>"), (BBCODE, "[b]*x"), (DISCORD, "*x*"):
        assert "@everyone" not in recap.written_in(markup)
        assert raw not in recap.written_in(markup)
    assert "<i>" not in night.client.get(night.url("recap")).text


@pytest.mark.parametrize("route", ["campaign", "campaign-story", "campaign-markdown"])
def test_a_reader_gets_only_the_chapters_that_they_may_watch(guild, route):
    first = guild.first.start().end()
    second = first.next().start().end()
    for night, title in (first, "The ford"), (second, "The vault"):
        Encounter.objects.filter(pk=night.pk).update(title=title)
    sharing.narrow(second.viewer, "private")
    groups.join(member := UserFactory(), guild.group.invite_key)

    def read(client):
        return client.get(reverse(route, args=[guild.campaign.code])).getvalue().decode()

    assert "The ford" in read(signed_in(member))
    assert "The vault" not in read(signed_in(member))
    assert read(guild.bo).index("The ford") < read(guild.bo).index("The vault")


def test_the_story_has_posts_but_not_what_was_undone(guild):
    night = guild.first.start().rule("announce", text="A false dawn")
    night.undo()
    posts.write(night.viewer, "Rain *falls*.", voice="narrator")
    page = night.client.get(reverse("campaign-story", args=[guild.campaign.code])).text
    assert "Rain <em>falls</em>." in page
    assert "A false dawn" not in page
