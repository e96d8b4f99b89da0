"""Tells open pages that something changed, over Server-Sent Events.

A stream carries only revision numbers. Each page then asks for its own fragment, which passes
through the same checks as any other request, so nothing secret can leak from here.
"""

from encounters.live.announcing import announce
from encounters.live.tokens import stream_url

__all__ = ["announce", "stream_url"]
