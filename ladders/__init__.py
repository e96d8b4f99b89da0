"""A group's ratings, seasons and titles, all derived from its results."""
