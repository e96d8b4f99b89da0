import html
import re

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from encounters.actions import groups, play
from encounters.models import Group
from encounters.models.hunts import Monster
from tests import tables
from tests.factories import PASSWORD, UserFactory

pytestmark = pytest.mark.django_db


class Member:
    def __init__(self, group, user=None, *, is_gm=False):
        self.group, self.user, self.client = group, user or UserFactory(), Client()
        self.pk = group.memberships.create(user=self.user, is_gm=is_gm).pk
        self.client.force_login(self.user)

    def page(self, **query):
        return self.client.get(self.group.get_absolute_url(), query)

    def post(self, name, /, *args, **data):
        return self.client.post(reverse(name, args=[self.group.code, *args]), data)


@pytest.fixture
def group():
    return Group.objects.create(name="Ashen <Guild>", description="**Welcome** <script>")


@pytest.fixture
def gm(group):
    return Member(group, is_gm=True)


@pytest.fixture
def member(group, gm):
    return Member(group)


def gms(group):
    return {each.pk for each in group.memberships.filter(is_gm=True)}


def test_whoever_starts_a_group_is_its_gm(client):
    client.force_login(UserFactory())

    page = client.post(reverse("groups"), {"name": "Ashen"}, follow=True)

    assertContains(page, Group.objects.get(memberships__is_gm=True).get_invite_url())
    assertContains(client.get(reverse("groups")), "1 member<")


def test_an_invitation_survives_signing_up(client, group, gm):
    invitation = client.get(group.get_invite_url())
    assertContains(invitation, "<strong>Welcome</strong> &lt;script&gt;")
    [signup] = re.findall(r'href="([^"]+)">Sign up to join', invitation.text)

    back = client.post(signup, {"username": "Cy", "password1": PASSWORD})
    assert back.url == group.get_invite_url()
    for _ in range(2):
        assert client.post(back.url).url == group.get_absolute_url()
    assert group.memberships.get(is_gm=False).user.username == "Cy"


def test_a_revoked_invitation_lets_nobody_in(client, group, gm):
    old = group.get_invite_url()
    gm.post("group-revoke")

    client.force_login(UserFactory())
    assert client.post(old).status_code == 404
    assert group.members.count() == 1


@pytest.mark.parametrize(("limit", "why"), [("MOST_MEMBERS", "is full"), ("MOST_GROUPS", "Leave")])
def test_joining_has_limits(group, gm, monkeypatch, limit, why):
    monkeypatch.setattr(groups, limit, 1)
    other = Member(Group.objects.create(name="Other"))

    assertContains(other.client.post(group.get_invite_url()), why, status_code=422)


@pytest.mark.parametrize("route", ["edit", "options", "revoke", "promote", "demote", "remove"])
def test_only_gms_run_a_group(group, gm, member, route):
    args = {"edit": [], "revoke": [], "options": ["parity"]}.get(route, [member.pk])
    outsider = Member(Group.objects.create(name="Other"), is_gm=True)
    url = reverse(f"group-{route}", args=[group.code, *args])

    assert member.client.post(url).status_code == 403
    assert outsider.client.post(url).status_code == 404
    assert Client().post(url).url.startswith(reverse("account_login"))


def test_outsiders_can_neither_see_it_nor_be_reached_from_it(group, gm):
    outsider = Member(Group.objects.create(name="Other"))

    assert outsider.client.get(group.get_absolute_url()).status_code == 404
    assert outsider.client.post(reverse("group-leave", args=[group.code])).status_code == 404
    assert gm.post("group-promote", outsider.pk).status_code == 409


def test_a_group_is_never_left_without_a_gm(group, gm, member):
    assertContains(gm.post("group-demote", gm.pk), "needs a GM", status_code=422)
    assertContains(gm.post("group-leave"), "needs a GM", status_code=422)
    assert gm.post("group-remove", gm.pk).status_code == 422

    gm.post("group-promote", member.pk)
    assert gms(group) == {gm.pk, member.pk}
    member.post("group-demote", gm.pk)
    assert gms(group) == {member.pk}
    gm.post("group-leave")
    assert gm.page().status_code == 404


def test_the_last_to_leave_ends_the_group_and_its_tables_stay(group, gm):
    ana, _ = tables.duel(group=group, visibility="group")

    gm.post("group-leave")

    assert not Group.objects.exists()
    assert ana.encounter.visibility == "private"


def test_a_removed_member_loses_the_tables_and_the_link_and_takes_their_monsters(group, gm, member):
    ana, _ = tables.duel(group=group, visibility="group")
    Monster.objects.create(owner=member.user, name="Imp", sheet={"base_hp": 3}, group=group)
    assert member.client.get(ana.url("table")).status_code == 200

    gm.post("group-remove", member.pk)

    assert member.client.get(ana.url("table")).status_code == 404
    assert member.client.post(group.get_invite_url()).status_code == 404
    assert Monster.objects.get().group is None


def test_only_gms_see_the_link_the_settings_and_monsters_numbers(group, gm, member):
    Monster.objects.create(
        owner=member.user, name="Imp", sheet={"base_hp": 98765}, notes="Fears bells", group=group
    )
    for_gm, for_member = gm.page(), member.page()

    for secret in (group.invite_key, "98765", "Settings"):
        assertContains(for_gm, secret)
        assertNotContains(for_member, secret)
    for page in (for_gm, for_member):
        assertContains(page, "Imp")
        assertNotContains(page, "Fears bells")


def test_a_gm_renames_it(gm):
    gm.post("group-edit", name="Embers", description="")
    assertContains(gm.page(), "Embers")


def test_a_challenge_in_the_group_starts_from_its_options(group, gm, member):
    assertContains(gm.client.get(reverse("group-options", args=[group.code, "parity"])), "Hostile")
    gm.post("group-options", "parity", two_dice="on")
    group.refresh_from_db()
    assert group.default_options == {"parity": {"two_dice": True}}

    systems = member.client.get(reverse("group-start", args=[group.code]))
    [link] = re.findall(r'href="(/challenges/new/parity/[^"]+)"', systems.text)
    form = member.client.get(html.unescape(link)).context

    assert form["rules"].options["two_dice"].value() is True
    assert form["terms"]["group"].value() == str(group.pk)
    assert form["terms"]["visibility"].value() == "group"


def test_it_lists_and_counts_only_what_members_may_watch(group, gm):
    duels = {
        visibility: tables.duel(group=group, visibility=visibility)
        for visibility in ("group", "public", "unlisted", "private")
    }
    tables.duel(visibility="public")
    for _, bo in duels.values():
        play.yield_fight(bo.viewer, bo.seat.pk)

    def listed(member):
        return sorted(table.visibility for table in member.page().context["tables"])

    assert listed(gm) == ["group", "public"]
    assert listed(Member(group, duels["private"][0].user)) == ["group", "private", "public"]
    records = [(each.name, each.wins, each.losses) for each in gm.page().context["records"]]
    assert records == [("Ana", 1, 0)] * 2 + [("Bo", 0, 1)] * 2


def test_a_record_leaves_out_the_characters_fights_elsewhere(group, gm):
    ana, bo = tables.duel(group=group, visibility="group")
    elsewhere, loser = tables.duel(visibility="public")
    elsewhere.encounter.seats.filter(name="Ana").update(character=ana.seat.character)
    for player in (bo, loser):
        play.yield_fight(player.viewer, player.seat.pk)

    assert gm.page().context["records"][0].wins == 1


def test_long_lists_have_pages(group, gm):
    for user in UserFactory.create_batch(25):
        group.memberships.create(user=user)

    assertContains(gm.page(), "?members=2#members")
    assertContains(gm.page(members=2), f"<bdi>{user}</bdi>")
