from contextlib import suppress
from datetime import timedelta
from typing import Self

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from encounters.models import Character, Encounter, Group, Visibility
from encounters.models.clocks import REMINDER_SHARE
from encounters.models.encounters import TIME_LIMITS
from encounters.models.fields import NAME_LENGTH, StructField, new_code, validate_one_line
from encounters.people import User
from rulesets import registry, rulebooks
from rulesets.engine.runner import AnySystem

from .formats import FORMATS, NOBODY, Format, Match, Result

FEWEST_ENTRANTS, MOST_ENTRANTS = 3, 128
REASON_LENGTH = 200
ROUND_LENGTHS: dict[timedelta | None, str] = {
    None: "None",
    timedelta(minutes=30): "30 minutes",
    timedelta(hours=1): "1 hour",
    timedelta(days=1): "1 day",
    timedelta(days=3): "3 days",
    timedelta(weeks=1): "1 week",
    timedelta(weeks=2): "2 weeks",
    timedelta(weeks=4): "4 weeks",
}


class Phase(models.TextChoices):
    SIGN_UP = "sign_up", "Taking entries"
    CHECK_IN = "check_in", "Checking in"
    RUNNING = "running", "In play"
    FINISHED = "finished", "Finished"
    CALLED_OFF = "called_off", "Called off"


OPEN = (Phase.SIGN_UP, Phase.CHECK_IN)
LIVE = (*OPEN, Phase.RUNNING)


class TournamentQuerySet(models.QuerySet["Tournament"]):
    def listed(self, user: User) -> Self:
        """The newest first, with those that are over after the rest."""
        own = Entrant.objects.filter(tournament=models.OuterRef("pk"), user=user)
        playing = Game.objects.filter(
            tournament=models.OuterRef("pk"), winner=None, is_closed=False
        )
        rows = self.annotate(
            size=models.Count("entrants"),
            is_entered=models.Exists(own),
            is_checked_in=models.Exists(own.filter(is_checked_in=True)),
            has_table=models.Exists(playing.filter(table__seats__user=user)),
            is_over=~models.Q(phase__in=LIVE),
        )
        return rows.select_related("champion").order_by("is_over", "-pk")


class Tournament(models.Model):
    """Change it, and the rows below, only inside `running.locking.locked`."""

    code = models.CharField(max_length=10, unique=True, default=new_code, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="tournaments")
    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournaments"
    )
    name = models.CharField(max_length=60, validators=[validate_one_line])
    notes = models.TextField(max_length=2000, blank=True)
    created_at = models.DateTimeField(auto_now_add=True)

    # The terms, which are frozen at the start.
    format = models.CharField(
        max_length=20, choices={key: each.name for key, each in FORMATS.items()}, default="single"
    )
    best_of = models.PositiveSmallIntegerField(
        choices={1: "One game", 3: "Best of 3", 5: "Best of 5"}, default=1
    )
    rounds = models.PositiveSmallIntegerField(null=True, blank=True)  # of a Swiss
    round_length = models.DurationField(null=True, blank=True, choices=ROUND_LENGTHS)
    is_public = models.BooleanField("public", default=True)
    is_refereed = models.BooleanField("refereed", default=True)  # by its organiser
    ruleset = models.CharField("system", max_length=30)
    rulebook = models.TextField(blank=True, editable=False)
    options = models.JSONField(default=dict, blank=True)
    house_rules = StructField(shape="encounters.models.editions.Edition", null=True)
    time_limit = models.DurationField(null=True, blank=True, choices=TIME_LIMITS)
    waits_for_scenes = models.BooleanField(default=False)

    phase = models.CharField(max_length=10, choices=Phase, default=Phase.SIGN_UP)
    has_begun = models.BooleanField(default=False)
    champion = models.ForeignKey("Entrant", models.SET_NULL, null=True, related_name="+")
    revision = models.PositiveIntegerField(default=0)  # rises with every change

    objects = TournamentQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    def get_invite_url(self) -> str:
        return reverse("tournament-join", args=[self.code, self.invite_key])

    @property
    def channel(self) -> str:
        return f"tournament-{self.code}"

    @property
    def invite_key(self) -> str:
        """It lets outsiders into the group, so it is replaced along with the group's own link."""
        digest = salted_hmac(self.code, "sign-up", self.group.invite_key, algorithm="sha256")
        return digest.hexdigest()[:32]

    @property
    def is_open(self) -> bool:
        return self.phase in OPEN

    @property
    def is_live(self) -> bool:
        return self.phase in LIVE

    @property
    def plan(self) -> Format:
        return FORMATS[self.format]

    @property
    def system(self) -> AnySystem:
        """Until the start it follows its rulebook's versions, as the entrants' sheets do."""
        if not self.rulebook:
            return registry.find(self.ruleset)
        if not self.has_begun:
            with suppress(registry.UnknownSystem):
                return registry.find(self.ruleset)
        return rulebooks.system_for(self.rulebook, self.ruleset)

    def copy_rulebook(self) -> None:
        if isinstance(system := self.system, rulebooks.RulebookSystem):
            self.rulebook = system.rulebook

    def terms(self) -> Encounter:
        """A table under its rules, not yet saved."""
        return Encounter(
            in_tournament=True,
            group=self.group,
            visibility=Visibility.PUBLIC if self.is_public else Visibility.GROUP,
            ruleset=self.ruleset,
            rulebook=self.rulebook if self.has_begun else "",
            options=self.options,
            house_rules=self.house_rules,
            time_limit=self.time_limit,
            waits_for_scenes=self.waits_for_scenes,
        )

    def has_member(self, user: User | None) -> bool:
        return bool(user and self.group.memberships.filter(user=user).exists())

    def is_run_by(self, user: User | None) -> bool:
        """Any of the group's GMs, so that it never waits on one person."""
        return bool(user and self.group.memberships.filter(user=user, is_gm=True).exists())


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="tournament_entries"
    )
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, related_name="tournament_entries"
    )
    name = models.CharField(max_length=NAME_LENGTH + 4)  # with room for the 2 in "Ana 2"
    sheet = models.JSONField(default=dict)  # as at the start
    seed = models.PositiveSmallIntegerField(default=NOBODY)  # from the start
    is_checked_in = models.BooleanField(default=False)
    has_withdrawn = models.BooleanField(default=False)
    unable = models.CharField(max_length=40, blank=True)  # why they can't go on: "is dead"

    class Meta:
        ordering = ["seed", "pk"]
        constraints = [models.UniqueConstraint(fields=["tournament", "user"], name="one_entry")]

    def __str__(self) -> str:
        return self.name

    @property
    def why_gone(self) -> str:
        return "has withdrawn" if self.has_withdrawn else self.unable


class How(models.TextChoices):
    PLAYED = "played"
    BYE = "bye"
    WALKOVER = "walkover"
    RULED = "ruled"


class Pairing(models.Model):
    """A match that has opened, between two seeds. The format says which are yet to come."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings")
    number = models.PositiveSmallIntegerField()
    round = models.CharField(max_length=30)
    first = models.PositiveSmallIntegerField()
    second = models.PositiveSmallIntegerField()
    result = StructField(shape="tournaments.formats.Result", null=True)
    how = models.CharField(max_length=10, choices=How, blank=True)  # it came by its result
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)  # for a ruling or a walkover
    trouble = models.TextField(blank=True)  # why its table can't open
    due_at = models.DateTimeField(null=True)
    rings_at = models.DateTimeField(null=True, db_index=True)  # the reminder, then the deadline

    class Meta:
        constraints = [models.UniqueConstraint(fields=["tournament", "number"], name="one_pairing")]

    def __str__(self) -> str:
        return f"match {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("tournament-match", args=[self.tournament.code, self.number])

    @property
    def sides(self) -> tuple[int, int]:
        return self.first, self.second

    @property
    def match(self) -> Match:
        return Match(self.number, self.round, self.sides, self.result)

    @property
    def is_overdue(self) -> bool:
        return self.due_at is not None and self.rings_at is None

    def start_clock(self) -> None:
        if length := self.tournament.round_length:
            self.due_at = max(timezone.now(), self.due_at or timezone.now()) + length
            self.rings_at = self.due_at - length * REMINDER_SHARE

    def decide(self, result: Result | None, how: str = "", reason: str = "") -> None:
        """With no result, it is open again, and has the whole of a round."""
        self.result, self.how, self.reason = result, how, reason
        self.due_at, self.rings_at, self.trouble = None, None, ""
        if result is None:
            self.start_clock()
        self.save()


class Game(models.Model):
    """One table of a match. When it is taken back it loses its pairing, and keeps its way home."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="games")
    pairing = models.ForeignKey(Pairing, models.SET_NULL, null=True, related_name="games")
    table = models.OneToOneField(Encounter, models.SET_NULL, null=True, related_name="game")
    winner = models.PositiveSmallIntegerField(null=True)  # a seed, or `NOBODY` for a draw
    is_closed = models.BooleanField(default=False)  # its table has no more say in the match

    class Meta:
        ordering = ["pk"]
        indexes = [
            models.Index(
                fields=["table"], condition=models.Q(winner=None, is_closed=False), name="in_play"
            )
        ]

    def __str__(self) -> str:
        return f"A game of {self.pairing}"

    @property
    def is_in_play(self) -> bool:
        return self.winner is None and not self.is_closed


class Note(models.Model):
    """A line in a tournament's log. It names characters, so a deleted account leaves no trace."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="log")
    text = models.TextField()
    reason = models.CharField(max_length=REASON_LENGTH, blank=True)
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.text
