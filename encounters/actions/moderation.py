"""What the site's operator can do to a table. The caller has checked who is asking."""

from encounters.messaging.news import tell
from encounters.models import Encounter, Visibility
from encounters.models.fields import new_key
from encounters.models.notifications import Kind
from encounters.people import Person, User
from encounters.table.locking import LockedTable
from encounters.table.seating import accounts_behind
from encounters.table.viewers import Viewer

from .acting import acting
from .sharing import set_visibility


def narrow(operator: User, encounter: Encounter, visibility: Visibility) -> bool:
    """Whether it was wider than that. Its players can't widen it again, until `release`."""
    with acting(Viewer(encounter, Person(operator))) as table:
        widths = Visibility.values
        is_wider = widths.index(table.encounter.visibility) > widths.index(visibility)
        limit = table.encounter.widest or Visibility.PUBLIC
        table.encounter.widest = min(limit, visibility.value, key=widths.index)
        table.rewrite()
        if table.encounter.is_listed and table.encounter.is_open:
            table.encounter.is_listed = False
            _announce(table, "The site's operator took this table off the board.")
        if is_wider:
            set_visibility(table, visibility)
            table.encounter.share_key = new_key()  # even if unlisted: no old link may still work
            _announce(table, f"The site's operator made this table {visibility.value}.")
    return is_wider


def release(operator: User, encounter: Encounter) -> bool:
    """Let its players choose its audience again, and say whether they couldn't."""
    with acting(Viewer(encounter, Person(operator))) as table:
        was_limited, table.encounter.widest = bool(table.encounter.widest), ""
        if was_limited:
            _announce(table, "The site's operator lets this table be shared again.")
            table.rewrite()
    return was_limited


def _announce(table: LockedTable, text: str) -> None:
    table.notice(text)
    tell(table, [*accounts_behind(table.seats), table.encounter.gm_id], Kind.CHANGED, text)
