"""A clock that tests move by hand, and what people hear meanwhile."""

from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from allauth.account.models import EmailAddress

from encounters.actions.deadlines import ring_clocks
from encounters.messaging import bulletins, mail
from encounters.models.notifications import Notification


@pytest.fixture
def wait():
    """`wait(hours=1)` moves the clock on from noon on a Monday, then runs each job once."""
    with time_machine.travel(datetime(2030, 1, 7, 12, tzinfo=UTC), tick=False) as traveller:

        def wait(*, jobs=(ring_clocks, mail.deliver, bulletins.deliver), **time):
            traveller.shift(timedelta(**time))
            for job in jobs:
                job()

        yield wait


def give_address(*users, verified=True):
    for user in users:
        address = f"{user.username}@example.org"
        EmailAddress.objects.create(user=user, email=address, verified=verified, primary=True)


def heard(player):
    lines = Notification.objects.filter(user=player.user).order_by("pk")
    return list(lines.values_list("kind", flat=True))


def notices(player):
    return [entry.record.text for entry in player.encounter.entries.filter(kind="notice")]


def post(player, route, **data):
    return player.client.post(player.url(route), data, headers={"HX-Request": "true"})


def move(player):
    """Give the safe answer to whatever this player is asked."""
    player.choose(**player.viewer.asked[player.seat_name].safe_choice())
