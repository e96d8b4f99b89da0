import pytest

from approvals import actions
from approvals.models import Submission
from encounters.actions import groups, leaving
from encounters.actions import rulebooks as keeping
from encounters.actions.challenges import rematch
from encounters.belongings import gathering
from encounters.refusals import Refused, Stale
from encounters.table.vetting import Unfit
from tests.approvals.guild import Guild
from tests.factories import UserFactory
from tests.library import edited, kept, text_of


def test_a_sheet_is_sent_back_mended_and_approved(guild):
    guild.require(approval=True)
    assert "Rated tables take only approved ones" in guild.news("Ana")
    url = guild.submit("Ana").get_absolute_url()
    assert "has submitted Ana" in guild.news()

    gm = guild.client()
    assert "Write a note" in gm.post(url, {"verdict": "send_back", "note": " "}).text
    gm.post(url, {"verdict": "send_back", "note": "<b>Less</b> luck"})
    assert "Ana is sent back. <b>Less</b> luck" in guild.news("Ana")
    assert "&lt;b&gt;Less&lt;/b&gt; luck" in guild.client("Ana").get(url).text

    guild.edit("Ana", luck=3)
    assert guild.submission("Ana").state == "sent_back"
    guild.approve("Ana", "Bo")
    assert "Ana is approved." in guild.news("Ana")
    guild.fight("Ana", "Bo")
    assert set(guild.ratings()) == {"Ana", "Bo"}


def test_a_change_needs_approval_again_until_it_is_changed_back(guild):
    guild.require(approval=True)
    guild.edit("Ana", luck=10)
    guild.approve("Ana", "Bo")
    guild.gm.notifications.update(is_read=True)
    guild.edit("Ana", luck=99)
    said = "Ana needs approval again: Luck is 99 instead of 10."
    assert said in guild.news("Ana")
    assert said in guild.news()
    with pytest.raises(Unfit, match="Luck is 99 instead of 10"):
        guild.begin("Ana", "Bo")

    actions.send_back(guild.gm, guild.submission("Ana"), "No")
    guild.edit("Ana", luck=10)
    assert guild.submission("Ana").state == "approved"
    assert guild.fight("Ana", "Bo")


def test_an_import_needs_approval_again(guild):
    guild.require(approval=True)
    guild.approve("Ana")
    client = guild.client("Ana")
    data = {"roster": "stamina", "pasted": "name,luck\nAna,77"}
    previewed = client.post("/rosters/", data).context["plan"].fingerprint
    client.post("/rosters/", data | {"previewed": previewed})
    assert "Luck is 77" in guild.news("Ana")
    assert guild.submission("Ana").state == "waiting"


def test_a_gm_approves_only_the_sheet_that_they_read(guild):
    guild.require(approval=True)
    guild.submit("Ana")
    seen = guild.submission("Ana")
    assert seen.sheet
    guild.edit("Ana", luck=99)
    with pytest.raises(Stale, match="Luck is 99"):
        actions.approve(guild.gm, seen)


def test_caps_hold_for_approved_sheets_too(guild):
    guild.require(approval=True)
    guild.edit("Ana", luck=20)
    guild.approve("Ana", "Bo")
    guild.require(approval=True, most={"luck": 15})
    for attempt in lambda: guild.begin("Ana", "Bo"), lambda: guild.approve("Ana"):
        with pytest.raises(Unfit, match="Luck is 20, and the cap is 15"):
            attempt()


def test_an_approval_that_is_taken_back_is_gone(guild):
    guild.require(approval=True)
    guild.approve("Ana", "Bo")
    actions.send_back(guild.gm, guild.submission("Ana"), "On second thoughts")
    guild.edit("Ana")
    with pytest.raises(Unfit, match="sent Ana back"):
        guild.begin("Ana", "Bo")


def test_submissions_are_limited_and_a_gm_gets_one_unread_line(guild, monkeypatch):
    monkeypatch.setattr(actions, "MOST_SUBMITTED", 1)
    guild.require(approval=True)
    for name in "Ana", "Ana", "Bo":
        guild.submit(name)
    assert guild.gm.notifications.count() == 1
    twin = actions.characters.copy(guild.characters["Ana"])
    with pytest.raises(Refused, match="Withdraw one first"):
        actions.submit(twin.owner, guild.standard, twin)


def test_a_submission_is_its_players_data_and_leaves_with_them(guild):
    guild.require(approval=True)
    guild.approve("Ana", "Bo", "Cy")
    files = dict(f for _, reply in gathering.send(None, user=guild.user("Ana")) for f in reply)
    assert b'"state": "approved"' in files["approvals.json"][0]
    url = guild.submission("Ana").get_absolute_url()
    groups.leave(guild.user("Ana"), guild.group)
    leaving.delete_account(guild.user("Bo"))
    assert [each.character.name for each in Submission.objects.all()] == ["Cy"]
    assert guild.client().get(url).status_code == 404


@pytest.fixture
def by_the_book(db):
    author = UserFactory()
    rulebook = kept(author)
    guild = Guild(rulebook.key)
    guild.require(approval=True, most={"rank": 3})
    guild.approve("Ana", "Bo")

    def publish(*edits):
        keeping.publish(author, rulebook, edited(*edits))
        for character in guild.characters.values():
            character.refresh_from_db()

    return guild, publish


@pytest.mark.parametrize(
    ("edits", "said"),
    [
        (("sheet:", "sheet:\n  grit: {default: 4, most: 9}"), "Grit is 4, which is new"),
        (("most: 5}", "most: 5, default: 2}"), ""),
    ],
)
def test_a_new_version_needs_approval_again_if_it_changes_a_sheet(by_the_book, edits, said):
    guild, publish = by_the_book
    publish(*edits)
    assert ("needs approval again" in guild.news("Ana")) == bool(said)
    assert said in text_of(guild.client().get(guild.standard.get_absolute_url()))
    if said:
        with pytest.raises(Unfit, match=said):
            guild.begin("Ana", "Bo")


def test_caps_and_approvals_follow_a_renamed_field(by_the_book):
    guild, publish = by_the_book
    publish("rank", "skill")
    assert guild.fight("Ana", "Bo")
    guild.edit("Ana", skill=4)
    with pytest.raises(Unfit, match="Skill is 4, and the cap is 3"):
        guild.begin("Ana", "Bo")


def test_a_rematch_under_an_earlier_version_takes_a_later_approval(by_the_book):
    guild, publish = by_the_book
    ana = guild.player(guild.fight("Ana", "Bo"), "Ana")
    publish("sheet:", "sheet:\n  grit: {default: 4, most: 9}")
    guild.approve("Ana", "Bo")
    assert rematch(ana.viewer, ana.seat.pk).seats.count() == 2
