"""What carries from one chapter to the next."""

import pytest
from django.urls import reverse

from campaigns.actions import campaigns, members
from campaigns.models import Campaign
from encounters.actions import gm as console
from encounters.actions import lobby
from encounters.exports import export_json
from encounters.people import Person
from encounters.refusals import Stale
from encounters.table.viewers import Viewer
from rulesets import verify
from rulesets.engine import export
from tests.campaigns.nights import Guild, lone_night

pytestmark = pytest.mark.django_db


def maul(night):
    """Ana ends on 2 HP, poisoned and blind, and Bo falls. Returns their full HP."""
    night.start()
    full = night.hp_of("Ana"), night.hp_of("Bo")
    night.rule("set_hp", seat="Ana", hp=2).rule("set_hp", seat="Bo", hp=0)
    night.rule("add_debuff", seat="Ana", debuff="poison")
    night.rule("add_debuff", seat="Ana", debuff="blind").end()
    return full


def verifies(night):
    return verify.check(*export.parse(export_json(night.viewer)))


def test_harm_shows_in_the_lobby_and_is_in_the_set_up(guild):
    full, _ = maul(guild.first)
    second = guild.first.next()
    assert f"2 of {full} HP, Poison, Blind" in second.page(guild.bo)
    second.start()
    assert (second.hp_of("Ana"), second.card("Ana").tags) == (2, ("Poison", "Blind (1 turn)"))
    assert (second.hp_of("Bo"), second.card("Bo").down) == (1, False)
    assert verifies(second)
    assert "came from an earlier fight" in second.client.get(second.url("export-scenario")).text


def test_nothing_carries_if_the_gm_says_so():
    guild = Guild("nothing")
    full, _ = maul(guild.first)
    second = guild.first.next().start()
    assert (second.hp_of("Ana"), second.card("Ana").tags) == (full, ())
    assert b'"carried"' not in export_json(second.viewer)


def test_a_rest_gives_back_half_and_a_missed_chapter_is_another():
    guild = Guild("rested")
    ana, bo = maul(guild.first)
    second = guild.first.next().unseat("Bo").start()
    assert (second.hp_of("Ana"), second.card("Ana").tags) == (ana - (ana - 2) // 2, ("Poison",))
    second.end()
    assert guild.open().start().hp_of("Bo") == bo - (bo - 1) // 4


def test_without_a_rest_one_who_misses_a_chapter_keeps_their_harm(guild):
    maul(guild.first)
    guild.first.next().unseat("Ana").start().end()
    assert guild.open().start().hp_of("Ana") == 2


def test_a_latecomer_brings_theirs_too(guild):
    maul(guild.first)
    second = guild.first.next().unseat("Ana").start()
    viewer = Viewer(second.encounter, Person(guild.ana))
    lobby.join(viewer, viewer.encounter.invite_key, "Ana", {"role": "tank"}, guild.character)
    console.admit(second.viewer, second.encounter.seats.get(name="Ana").pk, scale_monsters=False)
    assert (second.hp_of("Ana"), guild.attendance()["Ana"]) == (2, 2)
    assert verifies(second)
    second.undo()
    assert guild.attendance()["Ana"] == 1


def test_the_gm_can_heal_but_not_from_a_page_drawn_before_the_last_ending(guild):
    full, _ = maul(guild.first)
    first = guild.first.encounter.chapter.pk
    members.heal(guild.gm, guild.member("Ana"), first)
    second = guild.first.next().start()
    assert second.hp_of("Ana") == full
    second.end()
    with pytest.raises(Stale):
        members.heal(guild.gm, guild.member("Bo"), first)


def test_a_rulebooks_tracks_and_conditions_carry_from_a_hunt_that_becomes_chapter_one():
    first = lone_night("clan_raid", "Dire Wolf", Tok={"rank": "overseer"}).start()
    first.rule("set_track", seat="Tok", track="hp", value=3)
    first.rule("give_condition", seat="Tok", condition="burning").end()
    first.client.post(first.url("chapter-first"), {"name": "Raids", "carries": "harm"})
    campaign = Campaign.objects.get()
    assert (campaign.group.name, campaign.party.get().name) == ("Raids", "Tok")
    second = first.next().start()
    assert second.encounter.group == campaign.group
    assert (second.hp_of("Tok"), second.card("Tok").tags) == (3, ("Burning (3 turns)",))
    assert verifies(second)


def test_changing_what_carries_reaches_an_open_lobby_and_tells_the_party(guild):
    full, _ = maul(guild.first)
    second = guild.first.next()
    campaigns.revise(guild.gm, guild.campaign, name="Fen", carries="nothing")
    assert guild.ana.notifications.filter(path=reverse("campaign", args=[guild.campaign.code]))
    assert second.start().hp_of("Ana") == full


def test_a_lobby_opened_before_the_campaign_becomes_its_second_chapter():
    first = lone_night(Ed={"role": "tank"}).start().rule("set_hp", seat="Ed", hp=2).end()
    second = first.next()
    first.client.post(first.url("chapter-first"), {"name": "Fen", "carries": "harm"})
    assert first.next().pk == second.pk
    assert second.start().hp_of("Ed") == 2
