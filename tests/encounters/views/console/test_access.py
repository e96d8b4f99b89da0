import re

import pytest
from django.test import Client

from encounters.actions import gm as actions
from encounters.actions import handovers
from encounters.models import Visibility
from encounters.models.hunts import PreparedInterrupt, Quarry
from encounters.refusals import NotAllowed
from encounters.urls.console import routes
from tests import tables
from tests.factories import UserFactory

from .clicks import HTMX, IMP, arrive, awaited, click, hunt, page, picks, post, use

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("visibility", [Visibility.PRIVATE, Visibility.PUBLIC])
def test_no_route_serves_a_player_a_stranger_or_another_gm(visibility):
    gm, ana, *_ = hunt(visibility=visibility)
    other_gm, *_ = tables.hunt()
    ana.choose(action="pass")
    before, outside = gm.encounter.revision, 403 if visibility == Visibility.PUBLIC else 404
    data = {"prompt": gm.encounter.prompt, "seen": gm.encounter.length}
    for client, status in (ana.client, 403), (other_gm.client, outside), (Client(), outside):
        for route in routes:
            args = {"seat": ana.seat.pk, "power": "retreat"}
            url = gm.url(f"console:{route.name}", *map(args.get, route.pattern.converters))
            send = client.get if route.name in ("question", "seat") else client.post
            assert send(url, data, headers=HTMX).status_code == status, route.name
    assert gm.encounter.revision == before
    assert "/console/" not in page(ana)


def test_every_action_checks_who_is_asking_under_the_lock():
    gm, ana, *_ = hunt()
    seat, late, prompt = ana.seat.pk, arrive(gm).seat.pk, gm.encounter.prompt
    for action, *args in [
        (actions.use_power, 99, {"command": "retreat"}, "Why"),
        (actions.add_monster, 99, "Imp", IMP, "Why"),
        (actions.undo, prompt),
        (lambda viewer: actions.admit(viewer, late, scale_monsters=False),),
        (actions.turn_away, late),
        (actions.act_for, seat, prompt, {"action": "pass"}),
        (actions.skip, seat, prompt),
        (actions.answer_for_the_rest, prompt),
        (handovers.give_to_gm, seat),
        (handovers.give_to_bot, seat),
        (handovers.give_to_account, seat, gm.user),
        (handovers.give_to_neighbour, seat, late),
        (handovers.give_back, seat),
    ]:
        with pytest.raises(NotAllowed):
            action(ana.viewer, *args)


def test_a_gm_cannot_reach_another_tables_seat():
    gm, *_ = hunt()
    other_gm, stranger, _ = tables.hunt()
    for name, player in ("skip", stranger), ("turn-away", arrive(other_gm)):
        assert post(gm, name, player.seat.pk).text == "That seat isn't at this table."


def test_a_co_gm_has_the_console():
    gm, ana, *_ = hunt()
    helper = tables.Player(gm.encounter, UserFactory())
    gm.encounter.co_gms.add(helper.user)
    use(helper, "set_hp", seat="Ana", hp=1)
    assert ana.hp == 1


def test_a_referee_cannot_play_for_a_duelist():
    ana, bo = tables.duel(gm=UserFactory())
    gm, seat = tables.Player(ana.encounter, ana.encounter.gm), ana.seat.pk
    choice = picks(**ana.viewer.asked["Ana"].safe_choice())
    for name, *args in ("skip", seat), ("act-for", seat), ("answer-for-the-rest",):
        assert post(gm, name, *args, **choice).status_code == 403
    assert gm.client.get(gm.url("console:question", seat)).status_code == 403
    assert post(gm, "hand-over", seat=seat, to="gm").status_code == 422
    with pytest.raises(NotAllowed):
        handovers.give_to_gm(gm.viewer, seat)
    assert awaited(bo) == ["Ana", "Bo"]


def test_hidden_numbers_notes_and_unfired_interrupts_reach_no_player_or_spectator():
    ambush = PreparedInterrupt(announcement="Ambush from the reeds", round=9)
    gm, ana, *_ = hunt(
        imp={"role": "monster", "base_hp": 91357},
        interrupts=[ambush.armed(1, "Imp")],
        options={"monster_hp": "words"},
        visibility=Visibility.PUBLIC,
    )
    ambush.hunt = gm.encounter
    ambush.save()
    Quarry.objects.create(hunt=gm.encounter, name="Imp", notes="Fears salt")
    use(gm, "set_hp", seat="Imp", hp=42761)
    use(gm, "set_hp", seat="Imp", hp=38529)
    click(gm, "undo")
    numbers, private = ["91357", "42761", "38529"], ["Fears salt", "Ambush from the reeds"]

    def fetched(client):
        pages = [client.get(gm.url(name), headers=HTMX) for name in ("table", "table-live", "log")]
        refusals = [
            client.post(gm.url("console:use-power", "set_hp"), {"seat": "Imp"}, follow=True),
            client.get(gm.url("console:question", gm.seat.pk)),
            ana.post_choice(action="heal", target="Imp"),
        ]
        return "".join(response.text for response in pages + refusals)

    def found(text):
        # As whole words, since a token or a hash may hold any digits.
        return [s for s in numbers + private if re.search(rf"\b{s}\b", text)]

    assert found(page(gm)) == numbers + private
    for client in ana.client, Client():
        assert "bloodied" in (text := fetched(client))
        assert found(text) == []
    use(gm, "retreat")
    assert found(page(ana)) == numbers
