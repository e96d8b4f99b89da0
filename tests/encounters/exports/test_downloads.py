import csv
import json
import re
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import reverse

from encounters.actions import posts
from encounters.exports import export_json, export_markdown, reading
from encounters.models import Encounter
from encounters.views.exports import CHECKS_A_MINUTE
from rulesets.registry import SYSTEMS
from tests import logs, tables
from tests.factories import UserFactory
from tests.logs import same_secrets  # noqa: F401
from tests.writing import say

pytestmark = pytest.mark.django_db

FILES = [
    "export.md",
    "export.bbcode",
    "export.discord",
    "export.csv",
    "export.json",
    "scenario.json",
]
EVERYTHING = [*FILES, "rounds/1/", "check/"]


def text(response):
    return response.getvalue().decode()


def fetch(player, name, client=None):
    return (client or player.client).get(player.url("log") + name)


def rows(player):
    content = text(fetch(player, "export.csv"))
    assert content.startswith("\ufeffentry,")
    return list(csv.DictReader(StringIO(content[1:], newline="")))


def test_markdown_stands_alone():
    with tables.loaded_dice(9, 2):
        ana, bo = tables.duel("parity", stakes="The last pie", options={"hostile": True})
        ana.choose()
        bo.choose()
    say(ana, "She *lunges*.")
    logs.command(bo, "yield", seat="Bo")
    written = export_markdown(ana.viewer)
    assert written == text(fetch(ana, "export.md"))
    for expected in [
        "# Ana vs Bo\n",
        "- **System**: Parity Duel\n",
        "- **Stakes**: The last pie\n",
        "- **Result**: Ana wins.\n",
        f"- **Bo**: Played by {bo.user}.",
        "## Round 1\n\n- **Ana chooses: Roll.**\n- **Bo chooses: Roll.**\n",
        "- Ana rolls 1d10 for the duel die: 9.\n",
        "**Ana**:\n> She *lunges*.\n",
        f"- Entered by {bo.user}: yield.\n- Bo yields.\n",
    ]:
        assert expected in written


def test_who_really_acted_and_what_was_undone():
    gm, ana, _ = logs.eventful_hunt()
    markdown, bbcode = text(fetch(ana, "export.md")), text(fetch(ana, "export.bbcode"))
    assert f"Imp chooses: Pass (played by {gm.user}, as GM)." in markdown
    assert f"The last move is taken back by {gm.user}. Reason: Too soon" in markdown
    assert "- (Undone) ~~Ana rolls 1d1000 for initiative: 0 (typed in).~~" in markdown
    assert "[*](Undone) [i]Wisp appears, and acts from the next round.[/i]" in bbcode

    found = rows(ana)
    rolls = [r for r in found if r["kind"] == "roll" and r["seat"] == "Ana"]
    assert [(r["die"], r["face"], r["rolled_for"], r["undone"]) for r in rolls] == [
        ("d1000", "0", "initiative", "yes"),
        ("d1000", "700", "initiative", ""),
        ("d1000", "1000", "the AOE", ""),
    ]
    choices = [r for r in found if r["kind"] == "choice" and r["seat"] == "Ana"]
    assert {r["actor"] for r in choices} == {str(ana.user)}
    assert [r["text"] for r in found if r["kind"] == "result"] == ["Hunters win."]


def test_players_text_stays_text():
    name = "=1+1 [b]<i>@everyone*"
    gm, hunter = tables.hunt({name: {"role": "tank"}}, stakes="x;=cmd|calc [img]<img>")
    Encounter.objects.update(title='-"Å"/\\ <h1>[url]')
    say(hunter, "+SUM(A1)\n=A2 <script> [color=red]")
    logs.command(gm, "announce", "[quote]<u>", text="\t@here\n# Big")

    for file in "export.md", "export.bbcode":
        written = text(fetch(gm, file))
        assert not re.search(r"<[a-z]|@[a-z]|\[(img|url|color)[^\\]*\]|\n# Big", written)
        assert "[b]<" not in written
    for delimiter in ",;":
        table = csv.reader(StringIO(text(fetch(gm, "export.csv")), newline=""), delimiter=delimiter)
        assert not [cell for row in table for cell in row if re.match(r"\s*[=+\-@]", cell)]
    assert f"'{name}" in {row["seat"] for row in rows(gm)}
    disposition = fetch(gm, "export.csv")["Content-Disposition"]
    assert disposition == "attachment; filename*=utf-8''%C3%A5-h1url.csv"


def test_a_hidden_post_leaves_only_its_mark():
    ana, bo = logs.fight("parity", moves=2)
    posts.set_hidden(ana.viewer, say(ana, "Regrettable").pk, is_hidden=True)
    for name in EVERYTHING:
        assert "Regrettable" not in text(fetch(ana, name))
    assert "This post was hidden by its author." in text(fetch(bo, "export.bbcode"))
    assert logs.exported(bo)["entries"][-1]["post"]["hidden"]


def test_no_download_gives_away_a_sealed_choice_a_hidden_number_or_an_unfired_interrupt():
    gm, ana, bo = logs.hiding_hunt(visibility="public")
    ana.choose(action="dodge")
    answer = ana.viewer.own_answer(ana.seat)
    secrets = f"(?i)dodge|trapdoor|{answer.nonce}|{answer.salt}|{gm.encounter.secret}"
    numbers = r"(?<![\w.])(7319|64[12]\d)\b"
    for client in Client(), ana.client, bo.client, gm.client:
        for name in EVERYTHING:
            assert not re.search(secrets, text(fetch(gm, name, client))), name
    for name in EVERYTHING:
        for client in Client(), bo.client:
            assert not re.search(numbers, text(fetch(gm, name, client))), name
        is_for_the_gm = name in ("export.csv", "export.json")
        assert bool(re.search(numbers, text(fetch(gm, name)))) == is_for_the_gm, name

    logs.command(gm, "retreat")
    for name in FILES[:5]:
        written = text(fetch(gm, name, Client()))
        assert re.search(numbers, written)
        assert not re.search("(?i)dodge|trapdoor", written)


def test_a_private_or_revoked_log_is_a_404():
    ana, _ = logs.fight("parity", moves=2, visibility="unlisted")
    code, key = ana.encounter.code, ana.encounter.share_key
    stranger = tables.Player(ana.encounter, UserFactory()).client

    def statuses(client, code):
        return {client.get(reverse("log", args=[code]) + name).status_code for name in EVERYTHING}

    assert statuses(Client(), key) == {200}
    assert statuses(stranger, code) == {404}
    for name in EVERYTHING:
        response = Client().get(reverse("log", args=[key]) + name)
        assert response["X-Robots-Tag"].startswith("noindex")
        assert "no-store" in response["Cache-Control"]
        assert not re.search(f"{code}|{ana.encounter.invite_key}", text(response))

    Encounter.objects.update(share_key="0" * 32)
    assert statuses(Client(), key) == {404}
    Encounter.objects.update(visibility="private")
    assert statuses(stranger, "0" * 32) == statuses(Client(), code) == {404}


def test_a_long_log_is_read_in_batches(monkeypatch, django_assert_max_num_queries):
    ana, _ = logs.fight("parity", moves=4)
    whole = export_json(ana.viewer)
    for size in 1, 3, ana.encounter.length:
        monkeypatch.setattr(reading, "BATCH", size)
        viewer = ana.viewer
        with django_assert_max_num_queries(viewer.encounter.length // size + 2):
            assert export_json(viewer) == whole


def test_a_table_that_has_not_begun():
    ana = tables.challenge()
    assert [fetch(ana, name).status_code for name in FILES] == [200] * 5 + [404]
    assert "The fight hasn't begun." in text(fetch(ana, "export.md"))


def test_one_round_as_a_page_or_a_fragment():
    ana, _ = logs.fight("parity", moves=4)
    say(ana, "</textarea> *Two.*")
    page = text(fetch(ana, "rounds/2/"))
    assert "## Ana vs Bo: Round 2\n" in page
    assert "[i]Two.[/i]" in page
    assert (page.count("Ana chooses"), page.count("</textarea>")) == (3, 3)
    fragment = text(ana.client.get(ana.url("export-round", 2), headers={"HX-Request": "true"}))
    assert fragment in page
    assert "<html" not in fragment
    assert {fetch(ana, f"rounds/{number}/").status_code for number in (9, 10**30)} == {404}


def test_the_check_names_a_fault_and_is_throttled():
    with tables.loaded_dice(*[1] * 12):
        ana, bo = tables.duel("parity", {"hp": 200}, {"hp": 200})
        tables.play_out(ana, bo, most_moves=12)
    assert re.search(r"Entry \d+ doesn&#x27;t hold", text(fetch(ana, "check/")))
    honest, _ = logs.fight("parity", moves=2)
    for _ in range(CHECKS_A_MINUTE - 1):
        assert "The rules give these results." in text(fetch(honest, "check/"))
    assert fetch(honest, "check/").status_code == 429


def reproduce(player, tmp_path):
    (file := tmp_path / "scenario.json").write_bytes(fetch(player, "scenario.json").getvalue())
    call_command(
        "scenario", file, json=True, stdout=(out := StringIO()), stderr=(err := StringIO())
    )
    played, expect = json.loads(out.getvalue()), json.loads(file.read_bytes())["expect"]
    assert expect == {key: played[key] for key in ("finished", "winners", "seats")}
    assert not err.getvalue()
    hp = {card.seat: card.bars[0].value for card in player.encounter.cards}
    assert {name: seat["hp"] for name, seat in expect["seats"].items()} == hp
    return expect


@pytest.mark.parametrize("key", SYSTEMS)
def test_the_scenario_reproduces_the_fight(key, tmp_path):
    player, *_ = logs.fight(key, moves=12)
    assert reproduce(player, tmp_path)["finished"] == player.encounter.is_finished
    assert player.url("export-scenario") in text(fetch(player, ""))


def test_typed_rolls_become_a_scenarios_rolls(tmp_path):
    gm, ana, bo = tables.hunt(typed_rolls=True, interrupts=[logs.UNFIRED])
    assert "has yet to be typed in" in text(fetch(ana, "scenario.json"))
    ana.choose(face=1000)
    bo.choose(face=None)
    gm.choose(face=None)
    reproduce(gm, tmp_path)


def typed_nought():
    gm, ana, bo = tables.hunt(typed_rolls=True)
    ana.choose(face=0)
    bo.choose(face=2)
    gm.choose(face=None)
    return gm


def yielded():
    ana, _ = tables.duel()
    logs.command(ana, "yield", seat="Ana")
    return ana


@pytest.mark.parametrize(
    ("table", "why"),
    [
        (typed_nought, "typed in a 0"),
        (yielded, "a yield"),
        (lambda: tables.hunt(interrupts=[logs.ROAR])[0], "out of turn"),
        (lambda: logs.eventful_hunt()[0], "an undo"),
        (lambda: logs.hiding_hunt()[0], "hides numbers"),
    ],
)
def test_no_scenario_says_why_and_is_not_linked(table, why):
    player = table()
    response, log_page = fetch(player, "scenario.json"), text(fetch(player, ""))
    assert response.status_code == 404
    assert why in text(response)
    assert why in log_page
    assert player.url("export-scenario") not in log_page


def test_downloads_are_limited(client, monkeypatch):
    monkeypatch.setattr("encounters.views.exports.DOWNLOADS_A_MINUTE", 1)
    ana, _ = tables.duel(visibility="public")
    assert [client.get(ana.url("export-csv")).status_code for _ in range(2)] == [200, 429]
