import pytest
from django.test import Client

from encounters.actions import handovers, play, trials
from encounters.actions.characters import starters
from encounters.models import Encounter, Holder, Post
from encounters.people import Person
from encounters.table.viewers import Viewer
from encounters.views import lobby
from rulesets.registry import SYSTEMS
from tests import tables
from tests.factories import PASSWORD, CharacterFactory, UserFactory
from tests.hunts import IMP, begin, guest, monster, prepare, press, signed_in

pytestmark = pytest.mark.django_db


def seats(gm):
    return {seat.name: seat for seat in gm.encounter.seats.all()}


def hp(gm):
    return {card.seat: card.bars[0].maximum for card in gm.encounter.cards}


def test_a_guest_needs_a_name_and_a_role_and_takes_one_seat():
    gm, client = prepare(**{"options-pace": "sealed"}), Client()
    link = gm.encounter.get_invite_url()
    assert "Sealed rounds" in client.get(link).text
    assert client.get(gm.url("table")).status_code == 404
    assert "Choose a role" in client.post(link, {"name": "Bo"}).text
    assert "ordinary text" in client.post(link, {"name": "B\u202eo", "role": "tank"}).text
    for _ in range(2):
        page = client.post(link, {"name": "<b>Bo", "role": "tank-as-dps"}, follow=True).text
    [seat] = seats(gm).values()
    assert (seat.holder, seat.sheet) == ("guest", {"role": "tank", "as_dps": True})
    assert "&lt;b&gt;Bo" in page
    assert "<b>Bo" not in page


def test_an_account_brings_a_character_a_starter_or_someone_new():
    gm = prepare()
    own = CharacterFactory(name="Ana", ruleset="hunt", sheet={"role": "tank"})
    link, thief = gm.encounter.get_invite_url(), signed_in(UserFactory())
    assert "valid choice" in thief.post(link, {"character": f"{own.pk}:tank"}).text
    assert "Give your hunter a name" in thief.post(link, {"character": "new"}).text
    signed_in(own.owner).post(link, {"character": f"{own.pk}:tank-as-dps"})
    signed_in(UserFactory()).post(link, {"character": "Nenu Rainsong:healer"})
    thief.post(link, {"character": "new", "name": "Cy", "role": "caster"})
    assert [(s.name, s.character.owner == s.user) for s in seats(gm).values()] == [
        ("Ana", True),
        ("Nenu Rainsong", True),
        ("Cy", True),
    ]
    assert seats(gm)["Ana"].sheet["as_dps"]
    assert seats(gm)["Ana"].character.sheet == {"role": "tank"}


def test_a_revoked_link_is_dead_and_the_seated_stay():
    gm = prepare()
    old, bo = gm.encounter.get_invite_url(), guest(gm)
    assert gm.encounter.invite_key not in bo.get(gm.url("table")).text
    press(gm, "lobby-revoke")
    assert Client().post(old, {"name": "Cy", "role": "tank"}).status_code == 404
    assert bo.get(gm.url("table")).status_code == 200
    guest(gm, "Cy")


def test_a_duels_key_opens_no_lobby():
    ana = tables.challenge(gm=UserFactory())
    referee = tables.Player(ana.encounter, ana.encounter.gm)
    assert Client().get(f"/join/{ana.encounter.invite_key}/").status_code == 404
    for route in ("lobby-add", "lobby-start", "lobby-call-off"):
        assert press(referee, route, role="tank").status_code == 422
    assert press(referee, "lobby-remove", ana.seat.pk).status_code == 422
    assert press(ana, "lobby-leave", ana.seat.pk).status_code == 422


def test_the_forty_seats_count_monsters():
    gm = prepare(monsters=[IMP] * 38)
    guest(gm), guest(gm)
    late = Client().post(gm.encounter.get_invite_url(), {"name": "Cy", "role": "tank"})
    assert "it holds 40 seats" in late.text
    assert press(gm, "lobby-add", role="tank").status_code == 422
    begin(gm)
    assert len(gm.encounter.cards) == 40


@pytest.mark.parametrize("limit", ["JOINS_AN_HOUR", "NEW_GUESTS_AN_HOUR"])
def test_guests_from_one_address_are_throttled(monkeypatch, limit):
    assert getattr(lobby, limit) > 40
    monkeypatch.setattr(lobby, limit, 1)
    gm = prepare()
    guest(gm)
    link, form = gm.encounter.get_invite_url(), {"name": "Cy", "role": "tank"}
    assert Client().post(link, form).status_code == 429
    assert Client().post(link, form, REMOTE_ADDR="192.0.2.7").status_code == 302


def test_the_gm_adds_and_removes_and_a_player_leaves():
    gm = prepare()
    bo, cy = guest(gm), guest(gm, "Cy")
    press(gm, "lobby-add", name="Squire", role="melee")
    press(gm, "lobby-add", role="healer", bot="yes")
    press(gm, "lobby-remove", seats(gm)["Bo"].pk)
    cy.post(gm.url("lobby-leave", seats(gm)["Cy"].pk))
    assert [(s.name, s.holder, s.bot) for s in seats(gm).values()] == [
        ("Squire", "gm", ""),
        ("Nenu Rainsong", "bot", "expert"),
    ]
    assert bo.get(gm.url("table")).status_code == 404


def test_a_hunter_added_with_no_role_fills_the_partys_gap():
    gm = prepare()
    guest(gm, "Ana", "tank-as-dps")
    for _ in range(5):
        press(gm, "lobby-add", role="", bot="yes")
    roles = [seat.sheet["role"] for seat in seats(gm).values() if seat.bot]
    assert roles == ["tank", "healer", "melee", "ranged", "caster"]


def test_a_latecomer_who_leaves_goes_from_the_gms_menus():
    gm = prepare()
    guest(gm)
    begin(gm)
    late, powers = guest(gm, "Cy"), gm.url("console:seat", seats(gm)["Bo"].pk)
    assert "Cy&#x27;s player" in gm.client.get(powers).text
    late.post(gm.url("lobby-leave", seats(gm)["Cy"].pk))
    menus = gm.client.get(powers).text
    assert ("Bo&#x27;s player" in menus, "Cy&#x27;s player" in menus) == (True, False)


def test_only_the_gm_runs_the_lobby():
    gm = prepare()
    bo, _ = guest(gm), guest(gm, "Cy")
    revision, cy = gm.encounter.revision, seats(gm)["Cy"].pk
    routes = [("lobby-remove", cy), ("lobby-leave", cy)]
    routes += [(f"lobby-{name}",) for name in ("add", "revoke", "monster-hp", "start", "call-off")]
    for client, status in ((bo, 403), (prepare().client, 404), (Client(), 404)):
        for route in routes:
            response = press(gm, *route, client=client, role="tank", seat="Cinder Imp", hp=1)
            assert response.status_code == status, route
    assert gm.encounter.revision == revision


def test_monsters_hp_follows_the_party_until_the_gm_fixes_it():
    gm = prepare(monsters=[IMP, IMP, IMP])
    assert "at least one hunter" in press(gm, "lobby-start").text
    guest(gm), guest(gm)
    assert "6 HP for this party" in gm.client.get(gm.url("table")).text
    for name, points in (("Cinder Imp", 3), ("Cinder Imp 2", 50), ("Cinder Imp 3", 9)):
        press(gm, "lobby-monster-hp", seat=name, hp=points)
    press(gm, "lobby-monster-hp", seat="Cinder Imp 3", hp="")
    assert press(gm, "lobby-monster-hp", seat="Cinder Imp", hp=0).status_code == 422
    assert press(gm, "lobby-monster-hp", seat="Bo", hp=5).status_code == 409
    guest(gm)
    begin(gm)
    assert [hp(gm)[f"Cinder Imp{n}"] for n in ("", " 2", " 3")] == [3, 50, 8]
    assert press(gm, "lobby-start").status_code == 409
    assert press(gm, "lobby-remove", seats(gm)["Bo"].pk).status_code == 409


def test_players_fetch_no_hidden_number_note_or_interrupt():
    user = UserFactory()
    beast = monster(user, notes="Fears bells", sheet={"role": "monster", "base_hp": 73137})
    ambush = {"announcement": "An ambush", "round": 9, "pick": "ready:Squall Roc"}
    gm = prepare(
        user, monsters=[{"pick": beast.pk}], interrupts=[ambush], **{"options-monster_hp": "words"}
    )
    bo = guest(gm)

    def fetched():
        pages = [bo.get(gm.url(name)).text for name in ("table", "table-live", "log")]
        return "".join([*pages, Client().get(gm.encounter.get_invite_url()).text])

    in_lobby = fetched()
    assert "73137" in gm.client.get(gm.url("table")).text
    begin(gm)
    text = in_lobby + fetched()
    assert "Grendel" in text
    assert not [s for s in ("73137", "Fears bells", "An ambush", "Squall Roc") if s in text]


def test_a_latecomer_waits_under_a_name_that_no_monster_needs():
    gm = prepare(interrupts=[{"announcement": "Hiss", "round": 9, "pick": "ready:Mire Adder"}])
    guest(gm, "cinder imp")
    begin(gm)
    prompt, late = gm.encounter.prompt, guest(gm, "Mire Adder")
    assert {name: seat.in_fight for name, seat in seats(gm).items()} == {
        "cinder imp 2": True,
        "Cinder Imp": True,
        "Mire Adder 2": False,
    }
    assert "waiting for the GM to let you in" in late.get(gm.url("table")).text
    assert gm.encounter.prompt == prompt
    assert gm.encounter.invite_key in gm.client.get(gm.url("table")).text


def test_a_hunt_that_is_called_off_takes_nobody():
    gm = prepare()
    press(gm, "lobby-call-off")
    late = Client().post(gm.encounter.get_invite_url(), {"name": "Cy", "role": "tank"})
    assert (late.status_code, seats(gm)) == (410, {})


def test_a_guest_keeps_the_seat_with_its_sealed_choice_and_posts():
    gm, user = prepare(**{"options-pace": "sealed"}), UserFactory()
    bo = guest(gm)
    begin(gm)
    seat, hunt = seats(gm)["Bo"], gm.encounter
    as_guest = Viewer(hunt, Person(guest_key=seat.guest_key))
    play.choose(as_guest, seat.pk, hunt.prompt, {"action": "dodge"})
    Post.objects.create(encounter=hunt, guest_key=seat.guest_key, speaker="Bo", text="Hello")
    assert press(gm, "keep-seat", client=bo).status_code == 401
    assert press(gm, "keep-seat").status_code == 403

    bo.post("/accounts/login/", {"login": user.username, "password": PASSWORD})
    assert 'id="keep-seat"' in bo.get(gm.url("table")).text
    press(gm, "keep-seat", client=bo)
    seat = seats(gm)["Bo"]
    assert (seat.user, seat.guest_key, seat.character.owner) == (user, "", user)
    assert Viewer(gm.encounter, Person(user)).own_answer(seat).choice["action"] == "dodge"
    assert Post.objects.get().author == user


def guest_then(user, key):
    client = signed_in(user)
    session = client.session
    session["guest_key"] = key
    session.save()
    return client


def test_keeping_one_seat_keeps_trials_and_lent_seats_too():
    gm, user = prepare(), UserFactory()
    guest(gm)
    begin(gm)
    seat = seats(gm)["Bo"]
    handovers.give_to_gm(gm.viewer, seat.pk)
    person, (own, rival, *_) = Person(guest_key=seat.guest_key), starters(None, SYSTEMS["stamina"])
    first, second = (trials.spar(person, own, rival, bot="random") for _ in range(2))

    press(tables.Player(first, user), "keep-seat", client=guest_then(user, seat.guest_key))
    assert not Encounter.objects.filter(is_trial=True).exists()
    assert second.seats.get(user=user).character is None
    handovers.give_back(gm.viewer, seat.pk)
    assert seats(gm)["Bo"].user == user


def test_nobody_keeps_both_sides_of_a_duel():
    ana, bo = tables.duel()
    ana.encounter.seats.filter(name="Bo").update(holder=Holder.GUEST, user=None, guest_key="key")
    assert press(ana, "keep-seat", client=guest_then(ana.user, "key")).status_code == 422
    assert bo.seat.user is None
