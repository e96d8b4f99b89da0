"""The picture that a link to a table unfurls with."""

from .poster import HEIGHT, WIDTH, Poster, draw, standing

__all__ = ["HEIGHT", "WIDTH", "Poster", "draw", "standing"]
