"""Help for someone who is writing a rulebook.

Each aid takes a draft's plain data, which may be broken, and a path such as a `Problem` has.
"""

from .hints import Name, names_at
from .ranges import comes_to
from .renaming import CantRename, rename

__all__ = ["CantRename", "Name", "comes_to", "names_at", "rename"]
