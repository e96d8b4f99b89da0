from collections.abc import Collection, Iterable
from itertools import count

from .models.fields import NAME_LENGTH


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else "Imp 2", "Imp 3" and so on."""
    folded = {other.casefold() for other in taken}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if name.casefold() not in folded)


def name_for_copy(name: str, taken: Collection[str]) -> str:
    """A free name that still fits in a name's field."""
    whole = free_name(name, taken)
    return whole if len(whole) <= NAME_LENGTH else free_name(name[: NAME_LENGTH - 5], taken)
