"""Notes, wounds and items in a roster."""

import pytest

from campaigns.actions import awards
from campaigns.models import Award
from campaigns.rosters import export_party
from encounters.rosters.importing import import_roster
from encounters.rosters.plans import Plan
from encounters.rosters.reading import read_roster
from encounters.rosters.shelves import rosters
from encounters.rosters.writing import export_csv
from tests.campaigns.nights import hunter
from tests.factories import UserFactory

AWKWARD = ["=1+1", "Rope; 30 feet", "-", "none", 'A "blade",  bent', "'Tis", "狼の牙"]


def reading(user, text):
    return read_roster(text if isinstance(text, bytes) else text.encode(), rosters(user)["hunt"])


def exported(user):
    return export_csv(rosters(user)["hunt"], user)


@pytest.fixture
def guild(guild):
    guild.first.start().end()
    return guild


def test_a_roster_brings_in_a_hunter_with_all_three_and_the_preview_says_so(guild):
    text = 'name,role,Campaign notes,Wounds,Items\nEd,tank,"Owes Bo; badly",A limp,Rope; Lamp\n'
    [change] = Plan(reading(guild.gm, text), guild.gm).changes
    assert ("Items", "", "Rope; Lamp") in change.differences
    import_roster(guild.gm, reading(guild.gm, text))
    assert guild.held("Ed") == ["Note: Owes Bo; badly", "Wound: A limp", "Item: Rope", "Item: Lamp"]
    assert guild.open().seated()["Ed"] == "gm"

    import_roster(guild.gm, reading(guild.gm, "name,items,wounds\nEd,Lamp; Map,\n"))
    assert guild.held("Ed") == ["Note: Owes Bo; badly", "Item: Lamp", "Item: Map"]
    assert Award.objects.get(text="Rope").history.last().deed == "removed"


@pytest.mark.parametrize("texts", [AWKWARD, *([text] for text in AWKWARD[:4])])
def test_an_export_imports_back_whole(guild, texts):
    for kind in "note", "item":
        for text in texts:
            awards.give(guild.gm, guild.campaign, [guild.member("Cy")], kind, text)
    held, file = guild.held("Cy"), exported(guild.gm)
    assert Plan(reading(guild.gm, file), guild.gm).unchanged == 1
    Award.objects.all().delete()
    import_roster(guild.gm, reading(guild.gm, file))
    assert guild.held("Cy") == held


def test_the_partys_file_reaches_guests_and_others_characters_without_copying_them(guild):
    file = export_party(guild.campaign).decode("utf-8-sig").replace(",,,", ",,,A medal")
    assert import_roster(guild.gm, reading(guild.gm, file)).summary.startswith("0 new, 4 updated")
    assert {guild.held(name)[0] for name in ("Ana", "Bo", "Cy", "Di")} == {"Item: A medal"}
    assert guild.gm.characters.count() == 1
    assert guild.ana.notifications.latest("pk").text == "Ana gains the item “A medal”."


def test_a_player_exports_theirs_but_cant_award_themselves(guild):
    awards.give(guild.gm, guild.campaign, [guild.member("Ana")], "item", "A stick")
    file = exported(guild.ana).replace(b"A stick", b"A crown")
    assert b"The Long Fen,,,A crown" in file
    plan = import_roster(guild.ana, reading(guild.ana, file))
    assert "Only the GMs of “The Long Fen”" in plan.reading.remarks[0]
    assert guild.held("Ana") == ["Item: A stick"]


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ("Fen,Rope", "You run no campaign called “Fen”"),
        (",Rope", "Say which campaign"),
        (f"Another,{'x' * 301}", "at most 300 characters"),
    ],
)
def test_a_problem_names_its_cause(guild, cells, problem):
    guild.group.campaigns.create(name="Another")
    plan = Plan(reading(guild.gm, f"name,role,campaign,items\nEd,tank,{cells}\n"), guild.gm)
    assert [problem in each.text for each in plan.reading.problems] == [True]


def test_somebody_with_no_campaign_has_a_plain_roster(guild):
    user = hunter(UserFactory(), "Zed", "tank").owner
    assert b"campaign" not in exported(user)
