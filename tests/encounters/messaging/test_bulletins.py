import re
from datetime import timedelta

import pytest
from django.template.loader import render_to_string
from django.urls import reverse

from encounters.actions import challenges, play
from encounters.messaging import bulletins
from encounters.messaging.discord import escape, pages, read_url
from encounters.models import Encounter, Group
from encounters.models.notifications import Bulletin, Webhook
from encounters.refusals import Refused
from rulesets.engine.log import Interrupt
from tests import tables
from tests.factories import UserFactory
from tests.servers import free_port
from tests.tables import Player
from tests.waiting import move, notices, post

pytestmark = pytest.mark.django_db

TOKEN = "made-up_Token"
URL = f"https://discord.com/api/webhooks/123456789012345678/{TOKEN}"


@pytest.fixture
def duel(discord, wait):
    """A duel whose webhook has had its greeting."""
    ana, bo = tables.duel()
    assert post(ana, "table-webhook", url=URL).status_code == 200
    wait()
    assert said(discord)[0] == "This table's fight will be posted here."
    discord.taken.clear()
    discord.paths.clear()
    return ana, bo


def said(discord):
    return [embed["description"] for message in discord.taken for embed in message["embeds"]]


@pytest.mark.parametrize(
    ("url", "thread_id"),
    [
        (f" {URL}/\n", ""),
        (f"<{URL}?wait=true>", ""),
        (URL.replace("discord.com/api", "canary.DiscordApp.com/api/v10"), ""),
        (f"{URL}?thread_id=42", "42"),
    ],
)
def test_a_url_is_read_as_people_paste_it(url, thread_id):
    expected = {"discord_id": "123456789012345678", "token": TOKEN, "thread_id": thread_id}
    assert read_url(url) == expected


@pytest.mark.parametrize(
    "url",
    [
        "",
        URL.replace("https", "http"),
        URL.replace("discord.com", "discord.com.example.org"),
        URL.replace("discord.com", "discord.com@example.org"),
        URL.replace("discord.com", "discord.com:8443"),
        URL.replace(TOKEN, "../../users"),
        f"{URL}/slack",
        f"{URL}?thread_id=x",
        "https://discord.com/channels/1/2",
    ],
)
def test_only_a_discord_webhook_is_accepted(url):
    with pytest.raises(Refused, match="isn't a Discord webhook"):
        read_url(url)


def test_players_words_stay_words():
    words = "@everyone <@1> **[a](https://example.org)**\n- # b"
    assert (
        escape(words) == r"\@everyone \<\@1\> \*\*\[a\](https\://example.org)\*\*" "\n" r"\- \# b"
    )


@pytest.mark.parametrize(
    ("words", "escaped"),
    [
        ("1000. That should hit!", r"1000\. That should hit!"),
        ("Ana\n 2. Bo hits for 3.", "Ana\n 2\\. Bo hits for 3."),
        ("Sir :skull: of Note: a knight", r"Sir \:skull: of Note: a knight"),
    ],
)
def test_players_words_become_no_list_or_emoji(words, escaped):
    assert escape(words) == escaped


@pytest.mark.parametrize("start", ["", "a", "🐉"])
def test_a_long_line_is_never_cut_between_a_mark_and_its_escape(start):
    words = start + "*\\" * 3000
    assert "".join(re.sub(r"\\(.)", r"\1", page) for page in pages([escape(words)])) == words


@pytest.mark.parametrize("address", ["http://gamebox:8000", "http://localhost", "http://[::1]:80"])
def test_an_address_that_discord_will_not_link_is_spelt_out(duel, discord, wait, settings, address):
    settings.PUBLIC_URL = address
    for _ in range(2):
        bulletins.queue(duel[0].encounter, ["x" * 2990])
    wait()
    wait()
    assert said(discord) == ["x" * 2990] * 2
    assert discord.taken[0]["embeds"][0]["footer"]["text"] == address + duel[0].url("table")


@pytest.mark.parametrize(
    ("status", "body", "advice"),
    [
        (403, {"code": 160005}, "thread is locked"),
        (400, {"code": 160005}, "thread is locked"),
        (403, {"code": 50083}, "thread is locked"),
        (403, {"code": 50013}, "let this webhook post"),
        (403, "A firewall", "be reached"),
        (404, "A proxy", "be reached"),
    ],
)
def test_messages_wait_for_what_can_be_mended(duel, discord, wait, status, body, advice):
    ana, _ = duel
    discord.replies.append((status, body, {}))
    bulletins.queue(ana.encounter, ["first"])
    wait()
    assert advice in ana.client.get(ana.url("table")).text
    wait(seconds=5)
    assert (said(discord), Webhook.objects.get().trouble) == (["first"], "")


@pytest.mark.parametrize(
    ("status", "code", "advice"),
    [
        (400, 220001, "For a forum post"),
        (400, 10003, "no such thread"),
        (404, 10003, "no such thread"),
        (400, 200000, "filters"),
        (403, 200000, "filters"),
        (400, 50035, "was left out"),
    ],
)
def test_the_advice_fits_the_refusal(duel, discord, wait, status, code, advice):
    discord.replies.append((status, {"code": code}, {}))
    bulletins.queue(duel[0].encounter, ["first"])
    wait()
    wait()
    assert advice in Webhook.objects.get().trouble
    assert (len(discord.paths), Bulletin.objects.count()) == (1, 0)


def test_a_refused_bulletin_takes_no_other_with_it(duel, discord, wait):
    discord.replies += [(400, {"code": 200000}, {})] * 2
    for text in "rude", "second", "third":
        bulletins.queue(duel[0].encounter, [text])
    for _ in range(4):
        wait()
    assert said(discord) == ["second", "third"]


def test_a_channel_hears_the_reveal_but_not_the_seal(duel, discord, wait):
    ana, bo = duel
    move(ana)
    wait()
    assert not discord.paths
    move(bo)
    play.yield_fight(bo.viewer, bo.seat.pk)
    wait()
    reveal, result = said(discord)
    assert reveal.startswith("**Ana chooses: ")
    assert reveal.endswith("Waiting for **Ana** and **Bo**.")
    assert result.endswith("**Ana wins.**")
    assert discord.taken[0]["allowed_mentions"] == {"parse": []}
    assert discord.paths == [f"/api/v10/webhooks/123456789012345678/{TOKEN}?wait=true"]
    assert challenges.rematch(ana.viewer, ana.seat.pk).pk == Webhook.objects.last().encounter_id


def test_a_channel_hears_an_interrupt_but_no_hidden_number(discord, wait):
    commands = [
        {"command": "announce", "text": "The roof falls."},
        {"command": "set_hp", "seat": "Imp", "hp": 2987},
    ]
    gm, *hunters = tables.hunt(
        monsters={"Imp": {"role": "monster", "base_hp": 4321}},
        interrupts=[Interrupt(1, {"round": 2}, commands)],
        options={"monster_hp": "words"},
        time_limit=timedelta(hours=1),
    )
    post(gm, "table-webhook", url=URL)
    while gm.encounter.round < 2:  # and no further, since by round 3 the Imp may have won
        tables.play_out(gm, *hunters, most_moves=1)
    while Bulletin.objects.exists():
        wait(seconds=1)
    text = "\n".join(said(discord))
    assert "The roof falls." in text
    assert f", until <t:{int(gm.encounter.clock.due_at.timestamp())}:f>." in text
    assert "2987" in gm.client.get(gm.url("table")).text
    assert "2987" not in text

    wait(minutes=45)
    assert said(discord)[-1].startswith("Time is short. Waiting for ")


def test_long_news_is_split_to_fit_and_keeps_its_order(duel, discord, wait):
    lines = ["🐉" * 5000, *(f"{n} " + "x" * 900 for n in range(20))]
    bulletins.queue(duel[0].encounter, lines)
    short = [str(n) for n in range(25)]
    for line in short:
        bulletins.queue(duel[0].encounter, [line])
    while Bulletin.objects.exists():
        wait(seconds=1)
    assert "".join(said(discord)).replace("\n", "") == "".join(lines + short)


@pytest.mark.parametrize(
    ("reply", "seconds"),
    [
        ((429, {"retry_after": 64.5, "global": False}, {"Retry-After": "65"}), 64.5),
        ((429, "Slow down", {"Retry-After": "30"}), 30),
        ((502, "Bad gateway", {}), 5),
        ((307, {}, {"Location": "/elsewhere"}), 5),
        ((200, {}, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2"}), 2),
    ],
)
def test_the_next_call_waits_as_long_as_it_should(duel, discord, wait, reply, seconds):
    discord.replies.append(reply)
    bulletins.queue(duel[0].encounter, ["first"])
    wait()
    bulletins.queue(duel[0].encounter, ["second"])
    wait(seconds=seconds - 0.1)
    assert len(discord.paths) == 1
    wait(seconds=0.1)
    assert said(discord) == ["first", "second"]
    assert len(set(discord.paths)) == 1


def test_a_global_limit_holds_every_webhook(duel, discord, wait):
    other, _ = tables.duel()
    bulletins.queue(duel[0].encounter, ["first"])
    post(other, "table-webhook", url=URL)
    discord.replies.append((429, {"retry_after": 10, "global": True}, {}))
    wait()
    wait(seconds=9)
    assert len(discord.paths) == 1
    wait(seconds=1)
    assert len(discord.taken) == 2


def test_a_404_is_the_last_call(duel, discord, wait):
    ana, bo = duel
    discord.replies.append((404, {"code": 10015}, {}))
    for _ in range(3):
        tables.play_out(ana, bo, most_moves=2)
        wait(hours=1)
    assert (len(discord.paths), Bulletin.objects.count()) == (1, 0)
    assert "Discord no longer accepts" in bo.client.get(bo.url("table")).text


def test_a_refused_message_holds_up_no_other(duel, discord, wait):
    discord.replies.append((400, {"code": 50035}, {}))
    for text in "first", "second":
        bulletins.queue(duel[0].encounter, [text])
        wait()
    assert said(discord) == ["second"]


def test_the_url_is_never_shown_or_logged(duel, wait, settings, caplog):
    ana, bo = duel
    settings.DISCORD_API = f"http://127.0.0.1:{free_port()}"
    tables.play_out(ana, bo, most_moves=2)
    wait()
    assert "ConnectionError" in caplog.text
    replies = [post(ana, "table-webhook", url=url) for url in (URL, f"{URL}/x")]
    replies += [player.client.get(player.url("table")) for player in duel]
    assert TOKEN not in caplog.text + "".join(reply.text for reply in replies)


def test_everyone_is_told_and_only_some_may_change_it(discord, wait):
    gm, ana, _ = tables.hunt(visibility="public")
    post(gm, "table-webhook", url=URL)
    assert notices(ana) == ["The GM has this fight posted to a Discord channel."]
    assert "This fight is posted there" in ana.client.get(ana.url("table")).text
    for player in ana, Player(gm.encounter, UserFactory()):
        assert post(player, "table-webhook", url=URL).status_code == 403
        assert post(player, "table-webhook", remove="").status_code == 403
    post(gm, "table-webhook", remove="")
    post(gm, "pause")
    wait()
    assert (discord.paths, Webhook.objects.get().token) == ([], "")


def test_a_group_hears_only_of_tables_that_are_not_private(discord, wait, client):
    group, gm, member = Group.objects.create(name="The Guild"), UserFactory(), UserFactory()
    group.memberships.create(user=gm, is_gm=True)
    group.memberships.create(user=member)
    route = reverse("group-webhook", args=[group.code])
    for user, status in (UserFactory(), 404), (member, 403), (gm, 302):
        client.force_login(user)
        assert client.post(route, {"url": URL}).status_code == status
    panel = render_to_string("encounters/notifications/group_webhook.html", {"group": group})
    assert "Remove it" in panel
    assert TOKEN not in panel

    tables.duel(group=group, visibility="private")
    hidden_since, _ = tables.duel(group=group, visibility="public")
    Encounter.objects.filter(pk=hidden_since.pk).update(visibility="private")
    ana, _ = tables.duel(group=group, visibility="group")
    wait()
    [message] = discord.taken
    assert [embed["author"]["name"] for embed in message["embeds"]] == ["The Guild", "Ana vs Bo"]
    assert message["embeds"][1]["author"]["url"].endswith(ana.url("table"))
    assert "posted to the channel of" in ana.client.get(ana.url("table")).text

    client.post(route, {"remove": ""})
    assert not Webhook.objects.get().is_on
