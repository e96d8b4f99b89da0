from typing import Any, Self

from django.conf import settings
from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

from encounters.models import Character, Encounter, Group, Holder, Membership, Seat, Status
from encounters.models.fields import NAME_LENGTH, StructField, new_code, validate_one_line
from encounters.people import Person, User

AWARD_LENGTH = 300


class Carries(models.TextChoices):
    NOTHING = "nothing", "Nothing: everyone starts fresh"
    HARM = "harm", "HP and debuffs"
    RESTED = "rested", "HP and debuffs, with a rest between"


class CampaignQuerySet(models.QuerySet["Campaign"]):
    def run_by(self, user: User) -> Self:
        """Those of groups in which they are a GM, or are a member and have run a chapter."""
        groups = Membership.objects.filter(user=user)
        chapters = Chapter.objects.filter(campaign__group__in=groups.values("group")).filter(
            Q(encounter__gm=user) | Q(encounter__co_gms=user)
        )
        return self.filter(
            Q(group__in=groups.filter(is_gm=True).values("group"))
            | Q(pk__in=chapters.values("campaign"))
        )

    def open_to(self, person: Person) -> Self:
        """Their groups', and those in whose party they play, unless that group has put them out."""
        party = PartyMember.objects.played_by(person).filter(is_in_party=True)
        found = Q(pk__in=party.values("campaign"))
        if not person.user:
            return self.filter(found)
        found |= Q(group__in=person.user.memberships.values("group"))
        return self.filter(found).exclude(group__removed=person.user)


class Campaign(models.Model):
    code = models.CharField(max_length=10, unique=True, default=new_code, editable=False)
    group = models.ForeignKey(Group, models.CASCADE, related_name="campaigns")
    name = models.CharField(max_length=60, validators=[validate_one_line])
    carries = models.CharField(
        "what carries over", max_length=10, choices=Carries, default=Carries.HARM
    )

    objects = CampaignQuerySet.as_manager()

    class Meta:
        ordering = ["-pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign", args=[self.code])

    def is_run_by(self, user: User | None) -> bool:
        return user is not None and Campaign.objects.run_by(user).filter(pk=self.pk).exists()

    def is_open_to(self, person: Person) -> bool:
        return Campaign.objects.open_to(person).filter(pk=self.pk).exists()

    def chapters_in_order(self) -> list["Chapter"]:
        chapters = list(
            self.chapters.standing().select_related("encounter").defer("encounter__fight")
        )
        for number, chapter in enumerate(chapters, 1):
            chapter.number = number
        return chapters


class ChapterQuerySet(models.QuerySet["Chapter"]):
    def standing(self) -> Self:
        """A lobby stops being a chapter if it is called off, or leaves the group."""
        return self.filter(
            Q(encounter__status__in=[Status.RUNNING, Status.FINISHED])
            | Q(encounter__status=Status.OPEN, encounter__group=F("campaign__group"))
        )

    def at(self, encounter: Encounter) -> "Chapter | None":
        chapter = self.standing().select_related("campaign").filter(encounter=encounter).first()
        if chapter:
            earlier = self.standing().filter(campaign=chapter.campaign, pk__lte=chapter.pk)
            chapter.number = earlier.count()
        return chapter


class Chapter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chapters")
    encounter = models.OneToOneField(Encounter, models.CASCADE, related_name="chapter")

    objects = ChapterQuerySet.as_manager()

    number = 0  # set by `at` and `chapters_in_order`, since it changes when one is taken out

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"Chapter {self.number}"


class Sequel(models.Model):
    """The next hunt after one that is in no campaign, so that a second click finds the first's."""

    after = models.OneToOneField(Encounter, models.CASCADE, related_name="+")
    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The sequel to {self.after}"


class PartyMemberQuerySet(models.QuerySet["PartyMember"]):
    def played_by(self, person: Person) -> Self:
        theirs = Q(guest_key=person.guest_key) if person.guest_key else Q(pk__in=[])
        if person.user:
            own = Character.objects.filter(owner=person.user)
            theirs |= Q(user=person.user) | Q(character__in=own)
        return self.filter(theirs)


class PartyMember(models.Model):
    """One character in one campaign, whether an account, a guest, the GM or a bot plays it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="party")
    is_in_party = models.BooleanField(default=True)  # If not, their history is kept.
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")

    # As they last sat down.
    name = models.CharField(max_length=NAME_LENGTH + 4)
    ruleset = models.CharField(max_length=30)
    sheet: Any = models.JSONField(default=dict)
    holder = models.CharField(max_length=10, choices=Holder)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    guest_key = models.CharField(max_length=32, blank=True, db_index=True)
    bot = models.CharField(max_length=20, blank=True)

    objects = PartyMemberQuerySet.as_manager()

    class Meta:
        ordering = ["name", "pk"]
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["campaign", "character"], name="once_in_a_party")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("campaign-member", args=[self.campaign.code, self.pk])

    @property
    def held(self) -> list["Award"]:
        """The notes, wounds and items that are theirs today."""
        return [award for award in self.awards.all() if award.is_held]

    @property
    def player_id(self) -> int | None:
        """The account to tell, even if the GM runs their character for them."""
        return self.character.owner_id if self.character else self.user_id

    @property
    def played_by(self) -> str:
        return Seat(holder=self.holder, user=self.user, bot=self.bot).played_by


class AttendanceQuerySet(models.QuerySet["Attendance"]):
    def counted(self) -> Self:
        """Not a latecomer's whose admission was undone."""
        return self.filter(seat__in_fight=True)


class Attendance(models.Model):
    chapter = models.ForeignKey(Chapter, models.CASCADE, related_name="attendance")
    member = models.ForeignKey(PartyMember, models.CASCADE, related_name="attendance")
    seat = models.OneToOneField(Seat, models.CASCADE, related_name="+")
    left_with = StructField(shape="rulesets.engine.contract.Carried", null=True)  # once it ends

    objects = AttendanceQuerySet.as_manager()

    class Meta:
        ordering = ["chapter_id", "pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.member} at {self.chapter.encounter}"


class Kind(models.TextChoices):
    ITEM = "item"
    WOUND = "wound"
    NOTE = "note"


class Award(models.Model):
    """A note, a wound or an item. One that is taken away stays, for its history."""

    member = models.ForeignKey(PartyMember, models.CASCADE, related_name="awards")
    # The chapter whose ending gave it, and whose undo takes it back.
    chapter = models.ForeignKey(Chapter, models.SET_NULL, null=True, related_name="awards")
    kind = models.CharField(max_length=5, choices=Kind, default=Kind.ITEM)
    text = models.CharField(max_length=AWARD_LENGTH, validators=[validate_one_line])
    is_held = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.get_kind_display()}: {self.text}"


class Deed(models.TextChoices):
    AWARDED = "awarded"
    IMPORTED = "imported", "Imported from a roster"
    EDITED = "edited"
    REMOVED = "removed"
    UNDONE = "undone", "Taken back by an undo"
    RESTORED = "restored", "Given back"


class AwardChange(models.Model):
    """A line of an award's history."""

    award = models.ForeignKey(Award, models.CASCADE, related_name="history")
    deed = models.CharField(max_length=10, choices=Deed)
    text = models.CharField(max_length=AWARD_LENGTH)  # as this left it
    by = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.get_deed_display()}: {self.text}"
