"""The editor's page, as plain forms."""

from datetime import timedelta
from html import unescape
from io import BytesIO
from zipfile import ZipFile

import pytest
import time_machine
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from builder.actions import drafts
from builder.editor.links import link_to
from builder.models import Content, Draft, EarlierDraft
from encounters import belongings
from encounters.actions import rulebooks as keeping
from encounters.models import Group, Membership
from encounters.refusals import NotAllowed, Stale
from tests.drawn import forms_in
from tests.factories import UserFactory
from tests.library import FIGHT_NIGHT, kept

pytestmark = pytest.mark.django_db


class Tab:
    def __init__(self, rulebook, at="", user=None, route="builder"):
        self.client, self.url = Client(), reverse(route, args=[rulebook.key])
        self.client.force_login(user or rulebook.owner)
        self.show(self.client.get(self.url, {"at": at}))

    def show(self, response):
        self.response, self.text = response, unescape(response.text)
        forms = [form for form in forms_in(response.text, self.url) if self.url in form.actions]
        self.fields = forms[0].data if forms else None
        return self

    def send(self, typed=(), do=""):
        data = self.fields | dict(typed) | {"do": do}
        return self.show(self.client.post(self.url, data, follow=True))


@pytest.fixture
def rulebook():
    return kept(UserFactory())


def data(rulebook):
    rulebook.refresh_from_db()
    return drafts.draft_of(rulebook).data


def dice(rulebook):
    return data(rulebook)["round"][1]["roll"]


def test_looking_stores_nothing(rulebook):
    Tab(rulebook).send(do="open:round-1").send()
    assert not Draft.objects.exists()


def test_a_broken_draft_is_saved_beside_the_last_rules_that_passed(rulebook):
    Tab(rulebook, "round-1").send({"round-1-roll": "d12 + rank"}).send({"round-1-roll": "d12 +"})
    later = Tab(rulebook, "round-1")
    assert later.fields["round-1-roll"] == "d12 +"
    assert "1 to mend" in later.text
    assert "rolls a d12 + your rank" in later.text


def test_typing_in_one_field_is_undone_as_one_until_a_pause(rulebook):
    tab = Tab(rulebook, "round-1").send({"round-1-roll": "d1"}).send({"round-1-roll": "d12"})
    with time_machine.travel(timezone.now() + timedelta(minutes=1)):
        tab.send({"round-1-roll": "d8"})
    seen = [tab.send(do=do).fields["round-1-roll"] for do in ("undo", "undo", "redo", "redo")]
    assert seen == ["d12", "d20 + rank", "d12", "d8"]
    assert "nothing to redo" in tab.send(do="redo").text


def test_undo_opens_the_part_that_it_changes(rulebook):
    tab = Tab(rulebook, "about").send({"blurb": "New"}, do="open:round").send(do="undo")
    assert tab.fields["blurb"] == "The higher d20 lands a hit."


def test_undo_goes_back_as_far_as_its_limit(rulebook):
    for number in range(drafts.MOST_UNDOS + 3):
        drafts.start(rulebook.owner, rulebook, data(rulebook) | {"minutes": number + 1})
    assert EarlierDraft.objects.count() == drafts.MOST_UNDOS


def test_a_name_typed_on_the_way_to_another_takes_nothing_with_it(rulebook):
    tab = Tab(rulebook, "sheet").send(do="add-sheet")
    tab.send({"sheet-1-name": "Hits"}).send({"sheet-1-name": "Hits bonus"})
    assert [*data(rulebook)["sheet"], *data(rulebook)["tracks"]] == ["rank", "hits_bonus", "hits"]


def test_a_refused_name_stays_in_its_field_and_the_rest_is_saved(rulebook):
    tab = Tab(rulebook, "sheet-0").send({"sheet-0-name": "Rival", "sheet-0-most": "9"})
    assert (tab.fields["sheet-0-name"], data(rulebook)["sheet"]["rank"]["most"]) == ("Rival", 9)
    assert "“Rival” wasn't used" in tab.send(do="open:round").text


def test_two_tabs_can_work_on_different_parts(rulebook):
    first, second = Tab(rulebook, "about"), Tab(rulebook, "round-1")
    first.send({"blurb": "New"})
    second.send({"round-1-roll": "d8"})
    assert (data(rulebook)["blurb"], dice(rulebook)) == ("New", "d8")


@pytest.mark.parametrize("at", ["round-1", "text"])
@pytest.mark.parametrize(("choice", "kept"), [("mine:2", "d8"), ("theirs", "d6")])
def test_in_a_clash_nothing_is_overwritten_until_the_later_one_chooses(rulebook, at, choice, kept):
    first, second = Tab(rulebook, "round-1"), Tab(rulebook, at)
    field = "text" if at == "text" else "round-1-roll"
    first.send({"round-1-roll": "d6"})
    second.send({field: second.fields[field].replace("d20 + rank", "d8")}).send()
    assert "isn't saved" in second.text
    assert ("d8" in second.fields[field], dice(rulebook)) == (True, "d6")
    assert "isn't saved" not in second.send(do=choice).text
    assert dice(rulebook) == kept


def test_keeping_mine_asks_again_if_theirs_has_changed_again(rulebook):
    first, second = Tab(rulebook, "round-1"), Tab(rulebook, "round-1")
    first.send({"round-1-roll": "d6"})
    second.send({"round-1-roll": "d8"})
    first.send({"round-1-roll": "d4"})
    assert "isn't saved" in second.send(do="mine:2").text
    assert dice(rulebook) == "d4"


@pytest.mark.parametrize("pressed", ["remove-round-1", "undo"])
def test_a_stale_button_does_nothing(rulebook, pressed):
    first, second = Tab(rulebook, "round-0"), Tab(rulebook, "round-1")
    first.send(do="remove-round-0")
    assert "nothing was done" in second.send(do=pressed).text
    assert len(data(rulebook)["round"]) == 2


def test_a_write_names_the_revision_that_it_was_made_from(rulebook):
    draft = drafts.start(rulebook.owner, rulebook, data(rulebook) | {"minutes": 3})
    with pytest.raises(Stale):
        drafts.save(rulebook.owner, rulebook, draft.revision - 1, Content(draft.data))
    with pytest.raises(NotAllowed):
        drafts.save(UserFactory(), rulebook, draft.revision, Content(draft.data))


def test_text_that_cant_be_read_is_kept_and_no_form_overwrites_it(rulebook):
    forms, broken = Tab(rulebook, "about"), f"{FIGHT_NIGHT}# mine\nmoves: [oops\0"
    Tab(rulebook, "text").send({"text": broken})
    assert "isn't saved" in forms.send({"blurb": "New"}).text
    later = Tab(rulebook, "round")
    assert later.fields["text"] == broken
    assert "blurb" in later.send(do="forms").send(do="open:about").fields
    assert later.send(do="undo").fields["text"] == broken


def test_the_text_and_the_forms_edit_one_draft(rulebook):
    tab = Tab(rulebook, "text").send({"text": FIGHT_NIGHT.replace("d20 +", "d6 + + ")})
    assert tab.send(do="open:round-1").fields["round-1-roll"] == "d6 + + rank"
    assert "roll: d4 +" in tab.send({"round-1-roll": "d4 +"}, do="open:text").fields["text"]


def test_too_much_is_refused(rulebook):
    tab = Tab(rulebook, "text").send({"text": FIGHT_NIGHT + "#" * drafts.LARGEST})
    assert "at most 64 KB" in tab.text
    assert not Draft.objects.exists()


def test_a_link_opens_the_field_at_a_path(rulebook):
    tab = Tab(rulebook)
    tab.show(tab.client.get(link_to(rulebook.key, ("round", 2, "do", 0, "when"))))
    assert tab.fields["round-2-do-0-when"] == "attack > rival.attack"


def test_a_groups_gms_share_a_draft_until_one_is_removed():
    group, (ana, bo) = Group.objects.create(name="The Guild"), UserFactory.create_batch(2)
    for user in ana, bo:
        Membership.objects.create(group=group, user=user, is_gm=True)
    rulebook = kept(ana, group=group)
    Tab(rulebook, "about", ana).send({"blurb": "Ours"})
    ana.delete()
    tab = Tab(rulebook, "about", bo)
    assert tab.fields["blurb"] == "Ours"
    Membership.objects.filter(user=bo).update(is_gm=False)
    assert tab.send({"blurb": "Mine"}).response.status_code == 403
    assert data(rulebook)["blurb"] == "Ours"


def test_a_draft_is_in_the_download_and_goes_with_its_account(rulebook):
    Tab(rulebook, "round-1").send({"round-1-roll": "d12 +"})
    bundle = ZipFile(BytesIO(b"".join(belongings.zipped(rulebook.owner))))
    assert b"roll: d12 +" in bundle.read(f"drafts/fight-night-{rulebook.pk}.yaml")
    rulebook.owner.delete()
    assert (Draft.objects.count(), EarlierDraft.objects.count()) == (0, 0)


def test_publishing_lists_the_changes_and_takes_a_note(rulebook):
    Tab(rulebook, "sheet-0").send({"sheet-0-most": "9"})
    tab = Tab(rulebook, route="builder-publish")
    assert "Rank" in tab.text
    assert "Challenge someone" in tab.send({"note": "Higher ranks."}).text
    rulebook.refresh_from_db()
    assert (rulebook.current.note, rulebook.current.system.book.sheet["rank"].most) == (
        "Higher ranks.",
        9,
    )
    assert not drafts.draft_of(rulebook).is_overtaken
    assert "published already" in Tab(rulebook, route="builder-publish").text


def test_the_rulebooks_page_tells_its_keeper_of_changes_until_they_are_given_up(rulebook):
    tab = Tab(rulebook, "sheet-0")

    def is_told():
        return "aren't published" in tab.client.get(rulebook.get_absolute_url()).text

    assert (is_told(), "Go back to version 1" in tab.text) == (False, False)
    tab.send({"sheet-0-most": "7"})
    assert (is_told(), "Go back to version 1" in tab.text) == (True, True)
    assert "Rank: from 0 to 7, usually" in tab.text
    tab.send(do="latest")
    assert not is_told()
    tab.send(do="undo")
    assert data(rulebook)["sheet"]["rank"]["most"] == 7


def test_only_what_the_page_showed_is_published(rulebook):
    editor = Tab(rulebook, "round-1").send({"round-1-roll": "d8"})
    tab = Tab(rulebook, route="builder-publish")
    editor.send({"round-1-roll": "d6"})
    assert "nothing was done" in tab.send({"note": "Smaller."}).text
    assert (tab.fields["note"], rulebook.versions.count()) == ("Smaller.", 1)
    editor.send({"round-1-roll": "d6 +"})
    assert "Mend this first" in tab.send().text
    assert rulebook.versions.count() == 1


def test_a_draft_with_nothing_of_its_own_follows_a_new_version(rulebook):
    Tab(rulebook, "about").send({"blurb": "New"}).send(do="undo")
    keeping.publish(rulebook.owner, rulebook, FIGHT_NIGHT.replace("d20 +", "d4 +"))
    assert dice(rulebook) == "d4 + rank"
    assert not drafts.draft_of(rulebook).is_overtaken


def test_a_changed_draft_is_kept_and_told_of_a_new_version(rulebook):
    Tab(rulebook, "round-1").send({"round-1-roll": "d8"})
    publishing = Tab(rulebook, route="builder-publish")
    keeping.publish(rulebook.owner, rulebook, FIGHT_NIGHT.replace("d20 +", "d4 +"))
    assert "Version 2 was published after this draft" in publishing.send().text
    assert (rulebook.versions.count(), dice(rulebook)) == (2, "d8")
    tab = Tab(rulebook)
    assert "after this draft" in tab.text
    assert "after this draft" not in tab.send(do="latest").text
    assert dice(rulebook) == "d4 + rank"
    assert "after this draft" in tab.send(do="undo").text
    assert dice(rulebook) == "d8"


def test_too_long_a_paste_stays_in_its_box_and_out_of_the_draft(rulebook):
    long = "1 + " * 100 + "1"
    tab = Tab(rulebook, "round-1").send({"round-1-roll": long})
    assert "This has 401 characters, and the most is 300." in tab.text
    assert tab.fields["round-1-roll"] in (long, [long])
    assert dice(rulebook) != long
