"""A stream's address is its permit: only a page that was allowed to see a channel is given it."""

from django.core import signing

PREFIX = "/live/"


def stream_url(channel: str) -> str:
    """The same for every viewer, and good for as long as a tab stays open."""
    return PREFIX + _signer().sign_object(channel)


def channel_at(path: str) -> str | None:
    try:
        return str(_signer().unsign_object(path.removeprefix(PREFIX)))
    except signing.BadSignature:
        return None


def _signer() -> signing.Signer:
    return signing.Signer(salt="encounters.live")
