"""Every way to a rated table."""

import pytest
from django.urls import reverse

from approvals import actions
from approvals.caps import Caps
from encounters.actions import challenges, characters, matches, takers
from encounters.models import Encounter
from encounters.people import Person
from encounters.refusals import Refused
from encounters.table.vetting import Unfit
from ladders.actions import titles
from rulesets.registry import find
from tests.drawn import form_on
from tests.factories import CharacterFactory
from tests.library import text_of
from tests.tables import Player
from tests.tournaments.holding import Cup

STAMINA = find("stamina")


@pytest.fixture
def strict(guild):
    """Cy alone isn't approved."""
    guild.require(approval=True)
    guild.approve("Ana", "Bo")
    return guild


def rated(guild, **terms):
    return Encounter(ruleset="stamina", group=guild.group, **{"visibility": "group"} | terms)


def issue(guild, name, **terms):
    character = guild.characters[name]
    return challenges.issue(
        Person(character.owner), rated(guild, **terms), character, accepts_death=True
    )


def way_on(guild):
    return f'<a href="{guild.standard.get_absolute_url()}">'


@pytest.mark.parametrize("visibility", ["group", "public"])
@pytest.mark.parametrize("pair", [("Cy", "Ana"), ("Ana", "Cy")])
def test_a_challenge_and_its_answer(strict, pair, visibility):
    with pytest.raises(Unfit, match="Cy hasn't been submitted"):
        strict.begin(*pair, visibility=visibility)


def test_a_refused_form_links_to_the_groups_sheets(strict):
    data = {
        "character": strict.characters["Cy"].pk,
        "group": strict.group.pk,
        "visibility": "group",
    }
    for url in reverse("challenge-new", args=["stamina"]), issue(strict, "Ana").get_invite_url():
        assert f"submitted. {way_on(strict)}" in strict.client("Cy").post(url, data).text


def test_an_invitation_picks_a_character_who_may_play(strict):
    characters.copy(strict.characters["Bo"])
    page = strict.client("Bo").get(issue(strict, "Ana").get_invite_url())
    assert f'value="{strict.characters["Bo"].pk}" checked' in page.text
    assert way_on(strict) in page.text


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_guest_plays_only_a_trusted_starter(strict, client, is_trusted):
    strict.require(approval=True, starters=is_trusted)
    url = issue(strict, "Ana").get_invite_url()
    page = client.post(url, form_on(client, url), follow=True)
    assert ("sign in as one" in page.text) != is_trusted
    assert strict.group.encounters.get().seats.count() == 1 + is_trusted


@pytest.mark.parametrize("is_trusted", [True, False])
def test_outsiders_are_offered_only_a_table_that_they_could_take(strict, client, is_trusted):
    strict.require(approval=True, starters=is_trusted)
    table = issue(strict, "Ana", is_listed=True)
    private = issue(strict, "Bo", is_listed=True, visibility="private")
    board = client.get(reverse("board")).text
    assert (table.invite_key in board, private.invite_key in board) == (is_trusted, True)
    assert table.invite_key in strict.client("Bo").get(reverse("board")).text
    assert ("as a guest" in client.get(table.get_invite_url()).text) == is_trusted
    hosts = strict.client("Ana").get(table.get_absolute_url()).text
    assert ("members with an approved sheet" in hosts) != is_trusted


def test_a_standing_challenge_waits_while_its_host_is_not_approved(strict):
    table = issue(strict, "Ana", is_standing=True)
    actions.send_back(strict.gm, strict.submission("Ana"), "On second thoughts")
    assert "This can't begin yet" in strict.news("Ana")
    with pytest.raises(Unfit, match="sent Ana back"):
        challenges.accept(strict.player(table, "Bo").viewer, strict.characters["Bo"])
    assert strict.group.encounters.count() == 1


def test_a_taker_is_checked_on_asking_and_on_being_seated(strict):
    table = issue(strict, "Ana", approves_takers=True)
    with pytest.raises(Unfit):
        challenges.accept(strict.player(table, "Cy").viewer, strict.characters["Cy"])
    taker = challenges.accept(strict.player(table, "Bo").viewer, strict.characters["Bo"])
    actions.withdraw(strict.user("Bo"), strict.submission("Bo"))
    with pytest.raises(Unfit):
        takers.approve(strict.player(table, "Ana").viewer, taker.pk)


def test_caps_alone_need_no_gm(guild):
    guild.require(most={"luck": 20})
    guild.edit("Cy", luck=99)
    assert guild.fight("Ana", "Bo")
    with pytest.raises(Unfit, match="Luck is 99, and the cap is 20"):
        guild.begin("Ana", "Cy")
    guild.require()
    assert guild.fight("Ana", "Cy")


def test_a_private_fight_takes_any_sheet_and_is_not_rated(strict):
    strict.fight("Cy", "Ana", visibility="private")
    assert strict.ratings() == {}


def test_a_private_challenge_that_is_then_shown_to_the_group(strict):
    table = issue(strict, "Cy", visibility="private")
    Encounter.objects.filter(pk=table.pk).update(visibility="group")
    with pytest.raises(Unfit, match="Cy"):
        challenges.accept(
            strict.player(table, "Ana").viewer, strict.characters["Ana"], accepts_death=True
        )


def test_whoever_sat_down_before_the_rules_is_told_and_plays_once_approved(guild):
    table = issue(guild, "Ana")
    guild.require(approval=True)
    assert "This can't begin yet" in guild.news("Ana")
    assert way_on(guild) in guild.client("Ana").get(table.get_absolute_url()).text
    guild.approve("Ana", "Bo")
    challenges.accept(guild.player(table, "Bo").viewer, guild.characters["Bo"], accepts_death=True)
    assert guild.player(table, "Ana").encounter.is_running


def test_an_outsider_is_told_how_to_join(strict):
    outsider = CharacterFactory()
    with pytest.raises(Unfit, match="invite link") as refusal:
        challenges.accept(Player(issue(strict, "Ana"), outsider.owner).viewer, outsider)
    assert refusal.value.way_on is None


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_starter_plays_at_once_only_if_the_group_says_so(guild, is_trusted):
    guild.require(approval=True, starters=is_trusted)
    data = {
        "character": f"starter:{STAMINA.trial_starter}",
        "group": guild.group.pk,
        "visibility": "group",
    }
    guild.client("Cy").post(reverse("challenge-new", args=["stamina"]), data)
    assert guild.group.encounters.exists() == is_trusted


def test_a_rematch(strict):
    ana = strict.player(strict.fight("Ana", "Bo"), "Ana")
    strict.edit("Bo", luck=99)
    page = ana.client.post(ana.url("rematch", ana.seat.pk), follow=True)
    assert "Bo differs from what was approved" in page.text
    assert way_on(strict) in page.text
    assert ana.encounter.rematch is None


def test_an_organisers_match_seats_approved_characters_only(strict):
    newer = characters.copy(strict.characters["Ana"])
    table = matches.make(strict.gm, rated(strict), strict.user("Ana"), strict.user("Bo"))
    assert table.title == "Ana vs Bo"
    ana = strict.player(table, "Ana")
    Encounter.objects.filter(pk=table.pk).update(visibility="private")
    with pytest.raises(Unfit):
        matches.send_instead(ana.viewer, ana.seat.pk, newer)
    with pytest.raises(Refused, match=r"has no character who can play.*Cy hasn't been submitted"):
        matches.make(strict.gm, rated(strict), strict.user("Ana"), strict.user("Cy"))


def test_a_title(guild):
    guild.fight("Cy", "Bo")
    guild.require(approval=True)
    guild.approve("Ana", "Bo")
    title = titles.create(guild.gm, guild.group, STAMINA, "The Crown")
    url = reverse("title-challenge", args=[guild.group.code, title.pk])
    assert (
        way_on(guild) in guild.client("Cy").post(url, {"character": guild.characters["Cy"].pk}).text
    )
    assert titles.challenge(guild.user("Ana"), title, guild.characters["Ana"]).title == "Ana vs Bo"


@pytest.fixture
def crown(strict):
    title = titles.create(strict.gm, strict.group, STAMINA, "The Crown")
    titles.award(strict.gm, title, strict.characters["Ana"])
    return title


def test_a_holder_whose_edit_waits_for_a_gm_defends_with_the_approved_sheet(strict, crown):
    strict.edit("Ana", luck=17)
    assert "as last approved" in strict.client("Bo").get(crown.get_absolute_url()).text
    table = titles.challenge(strict.user("Bo"), crown, strict.characters["Bo"])
    for seat in table.seats.all():
        challenges.confirm(strict.player(table, seat.name).viewer, seat.pk, accepts_death=True)
    ana = strict.player(table, "Ana")
    assert (ana.encounter.is_running, ana.seat.sheet["luck"]) == (True, 12)


def test_a_title_whose_holder_cannot_play_is_fought_for_by_others(
    strict, crown, django_capture_on_commit_callbacks
):
    strict.edit("Cy", luck=17)
    strict.submit("Cy")
    titles.award(strict.gm, crown, strict.characters["Cy"])
    bo, cy, gm = (text_of(strict.client(n).get(crown.get_absolute_url())) for n in ("Bo", "Cy", ""))
    assert "Cy</bdi> has no sheet that may play" in bo
    assert "Issue a challenge" in bo
    assert "See what is needed" in cy
    assert "1 sheet waiting for a GM" in gm

    def news(name):
        return " ".join(strict.user(name).notifications.values_list("text", flat=True))

    strict.fight("Ana", "Bo")
    assert "Ana</bdi>, the best rated" in text_of(strict.client("Bo").get(crown.get_absolute_url()))
    table = titles.challenge(strict.user("Bo"), crown, strict.characters["Bo"])
    assert "the title goes to the winner of Bo vs Ana" in news("Cy")
    assert "which Cy can't defend" in news("Ana")
    for seat in table.seats.all():
        challenges.confirm(strict.player(table, seat.name).viewer, seat.pk, accepts_death=True)
    with django_capture_on_commit_callbacks(execute=True):
        strict.give_in(table, "Ana")
    assert "Bo holds the title." in news("Cy")


def test_a_tournament_submits_on_signing_up_and_starts_with_the_approved(db):
    cup = Cup(0)
    standard = actions.set_standard(
        cup.gm, cup.group, STAMINA, Caps({"luck": 20}), needs_approval=True
    )
    with pytest.raises(Unfit, match="Luck is 99"):
        cup.enter("Titan", sheet={"luck": 99})
    for name in "Ana", "Bo", "Cy", "Di":
        cup.enter(name)
    for submission in standard.submissions.exclude(character__name="Di"):
        actions.approve(cup.gm, submission)
    page = Player(cup.tournament, cup.user("Di")).client.get(cup.tournament.get_absolute_url())
    assert "it starts without you" in page.text
    desk = Player(cup.tournament, cup.gm).client.get(
        reverse("tournament-desk", args=[cup.tournament.code])
    )
    assert f"{standard.get_absolute_url()}#submitted" in desk.text
    cup.start()
    assert "Di is waiting for a GM" in cup.news("Di")
    assert [entrant.name for entrant in cup.board.entrants] == ["Ana", "Bo", "Cy"]

    # Its sheets are frozen, so nothing that comes later stops it.
    actions.set_standard(cup.gm, cup.group, STAMINA, Caps({"luck": 0}), needs_approval=True)
    cup.win("Bo", "Ana")
    assert cup.tournament.champion.name == "Ana"


def test_a_sheet_that_was_sent_back_cannot_sign_up(db):
    cup = Cup(0)
    standard = actions.set_standard(cup.gm, cup.group, STAMINA, Caps(), needs_approval=True)
    cup.enter("Ana")
    actions.send_back(cup.gm, standard.submissions.get(), "Too lucky")
    client = Player(cup.tournament, cup.user("Ana")).client
    page = client.post(cup.tournament.get_invite_url(), {"character": cup.characters["Ana"].pk})
    assert "Read the GM's note</a>" in text_of(page)
