"""Whom a lobby offers its GM."""

from functools import cached_property

from django.db.models import Q

from encounters.models import MOST_SEATS, Character, Encounter
from encounters.models.fields import NAME_LENGTH
from encounters.table.parties import Member, is_seated, last_table, party_of, seatable
from encounters.table.viewers import Viewer

MOST_LISTED = 60


class Recruits:
    def __init__(self, viewer: Viewer, name: str = "") -> None:
        assert viewer.person.user
        self.viewer, self.gm = viewer, viewer.person.user
        self.name = "".join(filter(str.isprintable, name[:NAME_LENGTH])).strip()

    @cached_property
    def _found(self) -> list[Character]:
        named = Q(name__icontains=self.name) | Q(owner__username__icontains=self.name)
        seated = [seat.character_id for seat in self.viewer.seats if seat.character_id]
        found = seatable(self.viewer.encounter, self.gm).filter(named).exclude(pk__in=seated)
        own_first = found.annotate(is_own=Q(owner=self.gm)).order_by("-is_own", "name", "pk")
        return list(own_first.select_related("owner")[: MOST_LISTED + 1])

    @cached_property
    def characters(self) -> list[Character]:
        seats = self.viewer.seats
        return [each for each in self._found[:MOST_LISTED] if not is_seated(Member.of(each), seats)]

    @property
    def has_more(self) -> bool:
        return len(self._found) > MOST_LISTED

    @property
    def all_fit(self) -> bool:
        most = getattr(self.viewer.encounter.system, "most_players", MOST_SEATS - 1)
        return len(self.viewer.seats) + len(self.characters) <= most

    @cached_property
    def earlier(self) -> Encounter | None:
        return last_table(self.viewer.encounter, self.gm)

    @cached_property
    def last_party(self) -> list[str]:
        """The names of those in it who have no seat yet."""
        party = party_of(self.earlier, self.viewer.encounter, self.gm) if self.earlier else []
        return [member.name for member in party if not is_seated(member, self.viewer.seats)]
