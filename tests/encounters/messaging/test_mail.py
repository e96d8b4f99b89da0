import re
from datetime import timedelta

import pytest
from django.core.mail import EmailMessage
from django.test import Client
from django.urls import reverse

from encounters.actions.acting import acting
from encounters.messaging import leases, mail, news
from encounters.models.notifications import Kind, Letter
from encounters.refusals import Refused
from tests import tables
from tests.factories import UserFactory
from tests.servers import free_port
from tests.waiting import give_address, move, post

pytestmark = pytest.mark.django_db


@pytest.fixture
def duel(smtp, wait):
    """Bo's move has just opened round 2, and Ana hasn't seen it."""
    ana, bo = tables.duel(time_limit=timedelta(days=1))
    give_address(ana.user, bo.user)
    move(ana)
    move(bo)
    return ana, bo


def subjects(smtp):
    return [message["Subject"].removeprefix("[Tabletop] Ana vs Bo: ") for message in smtp.taken]


def test_a_move_is_mailed_once_after_a_minute(duel, smtp, wait):
    ana, _ = duel
    ana.user.time_zone = "Europe/Paris"
    ana.user.save()
    wait(seconds=59)
    assert not smtp.taken
    wait(seconds=1)
    wait(hours=1)
    [message] = smtp.taken
    assert (message["To"], subjects(smtp)) == (f"{ana.user}@example.org", ["Your move"])
    assert f"https://duels.example.org{ana.url('table')}" in message.get_content()
    assert "You have until Tuesday 8 January, 13:00 CET." in message.get_content()
    assert not Letter.objects.exists()


@pytest.mark.parametrize(
    "why_not",
    [
        move,
        lambda ana: ana.client.get(ana.url("table")),
        lambda ana: ana.client.get(ana.url("table-live"), headers={"Tabletop-Seen": "0 0"}),
        lambda ana: ana.user.emailaddress_set.update(verified=False),
        lambda ana: ana.client.post("/inbox/mail/", {"mail": "off"}),
    ],
    ids=["moved", "opened it", "is watching", "unverified", "turned off"],
)
def test_who_is_not_mailed(duel, smtp, wait, why_not):
    why_not(duel[0])
    wait(minutes=1)
    assert not smtp.taken
    assert not Letter.objects.exists()


def test_a_hidden_tab_is_not_looking(duel, smtp, wait):
    ana, _ = duel
    ana.client.get(ana.url("table-live"), headers={"Tabletop-Hidden": "yes"})
    wait(minutes=1)
    assert subjects(smtp) == ["Your move"]


def test_a_nudge_stands_in_for_the_move_and_a_reminder_follows(duel, smtp, wait):
    _, bo = duel
    move(bo)
    post(bo, "nudge")
    for time in {"seconds": 5}, {"minutes": 1}, {"hours": 18}, {"seconds": 5}:
        wait(**time)
    assert subjects(smtp) == ["Bo nudges you to move.", "Your time to move is running out."]


def test_one_click_unsubscribes(duel, smtp, wait):
    ana, _ = duel
    wait(minutes=1)
    [message] = smtp.taken
    assert message["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    path = message["List-Unsubscribe"].strip("<> ").removeprefix("https://duels.example.org")
    stranger = Client(enforce_csrf_checks=True)

    assert stranger.post(path.replace(f"/{ana.user.pk}:", "/0:")).status_code == 404
    assert stranger.get(path).status_code == 200
    assert "Turn email off" in ana.client.get("/inbox/").text
    assert stranger.post(path, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert "Turn email on" in ana.client.get("/inbox/").text
    assert "Turn email off" in ana.client.post("/inbox/mail/", {"mail": "on"}, follow=True).text


def test_without_a_mail_server_the_inbox_says_so_and_nothing_is_queued():
    ana, _ = tables.duel()
    give_address(ana.user)
    assert "This site sends no email" in ana.client.get("/inbox/").text
    assert not Letter.objects.exists()


def test_a_dead_server_is_tried_less_and_less_often(duel, smtp, wait, settings):
    settings.EMAIL_PORT = free_port()
    wait(minutes=1)
    tries = []
    for _ in range(3):
        wait(seconds=5)
        tries.append(Letter.objects.get().tries)
    assert tries == [2, 2, 3]
    settings.EMAIL_PORT = smtp.port
    wait(seconds=20)
    assert subjects(smtp) == ["Your move"]


@pytest.fixture
def reset(smtp, wait):
    mail.queue(EmailMessage("A new password", "Follow this link.", to=["ana@example.org"]))


@pytest.mark.parametrize(
    ("command", "reply", "sent"),
    [
        (b"RCPT", b"550 5.1.1 <ana@example.org>: Recipient address rejected: User unknown", 0),
        (b"RCPT", b"550-5.1.1 No such account.\r\n550 5.1.1 Check for typos.", 0),
        (b"RCPT", b"556 5.1.10 That domain takes no mail", 0),
        (b"RCPT", b"450 4.1.1 Try later", 1),
        (b"RCPT", b"554 5.7.1 Relay access denied", 1),
        (b"RCPT", b"550 relay not permitted", 1),
        (b"RCPT", b"553 Sender address rejected", 1),
        (b"RCPT", b"553 5.1.8 Domain not found", 1),
        (b"RCPT", b"550 5.1.0 <t@example.org>: Sender address rejected: User unknown", 1),
        (b"MAIL", b"553 5.1.7 Bad address", 1),
        (b"DATA", b"554 5.7.1 Not today", 1),
    ],
)
def test_a_letter_is_given_up_only_for_a_bad_recipient(reset, smtp, wait, command, reply, sent):
    smtp.refuses_at, smtp.replies = command, [reply]
    wait(minutes=1)
    assert not smtp.taken
    wait(minutes=1)
    assert (len(smtp.taken), Letter.objects.count()) == (sent, 0)


@pytest.mark.parametrize(
    ("name", "wrong"),
    [("EMAIL_HOST_PASSWORD", "hunter2é"), ("DEFAULT_FROM_EMAIL", "Duels, Hunts <t@example.org>")],
)
def test_a_letter_outlasts_a_wrong_setting(reset, smtp, wait, settings, caplog, name, wrong):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "me", "hunter2"
    right = getattr(settings, name)
    setattr(settings, name, wrong)
    wait()
    assert "will be tried again" in caplog.text
    assert not re.search("hunter2|é|xe9", caplog.text)
    setattr(settings, name, right)
    wait(minutes=1)
    assert subjects(smtp) == ["A new password"]


def test_a_refused_password_is_not_logged_if_the_server_repeats_it(
    reset, smtp, wait, settings, caplog
):
    settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "me", "hunter2"
    smtp.refuses_at, smtp.replies = b"AUTH", [b"535 5.7.8 hunter2 is wrong"]
    wait()
    assert "refused the name and password (535)" in caplog.text
    assert "hunter2" not in caplog.text


def test_a_letter_that_is_sent_twice_has_one_id(reset, smtp, wait):
    letter = Letter.objects.get()
    wait()
    letter.save()  # as if the worker had died before it could strike the letter off
    wait(minutes=1)
    first, second = (message["Message-ID"] for message in smtp.taken)
    assert first == second


def test_no_letter_holds_a_hidden_number(smtp, wait):
    gm, *hunters = tables.hunt(
        monsters={"Imp": {"role": "monster", "base_hp": 4321}},
        options={"monster_hp": "words"},
        time_limit=timedelta(hours=1),
    )
    give_address(*(hunter.user for hunter in hunters))
    for _ in range(4):
        tables.play_out(gm, *hunters, most_moves=1)
        wait(minutes=46)
        wait(minutes=1)
    assert "Your move" in "".join(message["Subject"] for message in smtp.taken)
    for message in smtp.taken:
        words = re.sub(r"https://\S+", "", message["Subject"] + message.get_content())
        assert not re.search(r"\d,?\d{3}", words)


def test_of_two_workers_only_one_gets_a_letter(duel, wait):
    wait(minutes=1, jobs=[])
    one, other = Letter.objects.last(), Letter.objects.last()
    assert [leases.claim(one, mail.LEASE), leases.claim(other, mail.LEASE)] == [True, False]


def test_a_refused_action_tells_nobody(duel):
    ana, bo = duel
    before = Letter.objects.count()

    def act():
        with acting(ana.viewer) as table:
            news.tell(table, [bo.user.pk], Kind.NUDGE, "Hurry.")
            raise Refused

    with pytest.raises(Refused):
        act()
    assert (Letter.objects.count(), bo.user.notifications.count()) == (before, 0)


def test_strangers_cannot_flood_a_mailbox(smtp, wait, monkeypatch):
    monkeypatch.setattr(mail, "FROM_STRANGERS_A_DAY", 2)
    give_address(user := UserFactory())
    for _ in range(3):
        tables.challenge(invited=user)
    wait(seconds=5)
    assert (len(smtp.taken), user.notifications.count()) == (2, 3)
    assert "Ana's challenge" in smtp.taken[0]["Subject"]


def test_news_that_is_not_about_a_table_is_counted_listed_and_mailed(smtp, wait, client):
    user = UserFactory()
    give_address(user)
    for text in ("Check-in is open.", "You have a bye."):
        news.tell_of([user.pk, user.pk, None], text, about="<Winter> Cup", path="/groups/")
    wait(seconds=5)
    assert subjects(smtp)[0] == "[Tabletop] <Winter> Cup: Check-in is open."
    assert "https://duels.example.org/groups/" in smtp.taken[1].get_content()

    client.force_login(user)
    assert client.get(reverse("inbox-count")).json() == {"unread": 2}
    page = client.get(reverse("inbox")).text
    assert '<a href="/groups/">You have a bye.</a>' in page
    assert "&lt;Winter&gt; Cup" in page
    assert client.get(reverse("inbox-count")).json() == {"unread": 0}
