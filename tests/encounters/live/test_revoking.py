"""Whoever loses access is sent nothing more, while the others' streams go on."""

from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.utils import timezone

from encounters.actions import co_gms, groups, handovers, hunts, moderation, sharing
from encounters.actions.acting import acting
from encounters.models import Encounter, Group, Membership, Visibility
from encounters.table import seating
from tests import tables
from tests.encounters.live.following import follow, signed_in
from tests.factories import UserFactory


def say(player, text):
    with acting(player.viewer) as table:
        table.notice(text)


def assert_cut_off(site, host, watching, revoke):
    with watching as stream, follow(site, host.encounter, host.client) as hosts:
        say(host, "Before")
        assert "Before" in stream.next_update()[2]
        revoke()
        say(host, "After")
        assert stream.next_update() is None
        while "After" not in hosts.next_update()[2]:
            pass


def shown(visibility, **fields):
    gm, *_ = tables.hunt()
    Encounter.objects.update(visibility=visibility, **fields)
    return gm


@pytest.mark.parametrize("has_account", [False, True])
def test_a_narrower_audience(site, has_account):
    gm = shown("public")
    client = signed_in(UserFactory()) if has_account else None
    watching = follow(site, gm.encounter, client)
    assert_cut_off(site, gm, watching, lambda: sharing.narrow(gm.viewer, "unlisted"))


def test_a_withdrawn_link(site):
    gm = shown("unlisted")
    watching = follow(site, gm.encounter, code=gm.encounter.share_key)
    assert_cut_off(site, gm, watching, lambda: sharing.revoke(gm.viewer))


def test_a_hunter_removed_from_the_table(site):
    gm, ana, _ = tables.hunt()
    watching = follow(site, gm.encounter, ana.client)
    assert_cut_off(site, gm, watching, lambda: handovers.remove(gm.viewer, ana.seat.pk, "Rude"))


def test_a_table_that_the_operator_has_narrowed(site):
    gm, operator = shown("public"), UserFactory(is_staff=True, is_superuser=True)
    narrow = partial(moderation.narrow, operator, gm.encounter, Visibility.PRIVATE)
    assert_cut_off(site, gm, follow(site, gm.encounter), narrow)


def test_a_stand_in_whose_seat_has_gone_back(site):
    (gm, ana, _), user = tables.hunt(), UserFactory()
    seat = ana.seat.pk
    handovers.give_to_account(gm.viewer, seat, user)
    watching = follow(site, gm.encounter, signed_in(user))
    assert_cut_off(site, gm, watching, lambda: handovers.give_back(gm.viewer, seat))


def test_a_player_removed_while_their_seat_is_lent(site):
    gm, ana, _ = tables.hunt()
    handovers.give_to_gm(gm.viewer, seat := ana.seat.pk)
    watching = follow(site, gm.encounter, ana.client)
    assert_cut_off(site, gm, watching, lambda: handovers.remove(gm.viewer, seat, "Rude"))


def test_a_co_gm_who_is_dismissed(site):
    gm, user = shown("private"), UserFactory()
    co_gms.add_co_gm(gm.viewer, user)
    watching = follow(site, gm.encounter, signed_in(user))
    assert_cut_off(site, gm, watching, lambda: co_gms.remove_co_gm(gm.viewer, user.pk))


def test_a_gm_who_hands_the_table_over(site):
    gm, ana, _ = tables.hunt()
    watching = follow(site, gm.encounter, gm.client)
    hand_over = partial(co_gms.hand_over, gm.viewer, UserFactory(), stays=False)
    assert_cut_off(site, ana, watching, hand_over)


PARTINGS = {
    "removed": lambda gm, member: groups.remove(gm, member.group, member.pk),
    "left": lambda gm, member: groups.leave(member.user, member.group),
    "the group deleted": lambda gm, member: member.group.delete(),
}


@pytest.mark.parametrize("parting", PARTINGS)
def test_a_member_no_longer(site, parting):
    gm, user = shown("group", group=(group := Group.objects.create(name="Guild"))), UserFactory()
    Membership.objects.create(group=group, user=gm.user, is_gm=True)
    member = Membership.objects.create(group=group, user=user)
    watching = follow(site, gm.encounter, signed_in(user))
    assert_cut_off(site, gm, watching, lambda: PARTINGS[parting](gm.user, member))


def expire(client):
    session = Session.objects.filter(pk=client.session.session_key)
    session.update(expire_date=timezone.now())


def alter(user, **fields):
    type(user).objects.filter(pk=user.pk).update(**fields)


ENDINGS = {
    "signed out": lambda user, client: client.post("/accounts/logout/"),
    "expired": lambda user, client: expire(client),
    "locked": lambda user, client: alter(user, is_active=False),
    "a new password": lambda user, client: alter(user, password="another"),
    "deleted": lambda user, client: user.delete(),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_sign_in_that_has_ended(site, ending):
    gm, ana, _ = tables.hunt()
    watching = follow(site, gm.encounter, client := ana.client)
    assert_cut_off(site, gm, watching, lambda: ENDINGS[ending](ana.user, client))


def test_a_guest_whose_session_has_ended(site):
    gm, client = shown("private"), Client()
    session = client.session
    session["guest_key"] = "key"
    session.save()
    with acting(gm.viewer) as table:
        table.change(table.seats[0], holder="guest", user=None, guest_key="key")
    assert_cut_off(site, gm, follow(site, gm.encounter, client), lambda: expire(client))


def test_a_deleted_table(site):
    lobby = Encounter(ruleset="hunt", title="A hunt", gm=UserFactory(), visibility="public")
    seating.open_table(lobby)
    with follow(site, lobby) as stream:
        assert stream.response.status == 200
        hunts.delete(tables.Player(lobby, lobby.gm).viewer)
        assert stream.next_update() is None


def test_nobody_is_let_in_who_may_not_open_the_page(site):
    private, public = tables.duel()[0].encounter, tables.duel()[0].encounter
    Encounter.objects.filter(pk=public.pk).update(visibility="public")
    refused = [
        follow(site, private),
        follow(site, private, signed_in(UserFactory())),
        follow(site, private, code=private.share_key),
        follow(site, public, code=private.code),
        follow(site, public, code="../%00"),
        follow(site, public, query="&signed-in"),  # Its page says so, rather than go on as nobody.
    ]
    for stream in refused:
        with stream:
            assert stream.response.status == 404
