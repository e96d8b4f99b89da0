import pytest
from pytest_django.asserts import assertContains

from encounters.actions import library, rulebooks
from tests.factories import UserFactory
from tests.library import FIGHT_NIGHT, edited, group_of, kept
from tests.tables import play_out
from tests.tournaments.holding import Cup
from tournaments.models import Tournament


def test_one_that_has_not_begun_takes_its_options_to_a_new_version(db):
    group = group_of(gm := UserFactory())
    book = kept(gm, group=group)
    cup = Tournament.objects.create(name="Cup", group=group, ruleset=book.key, options={"blows": 9})
    rulebooks.publish(gm, book, edited("blows", "wounds", "most: 9", "most: 4"))
    cup.refresh_from_db()
    assert cup.options == {"wounds": 4}
    assert "Wounds is 9, and must be from 1 to 4." in cup.log.get().text


def _cup_of_a_rulebook():
    book = kept(gm := UserFactory())
    library.share(gm, book, "listed")
    return book, Cup(3, ruleset=book.key, gm=gm)


def test_a_new_version_changes_nothing_once_it_has_begun(db, client):
    book, cup = _cup_of_a_rulebook()
    cup.start()
    rulebooks.publish(cup.gm, book, edited("rank", "skill", "default: 2", "default: 7"))
    cup.win("Bo")
    final = cup.player("Ana")
    assert final.encounter.rulebook == FIGHT_NIGHT.lstrip()
    play_out(cup.begin("Ana"), final)
    assert final.encounter.is_finished
    assertContains(client.get(cup.board.rules_url), "Rank")


@pytest.mark.parametrize("has_begun", [False, True])
def test_it_is_played_to_the_end_though_its_rulebook_is_deleted(db, client, has_begun):
    book, cup = _cup_of_a_rulebook()
    if has_begun:
        cup.start()
    library.delete(cup.gm, book)
    if not has_begun:
        cup.start()
    cup.win("Bo", "Bo")
    page = client.get(cup.tournament.get_absolute_url())
    assertContains(page, "Fight Night · Single elimination · Bo is the champion")
