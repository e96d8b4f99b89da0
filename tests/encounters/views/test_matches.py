import pytest
from django.urls import reverse
from pytest_django.asserts import assertContains

from encounters.actions import challenges, groups, matches
from encounters.models import Encounter, Group
from encounters.refusals import Refused
from rulesets.registry import find
from tests.drawn import form_on
from tests.encounters.views.test_groups import Member
from tests.factories import CharacterFactory, UserFactory
from tests.tables import Player

pytestmark = pytest.mark.django_db


@pytest.fixture
def gm():
    return Member(Group.objects.create(name="Ashen Guild"), is_gm=True)


def member(gm, name, ruleset="stamina"):
    return CharacterFactory(name=name, ruleset=ruleset, owner=Member(gm.group).user).owner


def post_match(gm, one, other, ruleset="stamina"):
    url = reverse("match-new", args=[gm.group.code, ruleset])
    return gm.client.post(url, form_on(gm.client, url, url) | {"one": one.pk, "other": other.pk})


def made(gm, ruleset="stamina"):
    users = {name: member(gm, name, ruleset) for name in ("Ana", "Bo")}
    assert post_match(gm, *users.values(), ruleset).status_code == 302
    return [Player(Encounter.objects.get(), user, name) for name, user in users.items()]


def test_it_begins_under_the_groups_rules_once_both_have_agreed(gm):
    groups.set_options(gm.user, gm.group, find("stamina"), {"save_target": 12})
    ana, bo = made(gm)
    assert "Bo meets Ana" in bo.user.notifications.get().text
    assert not gm.user.notifications.exists()
    for player in ana, bo:
        assert player.encounter.is_open
        challenges.confirm(player.viewer, player.seat.pk, accepts_death=True)
    table = ana.encounter
    assert (table.is_running, table.counts_in_group, table.gm) == (True, True, gm.user)
    assert table.options["save_target"] == 12


def test_a_lethal_one_needs_each_players_own_consent(gm):
    terms = Encounter(ruleset="parity", group=gm.group, options={"hostile": True})
    user = member(gm, "Ana", "parity")
    ana = Player(matches.make(gm.user, terms, user, member(gm, "Bo", "parity")), user, "Ana")
    with pytest.raises(Refused, match="could die"):
        challenges.confirm(ana.viewer, ana.seat.pk)
    with pytest.raises(Refused, match="don't play"):
        challenges.confirm(Player(terms, gm.user).viewer, ana.seat.pk, accepts_death=True)


def test_members_with_no_character_get_different_starters_and_a_gm_who_plays_is_no_referee(gm):
    post_match(gm, gm.user, Member(gm.group).user, "brawl")
    table = Encounter.objects.get()
    assert (table.gm, table.is_melee) == (None, False)
    assert [seat.name for seat in table.seats.all()] == list(find("brawl").starters)[:2]


def test_sending_another_fighter_takes_back_the_rivals_agreement_even_from_an_old_page(gm):
    ana, bo = made(gm)
    ready = bo.url("confirm", bo.seat.pk)
    old_form = form_on(bo.client, bo.url("table"), ready) | {"accepts_death": "on"}
    challenges.confirm(bo.viewer, bo.seat.pk, accepts_death=True)
    giant = CharacterFactory(name="Giant", owner=ana.user)
    ana.client.post(ana.url("instead", ana.seat.pk), {"character": giant.pk})

    assertContains(bo.client.post(ready, old_form, follow=True), "have changed")
    assert (bo.encounter.title, bo.seat.is_ready) == ("Bo vs Giant", False)
    assert bo.user.notifications.filter(text="Giant fights instead of Ana.").exists()


def test_declining_tells_the_rival_and_the_organiser(gm):
    ana, bo = made(gm)
    assertContains(ana.client.get(ana.url("table")), "Decline")
    ana.client.post(ana.url("call-off"))
    for user in bo.user, gm.user:
        assert "called off" in user.notifications.latest("pk").text


def test_it_takes_two_different_members_and_a_system_for_two(gm):
    ana = member(gm, "Ana")
    assertContains(post_match(gm, ana, ana), "two different players")
    assertContains(post_match(gm, ana, UserFactory()), "Select a valid choice")
    assert gm.client.get(reverse("match-new", args=[gm.group.code, "hunt"])).status_code == 404
    assert not Encounter.objects.exists()
