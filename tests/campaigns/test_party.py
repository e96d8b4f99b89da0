"""Who is in the party, and who is seated next time."""

import pytest
from django.urls import reverse

from campaigns.actions import awards, chapters, members
from campaigns.models import Campaign, Chapter
from encounters.actions import characters, groups, handovers, leaving, lobby
from encounters.models import Encounter
from encounters.refusals import Refused, Stale
from tests.campaigns.nights import lone_night
from tests.factories import PASSWORD, UserFactory
from tests.hunts import guest, press, signed_in

PARTY = {"Ana": "account", "Bo": "guest", "Cy": "gm", "Di": "gm"}


def test_the_next_hunt_seats_everyone_in_the_same_hands_and_counts_them(guild):
    second = guild.first.start().end().next()
    assert second.seated() == PARTY
    assert "Go to the next hunt" in guild.first.page(guild.bo)
    assert "has a seat at the next hunt" in guild.ana.notifications.latest("pk").text
    second.unseat("Di").start()
    assert guild.attendance() == {"Ana": 2, "Bo": 2, "Cy": 2, "Di": 1}


def test_a_second_click_leads_to_the_same_lobby_until_that_is_called_off(guild):
    alone = lone_night(Ed={"role": "tank"})
    for first in guild.first.start().end(), alone.start().end():
        second = first.next()
        assert first.next().pk == second.pk
        lobby.call_off(second.viewer)
        assert first.next().pk != second.pk
    assert alone.next().seated() == {"Ed": "gm"}
    assert [chapter.number for chapter in guild.campaign.chapters_in_order()] == [1, 2]


def test_one_chapter_at_a_time(guild):
    with pytest.raises(Stale, match="Chapter 1 isn't over"):
        guild.open()
    assert Encounter.objects.count() == 1


def test_the_lobby_offers_a_seat_for_whoever_is_missing(guild):
    second = guild.first.start().end().next().unseat("Bo")
    for _ in range(2):
        assert press(second, "chapter-seat", member=guild.member("Bo").pk).status_code == 200
    assert second.seated() == PARTY


def test_a_guests_history_goes_with_them_when_they_sign_up(guild):
    second = guild.first.start().end().next().start().end()
    awards.give(guild.gm, guild.campaign, [guild.member("Bo")], "item", "A lantern")
    assert "A lantern" in guild.bo.get(guild.member("Bo").get_absolute_url()).text
    form = {"username": "bo", "password1": PASSWORD, "password2": PASSWORD}
    assert guild.bo.post(reverse("account_signup"), form).status_code == 302
    bo = guild.member("Bo")
    assert (bo.user.username, bo.character.owner, bo.guest_key) == ("bo", bo.user, "")
    assert "A lantern" in guild.bo.get(bo.character.get_absolute_url()).text
    assert second.next().start().seated()["Bo"] == "account"
    assert guild.attendance()["Bo"] == 3


def test_a_claimed_seat_joins_the_history_that_its_character_has(guild):
    second = guild.first.unseat("Bo").start().end().next().unseat("Ana")
    browser = guest(second, "Ana", "tank")
    second.start().end()
    browser.force_login(guild.ana)
    assert press(second, "keep-seat", client=browser).status_code == 200
    assert guild.attendance() == {"Ana": 2, "Cy": 2, "Di": 2}


def test_a_name_alone_gives_a_stranger_no_history_until_the_gm_merges_them(guild):
    second = guild.first.start().end().next().unseat("Bo")
    guest(second)
    second.start()
    old, new = guild.campaign.party.filter(name="Bo")
    with pytest.raises(Refused, match="side by side"):
        members.merge(guild.gm, new, guild.member("Ana").pk)
    members.merge(guild.gm, new, old.pk)
    assert guild.attendance()["Bo"] == 2


def test_a_stand_in_or_a_loan_leaves_a_member_with_their_player(guild):
    first = guild.first.start()
    handovers.give_to_gm(first.viewer, first.encounter.seats.get(name="Ana").pk)
    second = first.end().next().unseat("Bo")
    lobby.add_hunter(second.viewer, "bo", {"role": "healer"}, is_bot=False)
    second.start().end()
    assert guild.open().seated() == PARTY
    assert set(guild.attendance().values()) == {2}


@pytest.mark.parametrize("fate", ["retired", "removed", "deleted"])
def test_one_who_cant_come_back_is_left_out_and_the_log_says_why(guild, fate):
    guild.first.start().end()
    if fate == "retired":
        characters.retire(guild.character)
    elif fate == "removed":
        groups.remove(guild.gm, guild.group, guild.ana.memberships.get().pk)
        client = signed_in(guild.ana)
        assert client.get(guild.campaign.get_absolute_url()).status_code == 404
        assert client.get(guild.member("Ana").get_absolute_url()).status_code == 200
    else:
        leaving.delete_account(guild.ana)
    second = guild.first.next()
    assert "Ana" not in second.seated()
    assert "Ana isn&#39;t seated" in second.page()
    assert guild.attendance()["Ana"] == 1


def test_one_taken_out_of_the_party_isnt_seated_and_cant_read_on(guild):
    guild.first.start().end()
    members.set_in_party(guild.gm, guild.member("Bo"), is_in_party=False)
    assert "Bo" not in guild.open().seated()
    assert guild.bo.get(guild.campaign.get_absolute_url()).status_code == 404


def test_a_lobby_that_leaves_the_group_leaves_the_campaign(guild):
    heir = UserFactory()
    groups.join(heir, guild.group.invite_key)
    groups.leave(guild.gm, guild.group, appoints_heir=True)
    assert guild.campaign.chapters_in_order() == []
    guild.first.start()
    assert not Chapter.objects.exists()


def test_tables_outlive_their_chapter_and_their_group(guild):
    second = guild.first.start().end().next().start().end()
    chapters.take_out(guild.gm, guild.campaign, guild.first.encounter.chapter.pk)
    assert set(guild.attendance().values()) == {1}
    for user in guild.ana, guild.gm:
        groups.leave(user, guild.group)
    assert not Campaign.objects.exists()
    assert "Start a campaign" in second.page()
