"""The GM's panel at /gm/, and the operator's moderation at /admin/."""

from . import bestiary, duels, hunts, moderation, posts, rulebooks  # noqa: F401
