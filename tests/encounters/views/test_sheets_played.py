import pytest
from django.urls import reverse

from encounters.actions import leaving
from encounters.models import Encounter
from tests.approvals.guild import Guild

pytestmark = pytest.mark.django_db


def test_a_gm_reads_each_sheet_that_entered_the_records_and_no_other():
    guild = Guild()
    ana, _, cy = (
        reverse("records-sheets", args=[guild.group.code, each.pk])
        for each in guild.characters.values()
    )
    guild.edit("Ana", luck=99)
    hidden = guild.fight("Ana", "Bo", gm=None)
    Encounter.objects.update(visibility="private")
    guild.edit("Ana", luck=77)
    guild.fight("Ana", "Cy", gm=None, visibility="private")
    leaving.delete_account(guild.user("Ana"))

    gm = guild.client()
    assert ana in gm.get(guild.group.get_absolute_url()).text
    page = gm.get(ana).text
    assert (">99<" in page, ">77<" in page, hidden.code in page) == (True, False, False)
    assert gm.get(cy).status_code == 404
    assert gm.get(reverse("records-sheets", args=[guild.group.code, 10**30])).status_code == 404
