from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.utils import timezone

from encounters.refusals import TooFast
from encounters.throttle import client_address, throttle


def allowed(key="posts:ana", limit=3, per=timedelta(minutes=10)):
    try:
        throttle(key, limit=limit, per=per, what="posts")
    except TooFast:
        return False
    return True


def test_the_limit_holds_for_one_key_and_one_period(db):
    with time_machine.travel(timezone.now(), tick=False) as clock:
        assert [allowed() for _ in range(4)] == [True, True, True, False]
        assert allowed("posts: another player's long key " * 20)
        clock.shift(timedelta(minutes=9))
        assert not allowed()
        clock.shift(timedelta(minutes=1))
        assert [allowed() for _ in range(4)] == [True, True, True, False]


@pytest.mark.parametrize(
    ("per", "said"), [(timedelta(hours=1), "hour"), (timedelta(seconds=90), "90 seconds")]
)
def test_a_refusal_states_the_limit(db, per, said):
    throttle("key", limit=1, per=per, what="posts")
    with pytest.raises(TooFast, match=f"Too many posts: the limit is 1 every {said}"):
        throttle("key", limit=1, per=per, what="posts")


def test_tries_on_many_connections_at_once_are_all_counted(transactional_db):
    def try_ten(_):
        try:
            return sum(allowed(limit=25) for _ in range(10))
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert sum(pool.map(try_ten, range(8))) == 25


@pytest.mark.parametrize(
    ("seen", "counted"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:aaaa::5", "2001:db8:1:2::"),
        ("::1", "::1"),
    ],
)
def test_a_client_is_a_household_whatever_its_headers_claim(rf, seen, counted):
    request = rf.get("/", REMOTE_ADDR=seen, HTTP_X_FORWARDED_FOR="198.51.100.1")
    assert client_address(request) == counted
