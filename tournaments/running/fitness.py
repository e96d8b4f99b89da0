"""Who can't go on. It is asked afresh each time, so a death that is undone lets them back in."""

from encounters.models import Seat
from encounters.table.locking import LockedTable
from tournaments.draw import Draw
from tournaments.models import Entrant

DEAD = "is dead"


def hindrances(draw: Draw, table: LockedTable | None = None) -> dict[Entrant, str]:
    """Why each entrant can't fight, or nothing. `table` has a result that isn't saved yet."""
    tournament = draw.tournament
    members = tournament.entrants.filter(user__memberships__group=tournament.group_id)
    member_ids = set(members.values_list("user", flat=True))
    deaths = Seat.objects.filter(is_dead=True, character__tournament_entries__tournament=tournament)
    if table:
        deaths = deaths.exclude(encounter=table.encounter)
    dead: set[int | None] = set(deaths.values_list("character", flat=True))
    dead |= {seat.character_id for seat in (table.seats if table else ()) if seat.is_dead}

    def why(entrant: Entrant) -> str:
        if entrant.user_id not in member_ids:
            return "is no longer in the group"
        if entrant.character is None:
            return "has been deleted"
        if entrant.character_id in dead:
            return DEAD
        if entrant.character.is_npc:
            return "has become an NPC"
        return "is retired" if entrant.character.is_retired else ""

    return {entrant: why(entrant) for entrant in draw.entrants}
