"""One rate limiter for the whole site, counting in the cache that every process shares."""

import hashlib
from datetime import timedelta

from django.core.cache import cache
from django.http import HttpRequest

from encounters.addresses import household
from encounters.people import Person
from encounters.refusals import TooFast


def throttle(key: str, *, limit: int, per: timedelta, what: str) -> None:
    """Counts one try under `key`, and refuses it if there have been `limit` already.

    The count starts again `per` after the first try. `what` is a plural, such as "posts". Inside
    a transaction that rolls back, the try isn't counted.
    """
    digest = hashlib.sha256(f"{per} {key}".encode(errors="backslashreplace")).hexdigest()
    if _count(f"throttle:{digest}", per) > limit:
        raise TooFast(f"Too many {what}: the limit is {limit:,} {_in_words(per)}. Try again later.")


def client_address(request: HttpRequest) -> str:
    """Who is asking. The server has already looked past the proxies in TABLETOP_PROXIES."""
    return household(request.META.get("REMOTE_ADDR", ""))


def payer(person: Person, address: str) -> str:
    """Whom a try counts against. A guest can shed a cookie, so one address is one guest."""
    return person.keys[0] if person.user else address


def _count(key: str, per: timedelta) -> int:
    # Twice, for the loser of a race to be first.
    for _ in range(2):
        try:
            return int(cache.incr(key))
        except ValueError:
            if cache.add(key, 1, timeout=per.total_seconds()):
                break
    return 1


def _in_words(period: timedelta) -> str:
    seconds = round(period.total_seconds())
    units = {"day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
    unit = next(unit for unit, length in units.items() if seconds % length == 0)
    count = seconds // units[unit]
    return f"every {unit}" if count == 1 else f"every {count} {unit}s"
