import pytest
from django.urls import reverse

from encounters.actions import (
    challenges,
    groups,
    house_rules,
    leaving,
    library,
    matches,
    play,
    sharing,
)
from encounters.refusals import NotAllowed, Refused, Stale
from ladders.actions import rulings, titles
from ladders.reigns import Line
from rulesets.registry import find
from tests.factories import CharacterFactory
from tests.hunts import signed_in
from tests.ladders.league import League
from tests.library import kept


@pytest.fixture
def title(league):
    title = titles.create(league.gm, league.group, find("stamina"), "The Iron Crown")
    titles.award(league.gm, title, league.characters["Ana"])
    return title


def challenge(league, title, name):
    character = league.characters[name]
    return titles.challenge(character.owner, title, character)


def begin(league, title, name):
    table = challenge(league, title, name)
    for seat in table.seats.all():
        challenges.confirm(league.player(table, seat.name).viewer, seat.pk, accepts_death=True)
    return table


def fight(league, title, challenger, loser):
    table = begin(league, title, challenger)
    league.give_in(table, loser)
    return table


def holders(title):
    return [(reign.name, reign.defences) for reign in Line(title).reigns]


def news(league, name):
    told = league.characters[name].owner.notifications.filter(encounter=None)
    return list(told.order_by("pk").values_list("text", flat=True))


def test_it_is_defended_and_then_won(league, title, django_capture_on_commit_callbacks):
    fight(league, title, "Bo", loser="Bo")
    with django_capture_on_commit_callbacks(execute=True):
        table = fight(league, title, "Cy", loser="Ana")
    assert holders(title) == [("Ana", 1), ("Cy", 0)]
    assert news(league, "Ana") == news(league, "Cy") == ["Cy holds the title."]
    cy = league.player(table, "Cy")
    assert "Cy takes the title" in cy.client.get(cy.url("table")).text


def test_a_draw_keeps_it(league, title):
    table = begin(league, title, "Bo")
    for name in "Ana", "Bo":
        player = league.player(table, name)
        play.offer_draw(player.viewer, player.seat.pk)
    assert holders(title) == [("Ana", 1)]


def test_neither_an_ordinary_fight_nor_a_rematch_is_for_it(league, title):
    league.fight("Bo", "Ana")
    bo = league.player(fight(league, title, "Bo", loser="Bo"), "Bo")
    assert challenges.rematch(bo.viewer, bo.seat.pk).stakes == ""
    assert holders(title) == [("Ana", 1)]


def test_voiding_a_win_takes_back_what_followed(league, title, django_capture_on_commit_callbacks):
    first = fight(league, title, "Bo", loser="Ana")
    fight(league, title, "Cy", loser="Bo")
    begin(league, title, "Bo")
    with django_capture_on_commit_callbacks(execute=True):
        rulings.set_void(league.gm, league.group, first.pk, is_void=True, reason="Thrown")
    assert holders(title) == [("Ana", 0)]
    assert news(league, "Cy")[0] == "Ana holds the title."
    assert "no longer at stake in Bo vs Cy" in news(league, "Bo")[-1]
    assert Line(title).next_match is None


def test_one_match_at_a_time_until_it_is_called_off(league, title):
    table = challenge(league, title, "Bo")
    with pytest.raises(Stale, match="Bo vs Ana is being fought"):
        challenge(league, title, "Cy")
    challenges.call_off(league.player(table, "Ana").viewer)
    assert challenge(league, title, "Cy").title == "Cy vs Ana"


def test_it_is_fought_under_the_groups_rules(league, title):
    house_rules.set_usual(league.gm, league.group, find("stamina"), {"defend_damage": "scaled"})
    assert challenge(league, title, "Bo").options == {"defend_damage": "scaled"}


def test_a_challenger_can_send_another_fighter_and_the_holder_cannot(league, title):
    table = challenge(league, title, "Bo")
    ana, bo = league.player(table, "Ana"), league.player(table, "Bo")
    page = ana.client.get(ana.url("table")).text
    assert ("At stake" in page, "Send another fighter" in page) == (True, False)
    with pytest.raises(Refused, match="Ana holds the title"):
        matches.send_instead(ana.viewer, ana.seat.pk, CharacterFactory(owner=ana.user))
    matches.send_instead(bo.viewer, bo.seat.pk, CharacterFactory(owner=bo.user, name="Di"))
    assert bo.encounter.title == "Ana vs Di"


def test_no_player_takes_a_match_off_the_ladder_before_it_begins(league, title):
    table = challenge(league, title, "Bo")
    with pytest.raises(Stale):
        sharing.narrow(league.player(table, "Ana").viewer, "private")
    challenges.call_off(league.player(table, "Ana").viewer)
    ana = league.player(begin(league, title, "Bo"), "Ana")
    sharing.narrow(ana.viewer, "private")
    assert ana.encounter.counts_in_group


def test_a_ladder_offers_no_challenge_that_cannot_be_made(db):
    league = League(names=())
    book = kept(league.gm, group=league.group)
    league.ruleset = book.key
    for name in "Ana", "Bo", "Cy":
        league.characters[name] = CharacterFactory(name=name, ruleset=book.key)
        groups.join(league.characters[name].owner, league.group.invite_key)
    ana, bo, cy = league.characters.values()
    league.fight("Bo", "Cy")
    title = titles.create(league.gm, league.group, find(book.key), "The Belt")
    client, ladder = signed_in(ana.owner), reverse("ladder", args=[league.group.code, book.key])

    def offers():
        pages = ladder, f"{ladder}{bo.pk}/", f"{ladder}{cy.pk}/"
        return [f"/challenges/new/{book.key}" in client.get(url).text for url in pages]

    groups.remove(league.gm, league.group, cy.owner.memberships.get().pk)
    assert offers() == [True, True, False]
    assert "no longer in this group" in signed_in(cy.owner).get(ladder).text
    library.delete(league.gm, book)
    assert offers() == [False, False, False]
    with pytest.raises(Refused, match="has been deleted"):
        challenge(league, title, "Ana")


def test_who_may_not(league, title):
    ana, bo, _ = league.characters.values()
    with pytest.raises(Refused, match="You hold this title"):
        challenge(league, title, "Ana")
    with pytest.raises(NotAllowed):
        titles.challenge(ana.owner, title, bo)
    with pytest.raises(NotAllowed):
        titles.award(bo.owner, title, bo)


@pytest.mark.parametrize("how", ["leaves", "retires", "is deleted", "deletes their account"])
def test_it_falls_vacant_and_the_best_rated_defends_it(league, title, how):
    ana = league.characters["Ana"]
    if how == "leaves":
        groups.leave(ana.owner, league.group)
    elif how == "retires":
        ana.is_retired = True
        ana.save()
    elif how == "is deleted":
        ana.delete()
    else:
        leaving.delete_account(ana.owner)
    assert Line(title).holder is None
    with pytest.raises(Refused, match="Fight any member first"):
        challenge(league, title, "Bo")
    page = signed_in(league.characters["Bo"].owner).get(title.get_absolute_url())
    assert f"/challenges/new/stamina/?group={league.group.pk}" in page.text
    league.fight("Bo", "Cy")
    fight(league, title, "Bo", loser="Bo")
    assert holders(title) == [("Ana", 0), ("Cy", 0)]
