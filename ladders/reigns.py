"""Who holds a title, by going through its awards and its matches in order."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property, partial
from typing import Any

from django.db import transaction
from django.dispatch import receiver

from encounters.actions.matches import replacing
from encounters.messaging.news import tell_of
from encounters.models import Character, Encounter, Seat, Status

from . import fights
from .fights import Fight
from .models import Award, Bout, Title


@dataclass
class Reign:
    holder: int | None  # a character's id, or None while the title is vacant
    name: str
    since: datetime
    award: Award | None = None
    won_at: int | None = None  # a table's id
    defences: int = 0


class Line:
    """A title's holders, one after another."""

    def __init__(self, title: Title) -> None:
        self.title = title
        self.reigns: list[Reign] = []
        self.news: dict[int, str] = {}  # what each match settled, by its table's id
        self._challenged = dict(title.matches.values_list("pk", "last_holder"))
        matches = fights.read(Bout.objects.filter(encounter__titlematch__title=title))
        events: list[Award | Fight] = [*title.awards.all(), *matches]
        for event in sorted(events, key=_when):
            if isinstance(event, Award):
                self.reigns.append(Reign(event.character_id, event.name, event.made_at, event))
            else:
                self._fight(event)

    def _fight(self, fight: Fight) -> None:
        """A match lapses if the result that made its champion has been taken back."""
        if fight.is_void or self._challenged.get(fight.table) != self.last_holder:
            return
        if fight.winner and fight.winner.id != self.last_holder:
            winner = fight.winner
            self.reigns.append(Reign(winner.id, winner.name, fight.ended_at, won_at=fight.table))
            self.news[fight.table] = f"{winner.name} takes the title"
        elif any(each.id == self.last_holder for each in fight.fighters):
            self.reigns[-1].defences += 1
            self.news[fight.table] = f"{self.reigns[-1].name} keeps the title"

    @property
    def last_holder(self) -> int | None:
        return self.reigns[-1].holder if self.reigns else None

    @cached_property
    def holder(self) -> Character | None:
        """Nobody, once the last holder has died, retired or left the group."""
        return self.title.eligible().filter(pk=self.last_holder or 0).first()

    @cached_property
    def next_match(self) -> Encounter | None:
        return Encounter.objects.filter(
            titlematch__title=self.title,
            titlematch__last_holder=self.last_holder,
            status__in=[Status.OPEN, Status.RUNNING],
        ).first()


def _when(event: Award | Fight) -> datetime:
    return event.made_at if isinstance(event, Award) else event.ended_at


@receiver(replacing)
def _keep_holder_seated(seat: Seat, **kwargs: Any) -> str:
    held = Title.objects.filter(
        matches__encounter=seat.encounter_id, matches__last_holder=seat.character_id or 0
    )
    return f"{seat} holds the title, so nobody else can defend it." if held.exists() else ""


def watch(title: Title | None) -> None:
    """Call before a change. Once it is committed, whoever gained or lost the title is told."""
    if title:
        line = Line(title)
        transaction.on_commit(partial(_tell, title, line.holder, line.next_match), robust=True)


def _tell(title: Title, was: Character | None, match: Encounter | None) -> None:
    now = Line(title).holder
    if now == was:
        return
    users: list[int | None] = [each.owner_id for each in (was, now) if each]
    text = f"{now} holds the title." if now else "The title is vacant."
    tell_of(users, text, about=title.name, path=title.get_absolute_url())
    if match:
        match.refresh_from_db(fields=["status"])
        if match.is_open or match.is_running:
            text = f"{text} It is no longer at stake in {match}."
            players = match.seats.values_list("user", flat=True)
            tell_of(players, text, about=title.name, path=title.get_absolute_url())
