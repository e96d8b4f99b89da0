import pytest
from django.http import HttpResponse
from django.utils import timezone

from tabletop.accounts.middleware import local_time


@pytest.mark.parametrize(
    ("chosen", "cookie", "shown"),
    [
        ("Asia/Tokyo", "Europe/Paris", "Asia/Tokyo"),
        ("", "Europe/Paris", "Europe/Paris"),
        ("", "Europe%2FParis", "Europe/Paris"),
        ("", "Asia/Calcutta", "Asia/Calcutta"),
        *[("", bad, "UTC") for bad in ["", "Mars/Olympus", "Europe", "../x", "%00", "é" * 300]],
    ],
)
def test_the_chosen_zone_then_the_browsers(rf, django_user_model, chosen, cookie, shown):
    request = rf.get("/")
    request.user = django_user_model(time_zone=chosen)
    request.COOKIES["tz"] = cookie

    response = local_time(lambda _: HttpResponse(timezone.get_current_timezone_name()))(request)

    assert response.text == shown
    assert timezone.get_current_timezone_name() == "UTC"


def test_a_player_chooses_a_zone_or_goes_back_to_the_browsers(client, ana):
    client.force_login(ana)
    for sent, kept in [("Asia/Tokyo", "Asia/Tokyo"), ("Mars/Olympus", "Asia/Tokyo"), ("", "")]:
        client.post("/accounts/", {"time_zone": sent})
        ana.refresh_from_db()
        assert ana.time_zone == kept
