from collections.abc import Iterable
from itertools import count


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name itself, or else "Imp 2", "Imp 3" and so on."""
    folded = {other.casefold() for other in taken}
    names = (name if number == 1 else f"{name} {number}" for number in count(1))
    return next(name for name in names if name.casefold() not in folded)
