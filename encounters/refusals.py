"""Why an action was not done. Nothing has changed, and the message is for the person who asked."""


class Refused(Exception):
    status = 422
    way_on: tuple[str, str] | None = None  # a link's words and address, to where it can be mended


class SignedOut(Refused):
    status = 401


class NotAllowed(Refused):
    status = 403


class Hidden(NotAllowed):
    """A rulebook that isn't theirs to see is told of in the same words as one that never was."""

    status = 404

    def __init__(self) -> None:
        super().__init__(
            "This rulebook is private, or has been deleted. If it is yours or your group's, sign "
            "in. Otherwise ask whoever keeps it to share it by link."
        )


class Removed(NotAllowed):
    status = 404

    def __init__(self) -> None:
        super().__init__("You are no longer in this group. Coming back takes a new invite link.")


class Stale(Refused):
    """The table has moved on since the page was drawn."""

    status = 409


class TooFast(Refused):
    status = 429
