import json

import pytest

from encounters.actions import gm, rolls
from encounters.exports import archive
from encounters.models import Encounter
from encounters.refusals import NotAllowed, Refused, Stale
from rulesets import verify
from rulesets.engine.log import Opened
from tests import tables
from tests.factories import UserFactory

pytestmark = pytest.mark.django_db

HTMX = {"HX-Request": "true"}
DOWNLOADS = [f"export-{kind}" for kind in ("markdown", "bbcode", "discord", "csv", "json")]


def post(player, text, speaker=None):
    data = {"text": text, "speaker": speaker or player.seat.pk, "nonce": "ab" * 16}
    return player.client.post(player.url("post-write"), data, headers=HTMX)


def made(player):
    records = [entry.record for entry in player.encounter.entries.filter(kind="notice")]
    return [roll for record in records if record.free for roll in record.free.rolls]


def exported(player):
    return json.loads(b"".join(archive.write(player.viewer)))


def read(player, route, **query):
    return player.client.get(player.url(route), query).getvalue().decode()


def test_a_roll_in_a_post_follows_it_and_changes_nothing():
    ana, bo = tables.duel()
    tables.play_out(ana, most_moves=1)
    before = ana.encounter
    post(ana, "I run at it. /roll 2d6+3 to leap <the> gap\nThe /roll command is handy.")
    after, [roll] = ana.encounter, made(ana)
    assert after.posts.get().text == "I run at it. \nThe /roll command is handy."
    assert (roll.seat, int(roll.result)) == ("Ana", sum(roll.thrown[0].faces) + 3)
    assert (after.fight, after.prompt, after.secret) == (before.fight, before.prompt, before.secret)
    assert after.seals.count() == 1
    assert "to leap &lt;the&gt; gap" in read(bo, "table")
    for route in DOWNLOADS:
        assert "to leap" in read(bo, route), route
    tables.play_out(ana, bo, most_moves=3)
    assert archive.check(bo.viewer).free_rolls == 1


def test_a_bad_roll_refuses_the_whole_post():
    ana, _ = tables.duel()
    for text, cause in ("Ha!\n/roll 200d6", "100 dice"), ("Ha!\n/gmroll d6", "Only the GM"):
        assert cause in post(ana, text).text
    assert not ana.encounter.posts.exists()


def test_no_undo_takes_it_back():
    referee, ana, bo = tables.hunt()
    tables.play_out(referee, ana, bo, most_moves=3)
    post(ana, "/r d100 for luck")
    gm.undo(referee.viewer, referee.encounter.prompt)
    [entry] = [each for each in exported(bo)["entries"] if "free" in each["record"]]
    assert not entry["undone"]
    assert archive.check(referee.viewer).free_rolls == 1


@pytest.mark.parametrize("typed_rolls", [False, True])
def test_a_secret_roll_is_the_gms_alone_even_after_the_fight(typed_rolls):
    referee, ana, _ = tables.hunt(typed_rolls=typed_rolls)
    post(referee, "/gmroll d1000000 for the ambush", speaker="narrator")
    gm.use_power(referee.viewer, referee.encounter.prompt, {"command": "retreat"}, "Dusk")
    assert referee.encounter.is_finished
    for route in "table", "table-live", "log", *DOWNLOADS:
        is_for_pasting = route in DOWNLOADS[:3]
        assert ("for the ambush" in read(referee, route)) != is_for_pasting, route
        page = read(ana, route, show="proof")
        assert "rolls in secret" in page, route
        assert "ambush" not in page, route
        assert "ab" * 16 not in page, route
    reports = [archive.check(each.viewer) for each in (referee, ana)]
    assert [(r.free_rolls, r.unchecked_rolls) for r in reports] == [(1, 0), (0, 1)]


def test_an_open_roll_does_not_publish_the_nonce_of_a_secret_one_beside_it():
    referee, ana, _ = tables.hunt()
    post(referee, "/roll d6\n/gmroll d6", speaker="narrator")
    hidden = exported(referee)["entries"][-1]["record"]["free"]
    assert hidden["commitment"]
    assert hidden["nonce"] not in json.dumps(exported(ana))


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda record: record.update(text="Ana rolls d6: 7."), "text isn't what was rolled"),
        (lambda record: record["free"].update(nonce="00"), "the nonce give"),
        (lambda record: record["free"].update(secret="00"), "hash was shown beforehand"),
    ],
)
def test_a_forged_roll_does_not_verify(forge, cause):
    ana, _ = tables.duel()
    post(ana, "/roll 9d1000")
    log = exported(ana)
    forge(log["entries"][-1]["record"])
    with pytest.raises(verify.Unsound, match=cause):
        verify.verify(json.dumps(log).encode())


def test_an_older_table_promises_from_its_second_roll():
    ana, _ = tables.duel()
    opened = ana.encounter.entries.filter(sequence=1)
    opened.update(record=Opened(opened.get().record.next_hash))
    Encounter.objects.update(roll_secret="")
    for _ in range(3):
        post(ana, "/roll d6")
    report = archive.check(ana.viewer)
    assert (report.free_rolls, report.unchecked_rolls) == (2, 1)


def test_a_call_for_a_roll():
    referee, ana, bo = tables.hunt()
    seats = [each.seat.pk for each in (referee, ana, bo)]
    rolls.call(referee.viewer, rolls.read("d20 to spot the trap"), seats)
    assert [roll.seat for roll in made(ana)] == ["Imp"]
    assert ana.user.notifications.get().text == "The GM calls for a roll: d20 to spot the trap"
    [asked] = ana.seat.called_rolls
    with pytest.raises(NotAllowed):
        rolls.answer(bo.viewer, ana.seat.pk, asked["number"])
    rolls.answer(ana.viewer, ana.seat.pk, asked["number"])
    rolls.withdraw(referee.viewer, asked["number"])
    for player in ana, bo:
        with pytest.raises(Stale):
            rolls.answer(player.viewer, player.seat.pk, asked["number"])
    assert [(roll.seat, roll.label) for roll in made(ana)[1:]] == [("Ana", "to spot the trap")]


def test_nobody_is_called_on_for_a_roll_that_cannot_be_made():
    referee, ana, _ = tables.hunt()
    with pytest.raises(Refused, match="100 dice"):
        rolls.call(referee.viewer, rolls.read("500d6"), [ana.seat.pk])


def test_a_spectator_cannot_roll():
    ana, _ = tables.duel(visibility="public")
    with pytest.raises(NotAllowed):
        rolls.roll(tables.Player(ana.encounter, UserFactory()).viewer, [rolls.read("d6")], None)
