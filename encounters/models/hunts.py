"""What a GM prepares: monsters, NPCs, arenas and hunts. Players never see these rows.

The names are the hunt's, but the rows serve any system in which a party fights a GM's foes.
"""

from typing import Any, Self

from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models import Q
from django.db.models.query_utils import DeferredAttribute
from django.urls import reverse
from msgspec import convert, to_builtins

from encounters.people import User
from rulesets import registry
from rulesets.engine.log import Interrupt
from rulesets.engine.runner import AnySystem
from rulesets.rulebooks.sheets import FOE_KEY
from rulesets.systems.hunt import BESTIARY, MonsterSheet, names
from rulesets.systems.hunt.options import BOOK
from rulesets.systems.hunt.sheets import hunters_under

from .characters import Character
from .encounters import Encounter
from .fields import NAME_LENGTH, SystemField, ruleset_choices, validate_one_line
from .followers import Follower
from .groups import Membership

HUNT = "hunt"  # the key of its system
MOST_HP = 100_000
MOST_INTERRUPTS = 20

HUNTERS = hunters_under(BOOK)


def between(least: int, most: int) -> list[Any]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def gm_systems() -> dict[str, AnySystem]:
    """Those that a GM runs from the panel, by key."""
    return {s.key: s for s in registry.offered() if s.foe_type and not s.starts_by_challenge}


class _DefaultOnTheClass(DeferredAttribute):
    def __get__(self, instance: models.Model | None, cls: Any = None) -> Any:
        return self.field.default if instance is None else super().__get__(instance, cls)


class FormerConstant(SystemField):
    """A column where a release had a constant, which programs still find on the class."""

    descriptor_class = _DefaultOnTheClass


class MonsterQuerySet(models.QuerySet["Monster"]):
    def usable_by(self, user: User) -> Self:
        """Their own, and those shared with a group in which they are a GM."""
        groups = Membership.objects.filter(user=user, is_gm=True).values("group_id")
        return self.filter(Q(owner=user) | Q(group__in=groups))


class Monster(Follower):
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="monsters")
    ruleset = FormerConstant("system", max_length=30, choices=ruleset_choices, default=HUNT)
    name = models.CharField(max_length=NAME_LENGTH, validators=[validate_one_line])
    description = models.TextField(max_length=1000, blank=True)
    sheet = models.JSONField(default=dict)
    notes = models.TextField(
        "private notes", max_length=10_000, blank=True, help_text="Players never see these."
    )
    group = models.ForeignKey(
        "Group",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="bestiary",
        verbose_name="shared with",
        help_text="The group's GMs can read it, notes and all, use it and copy it.",
    )

    objects = MonsterQuerySet.as_manager()

    sheet_type = MonsterSheet  # in a hunt

    class Meta:
        ordering = ["name", "pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def read_sheet(self) -> Any:
        return convert(self.sheet, self.system.foe_type)

    @property
    def is_for_hunts(self) -> bool:
        return self.ruleset == HUNT

    @classmethod
    def ready_made(cls, system: AnySystem | None = None) -> dict[str, Self]:
        """Those that come with a system, or the hunt, by key in a form. They are never saved."""
        if system and system.key != HUNT:
            return {
                f"{system.key}:{name}": cls(name=name, ruleset=system.key, sheet=to_builtins(sheet))
                for name, sheet in system.npcs.items()
            }
        return {
            f"ready:{name}": cls(name=name, description=description, sheet=to_builtins(sheet))
            for name, (sheet, description) in BESTIARY.items()
        }


class Arena(models.Model):
    """A Cinematic Duel's rows and attempts, kept under a name."""

    owner = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="arenas")
    name = models.CharField(max_length=60, validators=[validate_one_line])
    options = models.JSONField(default=dict, blank=True)

    ruleset = "cinematic"

    class Meta:
        ordering = ["name", "pk"]
        default_permissions = ()

    def __str__(self) -> str:
        return self.name

    def get_challenge_url(self) -> str:
        return reverse("challenge-new", args=[self.ruleset], query={"arena": self.pk})


class Npc(Character):
    class Meta:
        proxy = True
        verbose_name = "NPC"
        default_permissions = ()


class Hunt(Encounter):
    """A GM's table, as the panel knows it."""

    RULESET = HUNT  # unless another is chosen

    class Meta:
        proxy = True
        verbose_name = "table"
        default_permissions = ()


class FromBestiary(models.Model):
    """A hunt's own copy of a monster, which outlasts the original and goes with a handover."""

    monster = models.ForeignKey(Monster, models.SET_NULL, null=True, blank=True, related_name="+")
    species = models.CharField(max_length=NAME_LENGTH, blank=True)  # the original's name
    name = models.CharField(  # of the seat that it will have
        "name at the table",
        max_length=NAME_LENGTH + 4,
        blank=True,
        validators=[validate_one_line],
    )
    sheet = models.JSONField(default=dict, blank=True)
    notes = models.TextField(blank=True)

    class Meta:
        abstract = True
        ordering = ["pk"]
        default_permissions = ()

    def read_sheet(self) -> MonsterSheet:
        return convert(self.sheet, MonsterSheet)

    @property
    def is_from_a_rulebook(self) -> bool:
        """Then `read_sheet`, which gives a hunt's monster, isn't for it."""
        return FOE_KEY in self.sheet

    def take_after(self, monster: Monster) -> None:
        self.monster = monster if monster.pk else None
        self.species, self.sheet, self.notes = monster.name, monster.sheet, monster.notes


class Quarry(FromBestiary):
    """A monster that a hunt starts with. It takes its seat when the hunt begins."""

    hunt = models.ForeignKey(Encounter, models.CASCADE, related_name="quarries")
    hp = models.PositiveIntegerField(
        "fixed HP", null=True, blank=True, validators=between(1, MOST_HP)
    )

    class Meta(FromBestiary.Meta):
        verbose_name = "monster"

    def __str__(self) -> str:
        return self.name

    def hp_against(self, hunters: int) -> int:
        """It is 0 under a rulebook whose foes have no HP on their sheets."""
        if self.is_from_a_rulebook:
            return self.hp or self.sheet.get(self.hunt.system.foe_hp_field) or 0
        return self.hp or self.read_sheet().hp_against(hunters)

    def sheet_against(self, hunters: int) -> dict[str, Any]:
        """A fixed HP keeps as much of the HP per hunter as fits, for the sake of latecomers."""
        if self.hp is None:
            return dict(self.sheet)
        if self.is_from_a_rulebook:
            return self.hunt.system.foe_with_hp(self.sheet, self.hp)
        each = min(self.read_sheet().hp_per_hunter, self.hp // max(hunters, 1))
        return {**self.sheet, "base_hp": self.hp - each * hunters, "hp_per_hunter": each}


class PreparedInterrupt(FromBestiary):
    """Something that will happen in a hunt. If it has a sheet, it brings that monster in."""

    class Attack(models.TextChoices):
        NONE = "", "No attack"
        SINGLE = "single", "One hunter, by enmity"
        AOE = "aoe", "An AOE"

    hunt = models.ForeignKey(Encounter, models.CASCADE, related_name="interrupts")
    announcement = models.TextField(max_length=2000)
    round = models.PositiveSmallIntegerField(
        "at round", null=True, blank=True, validators=between(1, 1000)
    )
    below = models.PositiveSmallIntegerField(
        "or below this % of HP", null=True, blank=True, validators=between(1, 100)
    )
    # The monster whose HP is watched, and who gains the bonus or attacks. Blank is the first.
    subject = models.CharField("which monster", max_length=NAME_LENGTH + 4, blank=True)
    roll_bonus = models.SmallIntegerField(
        "bonus to rolls", null=True, blank=True, validators=between(-1000, 1000)
    )
    damage_bonus = models.SmallIntegerField(
        "bonus to damage", null=True, blank=True, validators=between(-1000, 1000)
    )
    attack = models.CharField("attack out of turn", max_length=6, choices=Attack, blank=True)
    debuff = models.CharField("carrying", max_length=names.NAME_LENGTH, blank=True)

    class Meta(FromBestiary.Meta):
        verbose_name = "prepared interrupt"

    def __str__(self) -> str:
        return f"At round {self.round}" if self.round else f"Below {self.below}% of HP"

    def get_debuff_display(self, *, field: object = None) -> str:
        """As Django gave it while the field had choices."""
        return names.label(self.debuff)

    @property
    def uses_subject(self) -> bool:
        return bool(self.attack) or self.roll_bonus is not None or self.damage_bonus is not None

    def armed(self, number: int, first_monster: str) -> Interrupt:
        seat = self.subject or first_monster
        commands: list[dict[str, Any]] = [{"command": "announce", "text": self.announcement}]
        if self.sheet:
            add = "add_foe" if self.is_from_a_rulebook else "add_monster"
            commands.append({"command": add, "seat": self.name, "sheet": self.sheet})
        if self.roll_bonus is not None or self.damage_bonus is not None:
            bonus = {"rolls": self.roll_bonus, "damage": self.damage_bonus}
            commands.append({"command": "set_bonus", "seat": seat, **bonus})
        if self.attack:
            how = {"aoe": self.attack == self.Attack.AOE, "debuff": self.debuff or None}
            commands.append({"command": "attack_now", "seat": seat, **how})
        if self.round:
            return Interrupt(number, {"round": self.round}, commands)
        return Interrupt(number, {"monster": seat, "below": self.below}, commands)
