from encounters.actions import rulebooks
from tests.factories import UserFactory
from tests.library import edited, group_of, kept
from tournaments.models import Tournament


def test_one_that_has_not_begun_takes_its_options_to_a_new_version(db):
    group = group_of(gm := UserFactory())
    book = kept(gm, group=group)
    cup = Tournament.objects.create(name="Cup", group=group, ruleset=book.key, options={"blows": 9})
    rulebooks.publish(gm, book, edited("blows", "wounds", "most: 9", "most: 4"))
    cup.refresh_from_db()
    assert cup.options == {"wounds": 4}
    assert "Wounds is 9, and must be from 1 to 4." in cup.log.get().text
