import re
from datetime import timedelta

from django.utils import timezone
from playwright.sync_api import expect

from encounters.actions.deadlines import ring_clocks
from encounters.models.clocks import Clock
from tests import tables
from tests.browser.playing import PHONE, seal, sit, submit


def test_a_deadline_passes_on_both_screens_and_the_win_is_claimed(new_page, site):
    players = tables.duel(time_limit=timedelta(minutes=10))
    ana, bo = (sit(new_page, site, player, **PHONE) for player in players)
    expect(bo.get_by_role("timer")).to_have_text(re.compile(r"9 min \d+ s left"))
    expect(ana).to_have_title(re.compile(r"^\(1\) "))
    seal(ana, "Heavy")
    expect(ana).to_have_title(re.compile("^Ana vs Bo"))

    Clock.objects.update(due_at=timezone.now(), rings_at=timezone.now())
    ring_clocks()
    expect(bo.get_by_text("You can still move.")).to_be_visible()
    expect(bo.get_by_role("button", name="Claim the win")).to_have_count(0)

    ana.once("dialog", lambda dialog: dialog.accept())
    submit(ana, ana.get_by_role("button", name="Claim the win"))
    expect(bo.locator("#status")).to_have_text("Ana wins")
