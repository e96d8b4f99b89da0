from typing import Any

from django.conf import settings
from django.db import models
from django.db.models.signals import pre_delete
from django.dispatch import receiver

from encounters.people import Person

from .characters import Character, Colour
from .encounters import Encounter
from .fields import NAME_LENGTH, StructField


class Holder(models.TextChoices):
    ACCOUNT = "account"
    GUEST = "guest"
    BOT = "bot"
    GM = "gm", "GM"


class Outcome(models.TextChoices):
    WON = "won"
    LOST = "lost"
    DREW = "drew"


class Seat(models.Model):
    """One combatant at one table, and whoever plays it. The rules know it by its name."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="seats", db_index=False)
    name = models.CharField(max_length=NAME_LENGTH + 4)  # with room for the 2 in "Imp 2"
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    # The id of its character, once that is deleted. A group's records still count it as one.
    former_character = models.PositiveBigIntegerField(null=True, blank=True)
    # A copy, so that edits change no fight. None for a seat that a command brought in.
    sheet: Any = models.JSONField(null=True, blank=True)
    side = models.CharField(max_length=NAME_LENGTH, blank=True)  # where players choose teams
    colour = models.CharField(max_length=10, choices=Colour, default=Colour.SLATE)

    holder = models.CharField(max_length=10, choices=Holder)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="seats"
    )
    guest_key = models.CharField(max_length=32, blank=True, db_index=True)
    bot = models.CharField(max_length=20, blank=True)  # also set on a GM's seat that runs itself

    is_ready = models.BooleanField(default=False)  # has agreed to the terms
    accepts_death = models.BooleanField(default=False)
    in_fight = models.BooleanField(default=False)  # false in the lobby, and for a latecomer
    is_awaited = models.BooleanField(default=False)
    orders = models.JSONField(default=dict, blank=True)  # standing orders, which are private
    offers = models.JSONField(default=dict, blank=True)  # by kind, what this seat would agree to
    called_rolls = models.JSONField(default=list, blank=True)  # free ones that the GM asked for
    notice = models.CharField(max_length=200, blank=True)  # for its holder alone

    outcome = models.CharField(max_length=4, choices=Outcome, blank=True)
    is_dead = models.BooleanField(default=False)
    mark = models.CharField(max_length=40, blank=True)  # for the record, such as manslaughter

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["encounter", "name"], name="one_seat_name")]
        indexes = [
            models.Index(
                fields=["encounter"],
                condition=models.Q(bot="hard", is_awaited=True),
                name="bots_thinking",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def belongs_to(self, person: Person) -> bool:
        if self.user_id:
            return self.user_id == person.user_id and self.holder == Holder.ACCOUNT
        return self.guest_key == person.guest_key != "" and self.holder == Holder.GUEST

    def is_run_for(self, person: Person) -> bool:
        """Whether it is their character, in the GM's hands."""
        who = self.character if self.holder == Holder.GM else None
        return who is not None and not who.is_npc and who.owner_id == person.user_id

    @property
    def is_player(self) -> bool:
        return self.holder in (Holder.ACCOUNT, Holder.GUEST)

    @property
    def is_foe(self) -> bool:
        """One that the rules brought in has no sheet."""
        system = self.encounter.system
        return self.sheet is None or system.is_npc(system.read_sheet(self.sheet))

    @property
    def played_by(self) -> str:
        if self.bot:
            return "a bot"
        if self.holder == Holder.ACCOUNT:
            return str(self.user or "a former player")
        return "a guest" if self.holder == Holder.GUEST else "the GM"

    @property
    def can_fight_again(self) -> bool:
        """Not if its player has gone, or its character can't take this seat. Sparring has none."""
        player = {Holder.ACCOUNT.value: self.user_id, Holder.GM.value: self.encounter.gm_id}
        if player.get(self.holder, "") is None or self.former_character:
            return False
        who, is_gms = self.character, self.holder == Holder.GM
        return who is None or not (self.is_dead or who.is_retired or who.needs_gm != is_gms)

    @property
    def offers_draw(self) -> bool:
        """An offer lapses when the fight moves on."""
        return bool(self.offers.get("draw") == self.encounter.asked_since)


@receiver(pre_delete, sender=Character)
@receiver(pre_delete, sender="encounters.Npc")
def _remember_character(instance: Character, **kwargs: Any) -> None:
    instance.seats.update(former_character=instance.pk)


class Seal(models.Model):
    """A choice that waits for the reveal, which moves it into the log."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="seals")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="seals", db_index=False)
    place = models.CharField(max_length=20)
    answer = StructField(shape="rulesets.engine.log.Answer")
    # A seat can change hands, so a choice is shown to whoever sealed it, not to the seat's holder.
    sealed_by = models.CharField(max_length=40, blank=True)
    changes = models.PositiveSmallIntegerField(default=0)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["seat", "place"], name="one_seal")]

    def __str__(self) -> str:
        return f"A sealed choice at {self.place}"
