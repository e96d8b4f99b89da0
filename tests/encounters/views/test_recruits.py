"""A GM seats characters, or the last party, and runs them."""

from unittest import mock

import pytest

from encounters.actions import characters, gm, groups, leaving, lobby
from encounters.display import parties as display
from encounters.models import Group
from encounters.table.listings import record_rows
from rulesets.registry import find
from tests import hunts
from tests.factories import CharacterFactory, UserFactory
from tests.hunts import press
from tests.tables import Player

pytestmark = pytest.mark.django_db


def hunter(owner, name, role="melee"):
    return CharacterFactory(owner=owner, name=name, ruleset="hunt", sheet={"role": role})


def seated(table):
    return [(s.name, s.holder, s.character) for s in table.encounter.seats.all()]


def win(table):
    hunts.begin(table)
    command = {"command": "remove_monster", "seat": "Cinder Imp"}
    gm.use_power(table.viewer, table.encounter.length, command, "")


@pytest.fixture
def guild():
    """A private lobby in a group, with the GM's Ana and a member's Bo seated."""
    leader, member, group = UserFactory(), UserFactory(), Group(name="Lanterns")
    groups.found(leader, group)
    groups.join(member, group.invite_key)
    table = hunts.prepare(leader, group=group.pk)
    ana, bo = hunter(leader, "Ana"), hunter(member, "Bo", "healer")
    assert press(table, "lobby-seat", characters=[ana.pk, bo.pk]).status_code == 200
    return table, Player(table.encounter, member, "Bo"), ana, bo


def test_the_last_party_is_one_click_and_all_of_it_is_in_the_records(guild):
    first, _, ana, bo = guild
    hunts.guest(first, "Cy")
    lobby.add_hunter(first.viewer, "Di", {"role": "tank"}, is_bot=True)
    eli = hunter(first.user, "Eli")
    press(first, "lobby-seat", characters=eli.pk)
    win(first)
    characters.retire(eli)
    second = hunts.prepare(first.user, group=first.encounter.group_id, visibility="group")
    assert "Ana, Bo, Cy and Di" in second.client.get(second.url("table")).text

    for _ in range(2):
        assert press(second, "lobby-seat", earlier=first.pk).status_code == 200

    party = [("Ana", "gm", ana), ("Bo", "gm", bo), ("Cy", "gm", None), ("Di", "bot", None)]
    assert seated(second) == party
    win(second)
    assert [(r.name, r.wins) for r in record_rows(second.encounter.group)] == [
        ("Ana", 1),
        ("Bo", 1),
    ]


def test_a_strangers_character_seats_nobody(guild):
    table, *_ = guild
    own, strangers = hunter(table.user, "Cy"), hunter(UserFactory(), "Di")
    assert ">Di<" not in table.client.get(table.url("table")).text
    assert press(table, "lobby-seat", characters=[own.pk, strangers.pk]).status_code >= 400
    assert len(seated(table)) == 2


def test_nobody_elses_character_is_offered_where_it_could_die(guild):
    table, member, *_ = guild
    cy = hunter(member.user, "Cy")
    with mock.patch.object(type(find("hunt")), "can_kill", True):
        assert press(table, "lobby-seat", characters=cy.pk).status_code >= 400


def test_the_owner_is_told_and_can_take_over_in_mid_hunt(guild):
    table, member, _, bo = guild
    assert "The GM has seated Bo" in member.user.notifications.get().text
    hunts.begin(table)
    assert "Take over" in member.client.get(member.url("table")).text
    assert press(member, "take-over", table.encounter.seats.get(name="Ana").pk).status_code == 403
    assert press(member, "take-over", member.seat.pk).status_code == 200
    assert (member.seat.user, member.seat.character) == (member.user, bo)


def test_joining_with_a_seated_character_takes_its_seat(guild):
    table, member, ana, bo = guild
    member.client.post(table.encounter.get_invite_url(), {"character": f"{bo.pk}:healer"})
    assert seated(table) == [("Ana", "gm", ana), ("Bo", "account", bo)]


@pytest.mark.parametrize(
    "go",
    [
        lambda member: member.client.post(member.url("lobby-leave", member.seat.pk)),
        lambda member: groups.leave(member.user, member.encounter.group),
        lambda member: leaving.delete_account(member.user),
    ],
)
def test_a_character_leaves_the_lobby_with_its_owner(guild, go):
    table, member, ana, _ = guild
    go(member)
    assert seated(table) == [("Ana", "gm", ana)]


def test_a_long_roster_is_searched_by_name(guild):
    table, member, *_ = guild
    hunter(table.user, "Cy")
    hunter(member.user, "Zed")
    with mock.patch.object(display, "MOST_LISTED", 1):
        listed = table.client.get(table.url("table")).text
        found = table.client.get(table.url("lobby-find"), {"name": "ze"}).text
    assert (">Zed<" in listed, "Find others" in listed, ">Zed<" in found) == (False, True, True)
