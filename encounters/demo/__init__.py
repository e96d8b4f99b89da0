"""Finished tables for a newcomer to read, played through the same actions as anyone's."""

from .playing import demo_table

__all__ = ["demo_table"]
