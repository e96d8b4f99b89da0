from playwright.sync_api import expect

from encounters.models import Group
from tests.browser.playing import sign_in
from tests.encounters.rosters.files import xlsx
from tests.factories import UserFactory

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def test_a_gm_starts_a_group_and_brings_its_roster(new_page, site):
    user, page = UserFactory(), new_page(java_script_enabled=False)
    sign_in(page, site, user)

    page.goto("/groups/")
    page.get_by_label("Name").fill("The Ashen Guild")
    page.get_by_role("button", name="Start the group").click()
    invitation = f"{site}{Group.objects.get().get_invite_url()}"
    expect(page.get_by_label("Invite link")).to_have_value(invitation)

    book = xlsx(Reds=[["Name", "Role"], ["Cy", "Melee"]], Blues=[["Name", "Role"], ["Ana", "Tank"]])
    page.goto("/rosters/?roster=hunt")
    page.get_by_label("File").set_input_files({"name": "a.xlsx", "mimeType": XLSX, "buffer": book})
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("Worksheet").select_option("Blues")
    page.get_by_role("button", name="Preview again").click()
    page.get_by_role("button", name="Import").click()

    expect(page.get_by_text("Imported: 1 new")).to_be_visible()
    assert user.characters.get().name == "Ana"
