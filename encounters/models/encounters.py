from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core import signing
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rulesets import registry, rulebooks
from rulesets.engine.contract import BENCHED
from rulesets.engine.contract import MOST_SEATS as MOST_SEATS
from rulesets.engine.dice import new_secret
from rulesets.engine.runner import AnySystem
from rulesets.engine.text import listed
from rulesets.links import rules_url

from .fields import StructField, SystemField, new_code, new_key, ruleset_choices, validate_one_line

TIME_LIMITS: dict[timedelta | None, str] = {
    None: "No limit",
    timedelta(seconds=30): "30 seconds",
    timedelta(minutes=2): "2 minutes",
    timedelta(minutes=10): "10 minutes",
    timedelta(hours=1): "1 hour",
    timedelta(days=1): "1 day",
    timedelta(days=3): "3 days",
    timedelta(weeks=1): "1 week",
    timedelta(weeks=2): "2 weeks",
}


def rules_signer() -> signing.Signer:
    return signing.Signer(salt="kept-rules")


class Status(models.TextChoices):
    OPEN = "open"  # a challenge, or a hunt's lobby
    RUNNING = "running"
    FINISHED = "finished"
    CALLED_OFF = "called_off"


class Visibility(models.TextChoices):
    """From the narrowest to the widest."""

    PRIVATE = "private", "Private: only those at the table"
    GROUP = "group", "Members: anyone in the group"
    UNLISTED = "unlisted", "Unlisted: anyone with the link"
    PUBLIC = "public", "Public: listed for everyone"


class Encounter(models.Model):
    """One table and its one fight. Change it only through `actions.acting.acting`."""

    code = models.CharField(max_length=10, unique=True, default=new_code, editable=False)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(default=timezone.now)

    # The terms, which everyone sees before sitting down.
    title = models.CharField(max_length=100, validators=[validate_one_line])
    ruleset = SystemField("system", max_length=30, choices=ruleset_choices)
    rules_version = models.PositiveSmallIntegerField(default=1)
    rulebook = models.TextField(blank=True, editable=False)  # its own copy, which no edit reaches
    options = models.JSONField(default=dict, blank=True)
    house_rules = StructField(shape="encounters.models.editions.Edition", null=True)
    stakes = models.CharField(max_length=300, blank=True, validators=[validate_one_line])
    arena = models.CharField(max_length=60, blank=True)  # only its name: the rest is in `options`
    time_limit = models.DurationField(null=True, blank=True, choices=TIME_LIMITS)
    waits_for_scenes = models.BooleanField(default=False)
    typed_rolls = models.BooleanField(default=False)
    most_seats = models.PositiveSmallIntegerField(default=2)  # of a challenge
    is_trial = models.BooleanField(default=False)  # against a bot, and cleared away unless claimed
    bot_level = models.CharField(max_length=10, blank=True)  # of the rivals, in sparring
    is_arranged = models.BooleanField(default=False)  # an organiser seated both players
    in_tournament = models.BooleanField(default=False)  # spares every other table a query

    # Who may come.
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.PRIVATE)
    widest = models.CharField(max_length=10, choices=Visibility, blank=True)  # by the operator
    share_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    invite_key = models.CharField(max_length=32, unique=True, default=new_key, editable=False)
    invited = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="challenges"
    )
    gm = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="tables_run"
    )
    co_gms = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="tables_co_run"
    )
    group = models.ForeignKey(
        "Group", models.SET_NULL, null=True, blank=True, related_name="encounters"
    )
    counts_in_group = models.BooleanField(default=False)  # in its records; settled as it begins
    turned_away = models.JSONField(default=list, blank=True)  # by `Person.keys`, to tell them so
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    is_listed = models.BooleanField(default=False)  # on everyone's board, by its host's choice
    approves_takers = models.BooleanField(default=False)
    needs_account = models.BooleanField(default=False)  # its link seats no guest
    is_standing = models.BooleanField(default=False)  # stays open, and each taker gets a copy
    taken_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="tables_taken"
    )
    has_webhook = models.BooleanField(default=False)  # spares every other table a query

    # Where the fight stands. The first four are secrets: show a table only through a `Viewer`.
    fight = StructField(shape="rulesets.engine.runner.Fight", null=True)
    cards = StructField(shape="rulesets.engine.log.Cards", default=list)
    secret = models.CharField(max_length=32, default=new_secret, editable=False)
    roll_secret = models.CharField(max_length=32, blank=True, editable=False)  # for free rolls
    prompt = models.PositiveIntegerField(default=0)  # never reused, even after an undo
    place = models.CharField(max_length=20, blank=True)  # see runner.Prompt.place
    asked_since = models.PositiveIntegerField(default=0)  # the first prompt to ask at this place
    round = models.PositiveIntegerField(default=0)
    result = StructField(shape="rulesets.engine.contract.Result", null=True)
    is_paused = models.BooleanField(default=False)
    fault = models.TextField(blank=True)  # why the rules can't go on; see `table.faults`
    fault_is_automatic = models.BooleanField(default=False)  # met in a step that played itself
    scene = StructField(shape="rulesets.engine.log.Scene", null=True)  # the latest one
    scene_posts = models.JSONField(default=dict, blank=True)  # by seat, in that scene; 0 is a pass
    owed_scenes = models.JSONField(default=list, blank=True)  # the seats that play waits for
    fallen = models.JSONField(default=list, blank=True)  # seats that have died at another table
    autoplay_is_due = models.BooleanField(default=False)

    # The log's bookkeeping.
    length = models.PositiveIntegerField(default=0)  # the last entry's sequence
    undone = models.JSONField(default=list, blank=True)  # [first, last] runs of sequences
    revision = models.PositiveIntegerField(default=0)  # rises with every action
    rewritten = models.PositiveIntegerField(default=0)  # the last revision to redraw whole pages

    class Meta:
        verbose_name = "table"
        indexes = [
            models.Index(fields=["updated_at"], condition=models.Q(is_trial=True), name="trials"),
            models.Index(fields=["-id"], condition=models.Q(visibility="public"), name="public"),
            models.Index(fields=["group"], condition=models.Q(status="open"), name="open_in_group"),
            models.Index(
                fields=["-id"], condition=models.Q(is_listed=True, status="open"), name="listed"
            ),
            models.Index(
                fields=["updated_at"], condition=models.Q(autoplay_is_due=True), name="autoplay_due"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def save(self, *args: Any, **kwargs: Any) -> None:
        if self._state.adding and isinstance(self.system, rulebooks.RulebookSystem):
            self.rulebook = self.system.rulebook
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])

    def get_rules_url(self) -> str:
        url = rules_url(self.system, self.options)
        latest = rulebooks.shipped(self.ruleset)
        if not self.rulebook or (latest and latest.rulebook == self.rulebook):
            return url
        # The system's page tells of another version than the one that this table plays.
        _, mark, query = url.partition("?")
        return reverse("rules-kept", args=[rules_signer().sign(str(self.pk))]) + mark + query

    def get_invite_url(self) -> str:
        return reverse(
            "challenge" if self.system.starts_by_challenge else "join", args=[self.invite_key]
        )

    @property
    def system(self) -> AnySystem:
        if self.rulebook:
            return rulebooks.system_for(self.rulebook, self.ruleset)
        return registry.find(self.ruleset)

    @property
    def channel(self) -> str:
        """Its stream's name. Not the code, which holders of a revocable link mustn't learn."""
        return str(self.pk)

    @property
    def is_melee(self) -> bool:
        """Whether it is a challenge of more than two seats, which its host starts."""
        return self.most_seats > 2

    @property
    def is_lesson(self) -> bool:
        """Sparring at the easiest level explains itself as it goes."""
        return self.bot_level == "easy"

    @property
    def noun(self) -> str:
        """What a sentence calls a challenge's fight."""
        return "fight" if self.is_melee else "duel"

    @property
    def is_open(self) -> bool:
        return self.status == Status.OPEN

    @property
    def is_running(self) -> bool:
        return self.status == Status.RUNNING

    @property
    def is_finished(self) -> bool:
        return self.status == Status.FINISHED

    @property
    def is_shown_to_group(self) -> bool:
        """Whether it has a group, and every member may watch."""
        return bool(self.group_id) and self.visibility in (Visibility.GROUP, Visibility.PUBLIC)

    @property
    def hides_numbers(self) -> bool:
        return self.is_running and any(bar.word for card in self.cards for bar in card.bars)

    @property
    def benched(self) -> list[str]:
        return [card.seat for card in self.cards if BENCHED in card.tags and not card.down]

    @property
    def hold(self) -> str:
        """Why nobody may answer just now, if that is so."""
        if self.fallen:
            return f"{listed(self.fallen)} died at another table, so this fight has stopped."
        if self.fault:
            return "The rules can't go on, so the table is paused."
        if self.is_paused:
            return "The table is paused."
        if self.owed_scenes:
            return f"Play waits for a scene from {', '.join(self.owed_scenes)}."
        return ""

    @property
    def scene_has_rules(self) -> bool:
        """Whether play waits for the scene, or it sets an order or a limit for its posts."""
        scene = self.scene
        return bool(self.owed_scenes or (scene and (scene.in_order or scene.most_posts)))

    @property
    def verdict(self) -> str:
        if not self.result:
            return ""
        winners = self.result.winners
        if not winners:
            return "A draw" if self.system.is_refereed else "No winners"
        side = next(card.side for card in self.cards if card.seat == winners[0])
        return f"{side} win" if side else f"{winners[0]} wins"

    def is_undone(self, sequence: int) -> bool:
        return any(first <= sequence <= last for first, last in self.undone)
