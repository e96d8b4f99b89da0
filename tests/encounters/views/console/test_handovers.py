import pytest

from encounters.actions import challenges
from encounters.models import Character, Holder, Seat
from encounters.people import Person
from encounters.table.viewers import Viewer
from tests import tables
from tests.factories import CharacterFactory, UserFactory

from .clicks import SEALED, awaited, click, hunt, last_step, page, post, use

pytestmark = pytest.mark.django_db


def give(gm, player, to, **data):
    return click(gm, "hand-over", seat=player.seat.pk, to=to, **data)


def test_a_monster_runs_itself_until_it_is_taken_back():
    gm, *_ = hunt(options=SEALED)
    assert "Let it run itself" in page(gm)
    assert "Take it back" in give(gm, gm, "bot").text
    assert (gm.seat.holder, awaited(gm)) == (Holder.GM, ["Ana", "Bo", "Cy"])
    give(gm, gm, "gm")
    assert "Imp" in awaited(gm)
    assert post(gm, "hand-over", seat=gm.seat.pk, to="gm").status_code == 409


def test_a_bot_stands_in_at_once():
    gm, ana, *_ = hunt()
    assert "The GM lets a bot play Ana." in give(gm, ana, "bot").text
    assert last_step(gm).record.answers[0].by == "bot"
    assert awaited(gm) == ["Bo"]


def test_a_seat_is_lent_without_its_orders_and_given_back():
    gm, ana, *_ = hunt()
    Seat.objects.filter(name="Ana").update(orders={"combo": "never"}, offers={"pause": 1})
    friend = tables.Player(gm.encounter, UserFactory(username="Émile"), "Ana")
    give(gm, ana, "account", account=" émile ")
    assert (friend.seat.orders, friend.seat.offers) == ({}, {})
    assert "The GM gives Ana to Émile." in page(ana)
    assert ana.post_choice(action="pass").status_code == 403
    assert "Your move" in page(friend)

    give(gm, ana, "gm")
    give(gm, ana, "back")
    assert friend.post_choice(action="pass").status_code == 404
    assert ana.post_choice(action="pass").status_code == 200
    assert post(gm, "hand-over", seat=ana.seat.pk, to="back").status_code == 409


def test_a_guest_can_be_given_a_seat_and_get_their_own_back():
    gm, ana, bo, _ = hunt()
    Seat.objects.filter(name="Bo").update(holder=Holder.GUEST, user=None, guest_key="key")

    def guests_seats():
        viewer = Viewer(gm.encounter, Person(None, "key"))
        assert viewer.may_watch
        return [seat.name for seat in viewer.own_seats]

    give(gm, bo, "gm")
    assert guests_seats() == []
    give(gm, bo, "back")
    give(gm, ana, bo.seat.pk)
    assert guests_seats() == ["Ana", "Bo"]


@pytest.mark.parametrize(("holders", "wins"), [(["gm"], 0), (["gm", "back"], 1)])
def test_a_stand_ins_result_stays_off_the_characters_record(holders, wins):
    gm, ana, *_ = hunt()
    character = CharacterFactory(owner=ana.user, ruleset="hunt", sheet=ana.seat.sheet)
    Seat.objects.filter(name="Ana").update(character=character)
    for holder in holders:
        give(gm, ana, holder)
    use(gm, "remove_monster", seat="Imp")
    assert Character.objects.with_record().get().wins == wins


@pytest.mark.parametrize("to", ["gm", "account"])
def test_taking_a_seat_shows_the_gm_nothing_of_its_sealed_choice(to):
    gm, ana, *_ = hunt(options=SEALED)
    ana.choose(action="dodge")
    assert "You sealed" not in give(gm, ana, to, account=gm.user.username).text
    assert gm.viewer.own_answer(ana.seat) is None
    give(gm, ana, "back")
    assert "You sealed <b>Dodge" in page(ana)


def test_bad_handovers_are_explained():
    gm, ana, *_ = hunt()
    for seat, account, why in [
        (ana, "", "Say whose account."),
        (ana, "nobody", "Nobody here is called “nobody”."),
        (gm, ana.user.username, "Only the GM or a bot can play Imp."),
    ]:
        assert why in post(gm, "hand-over", seat=seat.seat.pk, to="account", account=account).text


def test_whoever_plays_an_npc_referees_and_may_let_it_run_itself():
    ana = tables.challenge(gm=UserFactory())
    npc = CharacterFactory(name="Ogre", owner=ana.encounter.gm, is_npc=True)
    gm = tables.Player(ana.encounter, npc.owner, "Ogre")
    challenges.accept(gm.viewer, npc, accepts_death=True)
    use(gm, "set_hp", seat="Ogre", hp=9)
    give(gm, gm, "bot")
    assert (gm.hp, gm.seat.character, awaited(gm)) == (9, npc, ["Ana"])


def test_the_gm_picks_a_bots_level():
    gm, ana, *_ = hunt()
    assert "The GM lets the hard bot play Ana." in give(gm, ana, "hard").text
    assert awaited(gm) == ["Ana"]
    give(gm, ana, "easy")
    assert (ana.seat.bot, last_step(gm).record.answers[0].by) == ("easy", "bot")
