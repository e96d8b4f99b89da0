"""Django forms generated from a system's types."""

from .describing import describe
from .fields import struct_fields
from .form import StructForm

__all__ = ["StructForm", "describe", "struct_fields"]
