"""Tells open pages that something changed, over Server-Sent Events.

Any channel's stream carries its revision numbers. A table's page asks for the updates themselves,
which `audiences` has drawn and hands out. Nothing here decides who may see what.
"""

from encounters.live.announcing import announce
from encounters.live.tokens import stream_url

__all__ = ["announce", "stream_url"]
