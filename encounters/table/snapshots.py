"""How a table stands. It holds secrets, so show it only through a `Viewer`."""

from collections.abc import Callable, Hashable
from functools import cached_property
from threading import Lock
from typing import Any, TypeVar, cast

from cachetools import LRUCache

from encounters.models import Encounter, Entry, Seal, Seat
from encounters.quick_sql import Prepared, number
from rulesets.engine import runner

T = TypeVar("T")

TABLES_SHARED = 256  # by each process
_ENTRIES_KEPT = 4

_seats_at = Prepared(
    lambda: (
        Seat.objects.filter(encounter=number("pk"))
        .select_related("user", "character")
        .defer("user__password", "user__last_login", "user__date_joined")
        .defer("character__sheet", "character__created_at")
    )
)
seals_at = Prepared(lambda: Seal.objects.filter(encounter=number("pk")))
_table_after = Prepared(
    lambda: Encounter.objects.filter(pk=number("pk"), revision__gt=number("revision"))
)

_shelf = LRUCache[str, "Snapshot"](TABLES_SHARED)  # by table's code
_shelf_lock = Lock()


class Snapshot:
    """Each part is read when it is first needed."""

    def __init__(self, encounter: Encounter) -> None:
        self.encounter = encounter
        self.is_shared = False
        self.drawn: dict[Hashable, Any] = {}  # what several viewers have in common; see `once`
        self.latest: list[Entry] = []  # the end of the log, where an action has just written it

    @cached_property
    def seats(self) -> list[Seat]:
        seats = _seats_at(pk=self.encounter.pk)
        for seat in seats:
            seat.encounter = self.encounter
        return seats

    @cached_property
    def co_gm_ids(self) -> set[int]:
        return set(self.encounter.co_gms.values_list("pk", flat=True))

    @cached_property
    def progress(self) -> runner.Progress | None:
        encounter = self.encounter
        return runner.resume(encounter.system, encounter.fight) if encounter.is_running else None

    @cached_property
    def seals(self) -> list[Seal]:
        """Those of the open prompt."""
        if not self._is_sealed:
            return []
        return [s for s in seals_at(pk=self.encounter.pk) if s.place == self.encounter.place]

    @cached_property
    def is_overtaken(self) -> bool:
        """Whether a reveal may have taken its seals, so that it would ask for a choice again."""
        if self.seals or not self._is_sealed:
            return False
        return bool(_table_after(pk=self.encounter.pk, revision=self.encounter.revision))

    @property
    def _is_sealed(self) -> bool:
        return bool(self.progress and self.progress.prompt and self.progress.prompt.is_sealed)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Made for the first viewer who asks, so `key` must name all that it depends on."""
        if not self.is_shared:
            return make()
        if key not in self.drawn:
            self.drawn[key] = make()
        return cast(T, self.drawn[key])

    def shared(self) -> "Snapshot":
        """The snapshot that this process already has for this revision, or else this one.

        Every open page asks for each revision, and a party of 40 would otherwise read 40 seats 40
        times. Seats and GMs change only in an action, which makes a new revision. Never change
        what this returns.
        """
        code = self.encounter.code
        with _shelf_lock:
            if code not in _shelf or _shelf[code]._moment != self._moment:
                self._follow_on_from(_shelf.get(code))
                _shelf[code], self.is_shared = self, True
            return _shelf[code]

    def _follow_on_from(self, earlier: "Snapshot | None") -> None:
        """One update often covers both duelists' choices, so keep the entries of the last few."""
        is_next = earlier and earlier.encounter.revision + 1 == self.encounter.revision
        if earlier and is_next and self.latest:
            self.latest = [*earlier.latest[-_ENTRIES_KEPT:], *self.latest]

    @property
    def _moment(self) -> Hashable:
        """With the time, since a restored backup makes the same revisions again."""
        return self.encounter.revision, self.encounter.updated_at


def last_shared(code: str) -> Snapshot | None:
    """How the table stood when this process last looked, which may be long out of date."""
    with _shelf_lock:
        return _shelf.get(code)
