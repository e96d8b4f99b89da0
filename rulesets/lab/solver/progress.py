from typing import Literal

from msgspec import Struct


class Progress(Struct, frozen=True):
    """How far the solver has got."""

    stage: Literal["listing", "solving", "writing down", "checking habits"]
    done: int
    total: int  # which grows while positions are listed
