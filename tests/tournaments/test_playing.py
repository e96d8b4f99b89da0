"""A tournament that runs by itself, and what happens to those who can't go on."""

from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from encounters.actions import challenges, characters, gm, groups, leaving, sharing
from encounters.models.notifications import Webhook
from encounters.refusals import Refused
from tests.factories import UserFactory
from tests.tables import Player, loaded_dice, play_out
from tests.tournaments.holding import Cup
from tournaments.actions import rulings
from tournaments.formats import FORMATS
from tournaments.models import Tournament
from tournaments.running.watch import keep_watch

pytestmark = pytest.mark.django_db


@pytest.fixture
def committing(django_capture_on_commit_callbacks):
    return lambda: django_capture_on_commit_callbacks(execute=True)


def test_a_table_opens_as_soon_as_both_are_known_and_its_players_are_told():
    cup = Cup(5).start()
    assert cup.in_play == ["Bo vs Cy", "Di vs Ed"]
    assert "will be told" in cup.news("Ana")
    cup.win("Ed")
    assert cup.in_play == ["Ana vs Ed", "Bo vs Cy"]
    assert "The Cup: Semi-finals. Ana meets Ed" in cup.news("Ana")
    assert cup.player("Ana").encounter.is_open


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_played_to_a_champion(format):
    cup = Cup(3, format).start()
    while cup.in_play:
        cup.win(min(cup.in_play[0].split(" vs ")))
    assert (cup.tournament.phase, cup.tournament.champion.name) == ("finished", "Ana")
    assert "Ana is the champion." in cup.news("Cy")


def test_a_best_of_three_opens_games_until_it_is_won_and_a_draw_counts_for_neither():
    cup = Cup(3, best_of=3).start()
    cup.win("Bo")
    cup.tie("Bo")
    cup.win("Cy")
    assert cup.in_play == ["Bo vs Cy"]
    assert "drew a game" in cup.news()
    cup.win("Cy")
    assert (cup.match(1).result.games, cup.in_play) == ((1, 2), ["Ana vs Cy"])


def test_a_round_robin_lets_a_match_be_drawn():
    cup = Cup(3, "round_robin").start()
    cup.tie("Bo")
    assert [standing.figures[0] for standing, _ in cup.board.standings] == [0.5, 0.5, 0]


def test_sheets_names_and_rules_are_frozen_at_the_start():
    cup = Cup(3, options={"save_target": 12}).start()
    ana, before = cup.characters["Ana"], cup.characters["Ana"].sheet
    ana.name, ana.sheet = "Giant", characters.starters(None, ana.system)[1].sheet
    characters.save(ana)
    groups.set_options(cup.gm, cup.group, ana.system, {"save_target": 5})
    cup.win("Bo")
    player = cup.player("Ana")
    assert (player.seat.sheet, player.encounter.options) == (before, {"save_target": 12})


def test_a_rulebook_for_several_is_played_by_two_and_fought_to_the_end():
    cup = Cup(3, ruleset="brawl").start()
    play_out(cup.begin("Bo"), cup.player("Bo"))
    assert cup.match(1).games.first().winner is not None
    assert len(cup.in_play) == 1


def test_a_player_can_neither_call_the_table_off_nor_hide_its_log():
    viewer = Cup(3).start().player("Bo").viewer
    with pytest.raises(Refused, match="Withdraw or settle it on its page"):
        challenges.call_off(viewer)
    with pytest.raises(Refused):
        sharing.narrow(viewer, "private")


def test_an_organiser_who_enters_referees_only_the_others_and_the_log_shows_a_ruling_on_their_own():
    cup = Cup(3)
    cup.enter("Di", owner=cup.gm)
    cup.start()
    assert (cup.player("Di").encounter.gm, cup.player("Bo").encounter.gm) == (None, cup.gm)
    cup.award(1, "Di")
    assert "The organiser, who plays in it, settles match 1" in cup.log[-1]


def test_withdrawing_yields_the_fight_in_play_and_forfeits_what_is_to_come():
    cup = Cup(4, "double").start()
    table = cup.begin("Di")
    cup.withdraw("Di")
    assert table.encounter.verdict == "Ana wins"
    cup.win("Bo")
    assert cup.in_play == ["Ana vs Bo"]
    assert "walkover: Cy wins. Di has withdrawn." in cup.news("Cy")


def _leave(cup):
    groups.leave(cup.user("Cy"), cup.group)


def _be_removed(cup):
    groups.remove(cup.gm, cup.group, cup.user("Cy").memberships.get().pk)


GOINGS = {
    "is no longer in the group": [
        _leave,
        _be_removed,
        lambda cup: leaving.delete_account(cup.user("Cy")),
    ],
    "has been deleted": [lambda cup: characters.delete(cup.characters["Cy"])],
    "is retired": [lambda cup: characters.retire(cup.characters["Cy"])],
}


@pytest.mark.parametrize(("why", "go"), [(why, go) for why in GOINGS for go in GOINGS[why]])
def test_whoever_goes_gives_their_rival_a_walkover(why, go, committing):
    cup = Cup(3).start()
    with committing():
        go(cup)
    keep_watch()
    assert cup.in_play == ["Ana vs Bo"]
    assert cup.match(1).reason == f"Cy {why}."


@pytest.mark.parametrize("is_public", [True, False])
def test_a_removed_member_hears_no_more_of_one_that_is_for_members_only(is_public, committing):
    cup = Cup(3, is_public=is_public).start()
    with committing():
        _be_removed(cup)
    cup.win("Bo")
    assert ["champion" in cup.news(name) for name in ("Ana", "Cy")] == [True, is_public]


def test_deleting_an_account_in_mid_fight_strands_nobody(committing):
    cup = Cup(4, "double").start()
    cup.win("Ana")
    cup.begin("Cy")
    with committing():
        leaving.delete_account(cup.user("Cy"))
    assert cup.in_play == ["Ana vs Bo"]
    assert cup.match(3).result.winner == cup.entrant("Di").seed


def test_leaving_the_group_before_the_start_takes_the_entry_away(committing):
    cup = Cup(3)
    with committing():
        _leave(cup)
    assert [entrant.name for entrant in cup.board.entrants] == ["Ana", "Bo"]


def test_it_goes_on_when_its_organiser_leaves():
    cup, heir = Cup(3).start(), UserFactory()
    cup.group.memberships.create(user=heir, is_gm=True)
    groups.leave(cup.gm, cup.group)
    keep_watch()
    assert cup.player("Bo").encounter.gm is None
    cup.tie("Bo")
    assert "drew a game" in heir.notifications.get().text


def test_a_deleted_group_takes_its_tournaments_and_leaves_their_logs(committing):
    cup = Cup(3).start()
    bo = Player(cup.win("Bo"), cup.user("Bo"))
    with committing():
        for user in *map(cup.user, cup.characters), cup.gm:
            groups.leave(user, cup.group)
    assert not Tournament.objects.exists()
    assert bo.client.get(bo.url("table")).status_code == 200


def test_the_dead_play_no_more_until_the_death_is_undone():
    cup = Cup(4, "double", ruleset="parity", options={"hostile": True}, best_of=3).start()
    cup.win("Bo", "Bo")
    referee = Player(cup.begin("Di").encounter, cup.gm)
    wound = {"command": "set_hp", "seat": "Di", "hp": 1}
    gm.use_power(referee.viewer, referee.encounter.length, wound, "A falling rock")
    with loaded_dice(20, 3):
        cup.player("Ana").choose(), cup.player("Di").choose()
    assert cup.in_play == ["Ana vs Bo"]
    assert [cup.match(number).reason for number in (1, 3)] == ["Di is dead."] * 2

    cup.undo(referee.encounter)
    assert (cup.in_play, cup.entrant("Di").why_gone) == (["Ana vs Di"], "")
    cup.win("Ana", "Ana")
    assert cup.in_play == ["Ana vs Bo", "Di vs Cy"]


def test_a_rounds_deadline_reminds_the_players_and_then_tells_the_organiser():
    cup = Cup(3, round_length=timedelta(weeks=1)).start()

    def on_day(day):
        with time_machine.travel(timezone.now() + timedelta(days=day)):
            keep_watch()

    on_day(5)
    assert "running out" not in cup.news("Bo")
    on_day(6)
    assert ("running out" in cup.news("Bo"), cup.news()) == (True, "")
    on_day(8)
    on_day(9)
    assert (cup.news().count("deadline has passed"), cup.match(1).is_overdue) == (1, True)
    rulings.give_more_time(cup.gm, cup.match(1), "Bo is ill")
    assert not cup.match(1).is_overdue


def test_the_groups_discord_hears_of_sign_ups_pairings_and_the_champion():
    cup = Cup(2)
    webhook = Webhook.objects.create(group=cup.group, discord_id="1", token="secret")
    cup.enter("*Cy*")
    cup.start().win("Bo", "Bo")
    heard = "\n".join(webhook.bulletins.values_list("text", flat=True))
    for news in r"\*Cy\* has entered", r"finals: Bo vs \*Cy\*", "Ana vs Bo", "Bo is the champion":
        assert news in heard
    assert "Bo wins." in heard
    assert not webhook.bulletins.exclude(encounter=None).exists(), "It hears every move."


def test_discord_hears_who_sits_out_a_swiss_round():
    cup = Cup(3, "swiss")
    webhook = Webhook.objects.create(group=cup.group, discord_id="1", token="secret")
    cup.start()
    assert "Round 1: Cy has a bye" in webhook.bulletins.get().text
