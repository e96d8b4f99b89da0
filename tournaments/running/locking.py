"""A tournament while one action has it to itself.

A table that finishes holds its own lock, and then waits for its tournament's. So whoever holds a
tournament never waits for a table: see `tables.seized`.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property

from django.conf import settings
from django.db import transaction

from encounters import live
from encounters.messaging import bulletins
from encounters.messaging.discord import escape
from encounters.messaging.news import tell_of
from encounters.people import User
from encounters.refusals import NotAllowed, Stale
from tournaments.draw import Draw
from tournaments.models import Entrant, Pairing, Phase, Tournament


class LockedDraw(Draw):
    def __init__(self, tournament: Tournament, user: User | None) -> None:
        super().__init__(tournament)
        self.user = user  # who is acting, if anybody
        self.for_discord: list[str] = []

    def note(self, text: str, reason: str = "", *, is_signed: bool = True) -> None:
        self.tournament.log.create(text=text, reason=reason, by=self.user if is_signed else None)

    def tell(self, entrants: Iterable[Entrant], text: str) -> None:
        """Only those who may still follow it."""
        users = {entrant.user_id for entrant in entrants}
        if not self.tournament.is_public:
            users &= self._members
        self._tell(users, text, self.tournament)

    @cached_property
    def _members(self) -> set[int]:
        return set(self.tournament.group.memberships.values_list("user", flat=True))

    def tell_organiser(self, text: str, about: Pairing) -> None:
        """Or all the group's GMs, if the organiser is no longer one."""
        gms = [each.user_id for each in self.tournament.group.memberships.filter(is_gm=True)]
        organiser = self.tournament.organiser_id
        self._tell([organiser] if organiser in gms else gms, text, about)

    def _tell(self, users: Iterable[int | None], text: str, about: Tournament | Pairing) -> None:
        others = [pk for pk in users if not (self.user and pk == self.user.pk)]
        tell_of(others, text, about=self.tournament.name, path=about.get_absolute_url())

    def post(self, text: str) -> None:
        """For the group's Discord, which hears all that one action has to say at once."""
        self.for_discord.append(escape(text))

    def require_open(self) -> None:
        if not self.tournament.is_open:
            raise Stale("It is too late: this tournament has begun or been called off.")


@contextmanager
def locked(pk: int, user: User | None = None) -> Iterator[LockedDraw]:
    with transaction.atomic():
        tournament = Tournament.objects.select_for_update(no_key=True).filter(pk=pk).first()
        if tournament is None:
            raise Stale("This tournament no longer exists.")
        draw = LockedDraw(tournament, user)
        yield draw
        tournament.revision += 1
        tournament.save()
        live.announce(tournament.channel, tournament.revision)
        if draw.for_discord:
            link = settings.PUBLIC_URL + tournament.get_absolute_url()
            lines = [f"**{escape(tournament.name)}**", *draw.for_discord, link]
            bulletins.tell_group(tournament.group_id, lines)


@contextmanager
def organising(user: User, tournament: Tournament) -> Iterator[LockedDraw]:
    with locked(tournament.pk, user) as draw:
        if not draw.tournament.is_run_by(user):
            raise NotAllowed("Only the group's GMs can run its tournaments.")
        if draw.tournament.phase == Phase.CALLED_OFF:
            raise Stale("This tournament has been called off.")
        yield draw
