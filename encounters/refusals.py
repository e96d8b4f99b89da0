"""Why an action was not done. Nothing has changed, and the message is for the person who asked."""


class Refused(Exception):
    status = 422


class SignedOut(Refused):
    status = 401


class NotAllowed(Refused):
    status = 403


class Stale(Refused):
    """The table has moved on since the page was drawn."""

    status = 409


class TooFast(Refused):
    status = 429
