"""Who finds a rulebook, who may use it, and what outlasts it."""

import io
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from encounters import belongings
from encounters.actions import challenges, groups, house_rules, leaving, library, rulebooks
from encounters.models import Encounter, RulebookVersion, Sharing, StoredRulebook
from encounters.people import Person
from encounters.refusals import Refused
from rulesets import registry
from rulesets.rulebooks import load, system_for
from tests.factories import CharacterFactory, UserFactory
from tests.hunts import signed_in
from tests.library import FIGHT_NIGHT, edited, group_of, kept, news_of, text_of
from tests.tables import duel, play_out


def found(client, search=""):
    context = client.get(reverse("library"), {"q": search}).context
    return {part: [book.system.name for book in context[part]] for part in ("own", "listed")}


def upload(user, **data):
    return signed_in(user).post(reverse("rulebook-upload"), data)


@pytest.mark.parametrize(
    ("sharing", "status", "listed"),
    [("private", 404, []), ("link", 200, []), ("listed", 200, ["Fight Night"])],
)
def test_sharing_decides_who_sees_and_finds_it(ana, book, client, sharing, status, listed):
    signed_in(ana).post(reverse("rulebook-share", args=[book.key]), {"sharing": sharing})
    assert client.get(book.get_absolute_url()).status_code == status
    assert found(client) == {"own": [], "listed": listed}
    assert found(signed_in(ana))["own"] == ["Fight Night"]
    tried = client.post(reverse("trial"), {"ruleset": book.key})
    assert (tried.status_code, Encounter.objects.count()) == (
        (302, 1) if status == 200 else (404, 0)
    )


def test_search_takes_every_word_from_a_name_a_blurb_or_a_keeper(ana, book, client):
    library.share(ana, book, Sharing.LISTED)
    assert found(client, "NIGHT ana higher")["listed"] == ["Fight Night"]
    assert found(client, "night bo")["listed"] == []
    shipped = client.get(reverse("library"), {"q": "joust"}).context["shipped"]
    assert [each.system.key for each in shipped] == ["joust"]


def test_a_private_rulebook_is_closed_at_every_door(bo, book):
    client, key = signed_in(bo), book.key
    group = group_of(bo)
    doors = [
        *(reverse(name, args=[key]) for name in ("rules", "character-new", "challenge-new")),
        reverse("house-rules-new", args=[key]),
        reverse("group-options", args=[group.code, key]),
        reverse("roster-export", args=[key]),
        f"{reverse('rules', args=[key])}?download",
        *(f"{reverse(name)}?ruleset={key}" for name in ("lab", "sparring")),
        *(f"{reverse(name)}?ruleset={key}@" for name in ("lab", "sparring")),
        *(f"{reverse(f'gm:encounters_{n}_add')}?system={key}" for n in ("hunt", "monster", "npc")),
    ]
    assert [door for door in doors if client.get(door).status_code != 404] == []
    for name in "starter", "figures", "rulebook-copy":
        assert client.post(reverse(name, args=[key]), {"name": "Red"}).status_code == 404
    for name in "characters", "challenge-systems", "lab", "sparring", "roster-import":
        assert "Fight Night" not in client.get(reverse(name)).text


def test_a_groups_rulebook_is_in_its_members_menus_until_they_leave(ana, bo):
    group, client = group_of(ana, bo), signed_in(bo)
    book = kept(ana, group=group)
    names = "characters", "challenge-systems", "lab", "sparring", "house-rules-index"
    pages = [*map(reverse, (*names, "roster-import", "gm:encounters_npc_add"))]
    pages.append(group.get_absolute_url())
    assert [page for page in pages if "Fight Night" not in client.get(page).text] == []
    ash = CharacterFactory(owner=bo, ruleset=book.key)
    groups.leave(bo, group)
    assert client.get(reverse("challenge-new", args=[book.key])).status_code == 404
    assert "Issue a challenge</a>" not in client.get(ash.get_absolute_url()).text.split("<main")[1]
    assert client.get(reverse("rules", args=[book.key])).status_code == 200


def test_an_invitation_lets_a_friend_read_the_rules_and_make_a_character(ana, bo, book):
    own = CharacterFactory(owner=ana, ruleset=book.key)
    table = challenges.issue(Person(ana), Encounter(ruleset=book.key), own)
    assert "d20" in Client().get(table.get_rules_url()).text
    client, new = signed_in(bo), reverse("character-new", args=[book.key])
    client.get(table.get_invite_url())
    assert "Copy and change" not in client.get(reverse("rules", args=[book.key])).text
    client.post(new, {"name": "Bo", "colour": "moss", "sheet-rank": 2})
    client.post(table.get_invite_url(), {"character": bo.characters.get().pk})
    assert Encounter.objects.get().is_running
    assert client.get(book.get_absolute_url()).status_code == 404
    assert client.get(reverse("challenge-new", args=[book.key])).status_code == 404


def test_a_copy_keeps_the_credit_through_copies_and_deletion(ana, bo, book):
    library.share(ana, book, Sharing.LINK)
    signed_in(bo).post(reverse("rulebook-copy", args=[book.key]))
    library.delete(ana, book)
    twin = bo.rulebooks.get()
    assert (twin.name, twin.sharing, twin.latest) == ("Fight Night 2", "private", 1)
    assert (
        "Copied from <bdi>Fight Night by ana</bdi>"
        in signed_in(bo).get(twin.get_absolute_url()).text
    )
    assert twin.current.system.book.credit == "Fight Night by ana"
    third = rulebooks.copy(bo, twin.current.system)
    assert third.credit == "Fight Night 2 by bo, from Fight Night by ana"
    fencing = registry.find("fencing")
    assert rulebooks.copy(bo, fencing).current.system.book.credit == fencing.book.credit


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_goes_up_and_comes_down_as_the_same_version(ana, encoding):
    text = edited("Fight Night", "Soirée de combat").replace("\n", "\r\n")
    upload(ana, file=SimpleUploadedFile("ours.txt", text.encode(encoding)))
    book = ana.rulebooks.get()
    file = signed_in(ana).get(f"{book.current.get_absolute_url()}?download")
    assert "soir%C3%A9e-de-combat.yaml" in file["Content-Disposition"]
    assert system_for(file.content).digest == book.current.digest


def test_a_bad_upload_names_every_fault_and_keeps_what_was_pasted(ana):
    page = text_of(upload(ana, pasted=edited("+ rank", "+ rnak", "change: hits", "change: hit")))
    assert page.count("Did you mean") == 2
    assert "d20 + rnak" in page
    assert "too large" in upload(ana, file=SimpleUploadedFile("a", b"a" * 300_000)).text
    assert "Choose a file" in upload(ana).text
    assert not StoredRulebook.objects.exists()


def test_the_operator_unlists_one_and_its_keeper_is_told(ana, book, admin_client):
    def act(action):
        page = reverse("admin:encounters_storedrulebook_changelist")
        admin_client.post(page, {"action": action, "_selected_action": book.pk})
        book.refresh_from_db()

    library.share(ana, book, Sharing.LISTED)
    act("unlist")
    assert (book.sharing, found(Client())["listed"]) == ("link", [])
    assert "taken Fight Night out of the library" in news_of(ana)[0]
    with pytest.raises(Refused, match="operator has unlisted"):
        library.share(ana, book, Sharing.LISTED)
    act("release")
    library.share(ana, book, Sharing.LISTED)
    assert found(Client())["listed"] == ["Fight Night"]


def test_it_can_be_handed_only_to_a_group_that_one_runs(ana, bo, book):
    theirs, ours = group_of(bo, ana), group_of(ana, bo)
    with pytest.raises(Refused):
        library.hand_over(ana, book, theirs)
    groups.set_gm(ana, ours, ours.memberships.get(user=bo).pk, is_gm=True)
    signed_in(ana).post(reverse("rulebook-hand-over", args=[book.key]), {"group": ours.pk})
    assert news_of(bo) == ["Fight Night is now kept by The Lantern Company."]
    assert rulebooks.publish(bo, book, edited("d20", "d6")).number == 2


@pytest.mark.parametrize("what", ["rulebook", "account", "group"])
def test_deleting_breaks_no_page(ana, what):
    keeping = group_of(ana) if what == "group" else None
    book, club = kept(ana, group=keeping), group_of(UserFactory())
    library.share(ana, book, Sharing.LISTED)
    one, other = duel(book.key, {"rank": 5}, visibility="public")
    groups.join(one.user, club.invite_key)
    Encounter.objects.update(group=club, counts_in_group=True)
    play_out(one, other)
    rules = house_rules.create(one.user, one.user, book.current.system, {"blows": 3}, name="Ours")
    rulebooks.publish(ana, book, edited("most: 5", "most: 3"), "A note in Ana's words.")
    if what == "rulebook":
        library.delete(ana, book)
    else:
        leaving.delete_account(ana)
    assert not StoredRulebook.objects.exists()
    assert set(RulebookVersion.objects.values_list("note", "author")) == {("", None)}
    character, client = one.seat.character, one.client
    pages = [
        *(one.url(name) for name in ("table", "log", "export-json", "export-scenario")),
        *(one.url("table-picture"), one.encounter.get_rules_url(), club.get_absolute_url()),
        *(character.get_absolute_url(), reverse("character-edit", args=[character.pk])),
        *(rules.get_absolute_url(), reverse("rules", args=[book.key])),
        *map(reverse, ("home", "characters", "house-rules-index", "public-tables", "inbox")),
    ]
    assert [page for page in pages if client.get(page).status_code != 200] == []
    assert "rosters/" in " ".join(
        ZipFile(io.BytesIO(b"".join(belongings.zipped(one.user)))).namelist()
    )
    assert client.get(reverse("challenge-new", args=[book.key])).status_code == 404


def test_a_deleted_rulebook_that_nothing_uses_leaves_nothing(ana, book):
    signed_in(ana).post(reverse("rulebook-delete", args=[book.key]))
    assert not RulebookVersion.objects.exists()


def test_a_disbanded_groups_rulebook_goes_to_its_last_member(ana):
    book = kept(ana, group=(group := group_of(ana)))
    groups.leave(ana, group)
    assert list(ana.rulebooks.all()) == [book]


def test_download_my_data_has_every_version_and_the_house_rules(ana, book):
    rulebooks.publish(ana, book, edited("d20", "d6"), "Smaller dice.")
    rules = house_rules.create(ana, ana, book.current.system, {"blows": 3}, name="Ours")
    bundle = ZipFile(io.BytesIO(b"".join(belongings.zipped(ana))))
    folder = f"rulebooks/fight-night-{book.pk}"
    first = load(bundle.read(f"{folder}/version-1.yaml"))
    assert first == load(FIGHT_NIGHT)
    assert b"d6" in bundle.read(f"{folder}/version-2.yaml")
    assert b"Smaller dice." in bundle.read(f"{folder}/about.json")
    assert b'"blows": 3' in bundle.read(f"house-rules/ours-{rules.pk}.json")
