"""What a new version does to tables, characters, foes and house rules."""

import pytest
from django.urls import reverse

from encounters.actions import (
    challenges,
    characters,
    following,
    house_rules,
    hunts,
    library,
    rulebooks,
)
from encounters.models import Character, Encounter, Monster, Sharing
from encounters.people import Person
from encounters.refusals import NotAllowed, Refused
from rulesets.rulebooks import BadRulebook, shipped, system_for
from tests.drawn import form_on
from tests.factories import CharacterFactory
from tests.hunts import begin, hunt_form, panel_url, signed_in
from tests.library import FIGHT_NIGHT, edited, group_of, kept, news_of, text_of
from tests.tables import Player, duel, play_out

NARROWER = edited("most: 5", "most: 3")
RAID = """
rulebook: 1
name: Raid
players: {sides: party, least: 1, most: 4}
sheet: {hp: {default: 8, least: 1}}
foe_sheet: {hp: {default: 20, least: 1, most: 500}}
tracks: {hp: {most: hp, out: empty}}
moves: {attack: {target: enemies, do: [{change: hp, of: target, take: d6}]}}
round: [{turns: everyone, do: [{act: me}]}]
foes: {Troll: {hp: 25}}
"""


def fighter(owner, book, **sheet):
    return CharacterFactory(owner=owner, name="Ash", ruleset=book.key, sheet=sheet)


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def test_only_a_checked_change_by_its_keeper_is_published(ana, bo, book, monkeypatch):
    with pytest.raises(BadRulebook):
        rulebooks.publish(ana, book, edited("d20 + rank", "d20 + rnak"))
    with pytest.raises(Refused, match="Nothing has changed since version 1"):
        rulebooks.publish(ana, book, FIGHT_NIGHT + "# a comment")
    with pytest.raises(NotAllowed):
        rulebooks.publish(bo, book, NARROWER)
    monkeypatch.setattr(rulebooks, "MOST_VERSIONS", 1)
    monkeypatch.setattr(rulebooks, "MOST_RULEBOOKS", 1)
    with pytest.raises(Refused, match="holds 1 versions"):
        rulebooks.publish(ana, book, NARROWER)
    with pytest.raises(Refused, match="ana has 1 rulebooks"):
        rulebooks.copy(ana, shipped("joust"))
    assert fresh(book).latest == 1


def test_a_running_table_and_its_rematch_keep_their_version(ana, book):
    one, other = duel(book.key, {"rank": 2}, {"rank": 1})
    rulebooks.publish(ana, book, edited("rank", "skill", "d20", "d4"))
    play_out(one, other)
    assert one.encounter.is_finished
    assert "d20" in one.client.get(one.encounter.get_rules_url()).text
    challenges.rematch(one.viewer, one.seat.pk)
    again = challenges.rematch(other.viewer, other.seat.pk)
    assert (again.is_running, again.rulebook) == (True, one.encounter.rulebook)
    assert [seat.sheet for seat in again.seats.all()] == [{"rank": 2}, {"rank": 1}]


def test_a_move_asks_nothing_of_the_library(book, django_assert_max_num_queries):
    one, _ = duel(book.key)
    client, url = one.client, one.url("choose", one.seat.pk)
    data = form_on(client, one.url("table"), url)
    with django_assert_max_num_queries(100) as queries:
        assert client.post(url, data, headers={"HX-Request": "true"}).status_code == 200
    assert not [q for q in queries if "rulebookversion" in q["sql"] or "storedrule" in q["sql"]]


def test_a_character_follows_a_renamed_field_in_silence(ana, bo, book):
    ash = fighter(bo, book, rank=4)
    rulebooks.publish(ana, book, edited("rank", "skill"))
    assert (fresh(ash).sheet, fresh(ash).left_at, news_of(bo)) == ({"skill": 4}, None, [])


def test_one_that_does_not_fit_says_what_to_mend_and_fights_again_once_mended(ana, book):
    ash, client = fighter(ana, book, rank=5), signed_in(ana)
    narrower = system_for(NARROWER)
    assert following.left_behind(book, narrower) == ["1 character will need mending."]
    rulebooks.publish(ana, book, NARROWER)
    why = "Rank is 5, and must be from 0 to 3."
    assert news_of(ana) == [f"Fight Night has a new version, and Ash needs mending. {why}"]
    assert fresh(ash).sheet == {"rank": 5}
    edit = reverse("character-edit", args=[ash.pk])
    for page in ash.get_absolute_url(), edit, reverse("challenge-new", args=[book.key]):
        assert why in client.get(page).text
    with pytest.raises(Refused, match=why):
        challenges.issue(Person(ana), Encounter(ruleset=book.key), fresh(ash))
    assert client.post(edit, form_on(client, edit, edit)).status_code == 302
    assert (fresh(ash).sheet, fresh(ash).left_at) == ({"rank": 3}, None)
    assert challenges.issue(Person(ana), Encounter(ruleset=book.key), fresh(ash)).is_open


def test_restoring_brings_back_whoever_was_left_behind_with_all_their_values(ana, book):
    ash, first = fighter(ana, book, rank=5), book.current
    rulebooks.publish(ana, book, NARROWER)
    twin = characters.copy(fresh(ash))
    rulebooks.publish(
        ana,
        book,
        edited(
            " + rank", "", "  rank: {help: Added to your d20., most: 5}", "  bold: {default: false}"
        ),
    )
    assert fresh(ash).sheet == {"bold": False}
    response = signed_in(ana).post(reverse("rulebook-restore", args=[book.key, 1]), follow=True)
    assert "Version 1 is back, as version 4." in response.text
    assert fresh(book).current.digest == first.digest
    assert [(c.sheet, c.left_at) for c in map(fresh, (ash, twin))] == [({"rank": 5}, None)] * 2


@pytest.mark.parametrize("pick", ["own", "starter:Blue"])
def test_a_challenge_that_was_open_before_a_new_version_can_still_be_accepted(ana, bo, book, pick):
    table = challenges.issue(Person(ana), Encounter(ruleset=book.key), fighter(ana, book))
    rulebooks.publish(ana, book, edited("rank", "skill"))
    own, client = fighter(bo, book, skill=2), signed_in(bo)
    assert client.get(table.get_invite_url()).status_code == 200
    client.post(table.get_invite_url(), {"character": own.pk if pick == "own" else pick})
    seat = table.seats.get(user=bo)
    assert fresh(table).is_running
    assert (seat.sheet, seat.character.sheet) == (
        ({"rank": 2}, {"skill": 2}) if pick == "own" else ({"rank": 0}, {"skill": 0})
    )
    assert not Character.objects.exclude(left_at=None)


def test_house_rules_follow_a_rename_and_are_mended_where_they_no_longer_fit(ana, bo):
    group = group_of(ana, bo)
    book = kept(ana, group=group)
    rules = house_rules.create(ana, group, book.current.system, {"blows": 9}, name="Long")
    house_rules.set_default(ana, rules)
    rulebooks.publish(ana, book, edited("blows", "wounds"))
    assert (fresh(group).default_options, news_of(ana)) == ({book.key: {"wounds": 9}}, [])
    rulebooks.publish(ana, book, edited("blows", "wounds", "most: 9", "most: 4"))
    assert fresh(rules).current.options == {"wounds": 4}
    assert "Wounds is 9, and must be from 1 to 4." in news_of(ana)[0]
    client = signed_in(ana)
    for number in 1, 2, 3:
        for page in "house-rules", "house-rules-edit":
            assert (
                client.get(reverse(page, args=[rules.key]), {"version": number}).status_code == 200
            )
    page = client.get(reverse("challenge-new", args=[book.key]), {"group": group.pk})
    assert page.context["rules"].shown == {"wounds": 4}


def test_a_foe_that_does_not_fit_stays_in_the_bestiary_until_it_is_mended(ana):
    book, client = kept(ana, RAID), signed_in(ana)
    sheet = {"side": "foes", "hp": 400}
    giant = Monster.objects.create(owner=ana, ruleset=book.key, name="Giant", sheet=sheet)
    lobby = hunts.hunt_one(ana, giant)
    rulebooks.publish(ana, book, edited("most: 500", "most: 99", text=RAID))
    assert "Giant needs mending. HP is 400, and must be from 1 to 99." in news_of(ana)[0]
    assert "Needs mending" in client.get(panel_url("monster_changelist")).text
    assert (
        "needs mending first" in client.post(panel_url("monster_hunt"), {"monster": giant.pk}).text
    )
    assert hunts.copy(Player(lobby, ana).viewer).rulebook == lobby.rulebook
    edit = panel_url("monster_change", giant.pk)
    assert "HP is 400" in text_of(client.get(edit))
    assert client.post(edit, form_on(client, edit, edit)).status_code == 302
    assert (fresh(giant).sheet["hp"], fresh(giant).left_at) == (99, None)
    assert lobby.quarries.get().sheet["hp"] == 99
    assert hunts.copy(Player(lobby, ana).viewer).rulebook == book.current.text != lobby.rulebook


def test_a_rulebook_can_stop_being_a_partys(ana):
    book, client = kept(ana, RAID), signed_in(ana)
    sheet = {"side": "foes", "hp": 40}
    giant = Monster.objects.create(owner=ana, ruleset=book.key, name="Giant", sheet=sheet)
    lobby = hunts.hunt_one(ana, giant)
    rulebooks.publish(ana, book, FIGHT_NIGHT)
    assert fresh(giant).to_mend == ["Fight Night has no foes in this version."]
    for page in (
        *(panel_url("monster_changelist"), panel_url("monster_change", giant.pk)),
        *(panel_url("hunt_change", lobby.pk), lobby.get_absolute_url()),
        *(reverse("roster-import"), reverse("account-download")),
    ):
        assert client.get(page).status_code == 200, page


def test_a_party_is_hosted_tried_and_exported_under_a_strangers_listed_rulebook(ana, bo, client):
    book, gm = kept(ana, RAID), signed_in(bo)
    library.share(ana, book, Sharing.LISTED)
    assert client.post(reverse("trial"), {"ruleset": book.key}, follow=True).status_code == 200
    assert Encounter.objects.get().prompt
    add = f"{panel_url('hunt_add')}?system={book.key}"
    assert gm.post(add, hunt_form([{"pick": f"{book.key}:Troll"}])).status_code == 302
    host = Player(Encounter.objects.get(gm=bo), bo)
    rulebooks.publish(ana, book, edited("hp", "life", text=RAID))
    assert "Hunt night" in gm.get(panel_url("hunt_changelist")).text
    signed_in(ana).post(host.encounter.get_invite_url(), {"character": "starter:Red"})
    begin(host)
    assert host.encounter.seats.get(user=ana).sheet == {"hp": 8}
    assert ana.characters.get().sheet == {"life": 8}
    assert gm.get(host.url("export-json")).status_code == 200


def test_a_roster_shows_a_sheet_as_it_is_and_can_mend_it(ana):
    styled = edited("sheet:\n", "sheet:\n  style: {choices: [bold, sly]}\n")
    book, client = kept(ana, styled), signed_in(ana)
    ash = fighter(ana, book, rank=5, style="sly")
    rulebooks.publish(ana, book, edited("most: 5", "most: 3", "sly", "wary, wild", text=styled))
    assert "Ash,sly,5" in client.get(reverse("roster-export", args=[book.key])).text
    form = {"roster": book.key, "pasted": "name,rank,style\nAsh,2,wild"}
    plan = client.post(reverse("roster-import"), form).context["plan"]
    client.post(reverse("roster-import"), form | {"previewed": plan.fingerprint})
    assert (fresh(ash).sheet, fresh(ash).left_at) == ({"style": "wild", "rank": 2}, None)
