from functools import partial

from django.db import connection, transaction

from encounters.live import relay
from encounters.live.hub import hub


def announce(channel: str, revision: int) -> None:
    """Call this inside the action's transaction. Pages hear of it only if that commits."""
    transaction.on_commit(partial(hub.publish, channel, revision))
    if connection.vendor == "postgresql":
        relay.notify(channel, revision)
