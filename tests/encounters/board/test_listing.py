import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from encounters.actions import challenges, groups, listing, melees, moderation
from encounters.models import Encounter, Group, Visibility
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused
from tests import hunts
from tests.encounters.board.taking import member_of, news, take
from tests.factories import CharacterFactory, UserFactory
from tests.melees import gathered
from tests.tables import challenge

pytestmark = pytest.mark.django_db


def board(user=None, query=None):
    context = (hunts.signed_in(user) if user else Client()).get(reverse("board"), query).context
    shelves = context["in_groups"], context["for_everyone"]
    return [each.encounter.pk for shelf in shelves for each in shelf.openings]


@pytest.mark.parametrize("visibility", Visibility.values)
def test_nothing_is_listed_for_strangers_until_its_host_says_so(visibility, group):
    ana, gm = challenge(visibility=visibility, group=group), hunts.prepare()
    Encounter.objects.update(visibility=visibility, group=group)
    assert board() == board(UserFactory()) == []
    is_shown = visibility in ("group", "public")
    assert board(member_of(group)) == ([gm.pk, ana.pk] if is_shown else [])

    for host in ana, gm:
        hunts.press(host, "takers-choose", is_listed="on")
    assert board() == board(member_of(group)) == [gm.pk, ana.pk]
    assert ana.encounter.visibility == visibility
    hunts.press(ana, "takers-choose")
    assert board() == [gm.pk]


def test_the_board_leads_to_the_invitation_and_a_host_to_their_table(client):
    ana = challenge(is_listed=True, stakes="<b>A horse</b>")
    page = client.get(reverse("board"))
    assertContains(page, ana.encounter.get_invite_url())
    assertContains(page, "&lt;b&gt;A horse")
    assert board(ana.user) == []
    assertContains(ana.client.get(reverse("board")), ana.url("table"))


def test_only_tables_with_a_seat_for_this_person_are_listed(group):
    shown = {"group": group, "visibility": "group"}
    member = member_of(group)
    challenge(invited=member, **shown)
    take(challenge(is_listed=True))
    challenges.call_off(challenge(is_listed=True).viewer)
    gathered("", "", "", most_seats=3, is_listed=True, gm=UserFactory())
    assert board(member) == []

    ana, bo = gathered("", "", most_seats=3, is_listed=True, group=group)
    melees.remove(ana.viewer, bo.seat.pk)
    assert (board(member), board(bo.user)) == ([ana.pk], [])
    gm = group.memberships.get(is_gm=True).user
    groups.remove(gm, group, member.memberships.get().pk)
    assert board(member) == []


def test_a_lobby_stays_listed_as_it_fills_and_until_it_begins():
    gm = hunts.prepare()
    listing.choose(gm.viewer, is_listed=True)
    for name in "Bo", "Cy", "Di":
        hunts.guest(gm, name)
    assert board() == [gm.pk]
    Encounter.objects.update(visibility="public")
    assertContains(Client().get(gm.url("table")), gm.encounter.invite_key)
    hunts.begin(gm)
    assert board() == []
    assertNotContains(Client().get(gm.url("table")), gm.encounter.invite_key)


def test_a_groups_page_offers_its_own_open_tables(group):
    member = member_of(group)
    hosts = [challenge(group=group, visibility="group") for _ in range(4)]
    elsewhere = challenge(is_listed=True)
    page = hunts.signed_in(member).get(group.get_absolute_url())
    assertContains(page, hosts[-1].encounter.get_invite_url())
    assertContains(page, "1 more on the board")
    assertNotContains(page, elsewhere.encounter.get_invite_url())


def test_each_part_of_the_board_has_pages_and_ones_own_take_no_room(group, monkeypatch):
    monkeypatch.setattr("encounters.table.board.A_PAGE", 2)
    far = [challenge(is_listed=True).pk for _ in range(3)]
    *near, own = (challenge(group=group, visibility="group") for _ in range(4))
    groups.join(own.user, group.invite_key)
    assert board(own.user) == [near[2].pk, near[1].pk, far[2], far[1]]
    assert board(own.user, {"in-groups": 2, "for-everyone": "9" * 30}) == [near[0].pk, far[0]]
    assertContains(own.client.get(reverse("board")), "?for-everyone=2#for-everyone")
    assertContains(own.client.get(group.get_absolute_url()), "1 more on the board")


def test_a_groups_page_folds_a_long_description(group):
    client = hunts.signed_in(member_of(group))
    for text, is_folded in ("Saturdays.", False), ("Rule one. " * 30, True):
        Group.objects.update(description=text)
        page = client.get(group.get_absolute_url()).text
        assert (text.strip() in page, "About the group" in page) == (True, is_folded)


def test_the_board_costs_the_same_however_long_it_is(client, django_assert_num_queries):
    for _ in range(4):
        challenge(is_listed=True)
    with django_assert_num_queries(4):
        client.get(reverse("board"))


def test_the_form_takes_the_choices_and_the_boards_button_ticks_one():
    character = CharacterFactory(ruleset="stamina")
    client, url = hunts.signed_in(character.owner), reverse("challenge-new", args=["stamina"])
    assertContains(client.get(reverse("challenge-systems") + "?is_listed=on"), f"{url}?is_listed")
    assert not client.get(url).context["takers"].has_ticks
    page = client.get(f"{url}?is_listed=on")
    assert page.context["takers"]["is_listed"].value()

    options = page.context["rules"].options
    data = {f.html_name: f.value() for f in options if f.value() not in (None, False)}
    data |= {"character": character.pk, **dict.fromkeys(listing.CHOICES, "on")}
    assertContains(client.post(url, data | {"opponent": UserFactory().username}), "alone")
    client.post(url, data)
    assert Encounter.objects.values_list(*listing.CHOICES).get() == (True,) * 4


def test_a_host_can_list_only_so_many(monkeypatch):
    monkeypatch.setattr(listing, "MOST_LISTED", 2)
    ana = challenge(is_listed=True)
    take(gathered("", is_listed=True)[0], owner=ana.user)  # not theirs to count
    listing.choose(hunts.prepare(ana.user).viewer, is_listed=True)
    terms = Encounter(ruleset="stamina", is_listed=True)
    with pytest.raises(Refused, match="2 tables on the board"):
        challenges.issue(Person(ana.user), terms, ana.seat.character)
    listing.choose(ana.viewer, is_listed=True, needs_account=True)
    assert ana.encounter.needs_account


def test_only_the_host_chooses():
    _, bo = gathered("", "")
    with pytest.raises(NotAllowed):
        listing.choose(bo.viewer, is_listed=True)


def test_the_operator_can_keep_a_table_off_the_board():
    ana = challenge(is_listed=True)
    moderation.narrow(UserFactory(), ana.encounter, Visibility.UNLISTED)
    assert board() == []
    assert news(ana.user) == ["The site's operator took this table off the board."]
    with pytest.raises(NotAllowed, match="operator"):
        listing.choose(ana.viewer, is_listed=True)
