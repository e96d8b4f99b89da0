from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.models import AbstractUser, UserManager
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models.expressions import Col
from django.db.models.lookups import Exact

from tabletop.accounts import names


def zone_named(name: str) -> ZoneInfo | None:
    try:
        return ZoneInfo(name) if name else None
    except (KeyError, ValueError, OSError):
        return None


def validate_time_zone(name: str) -> None:
    if not zone_named(name):
        raise ValidationError("Give a time zone such as Europe/Paris.", code="invalid")


class FoldedNameField(models.CharField[str, str]):
    """Follows the username, even in a bulk insert."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        folded = names.fold(model_instance.username)
        setattr(model_instance, self.attname, folded)
        return folded


class Users(UserManager["User"]):
    use_in_migrations = False

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username or "")


class User(AbstractUser):
    first_name = None  # type: ignore[assignment]
    last_name = None  # type: ignore[assignment]

    username = models.CharField(
        "name",
        max_length=names.MAX_LENGTH,
        unique=True,
        validators=names.VALIDATORS,
        error_messages={"unique": "Somebody already has that name."},
    )
    # Databases disagree about letter case beyond ASCII, so names are compared in this column.
    folded_name = FoldedNameField(max_length=4 * names.MAX_LENGTH, unique=True, editable=False)
    time_zone = models.CharField(
        max_length=64,
        blank=True,
        validators=[validate_time_zone],
        help_text="Leave it empty to follow the browser.",
    )

    objects: ClassVar[Users] = Users()

    REQUIRED_FIELDS = []

    def clean(self) -> None:
        super().clean()
        if User.objects.filter(username__iexact=self.username).exclude(pk=self.pk).exists():
            raise ValidationError({"username": "Somebody already has that name."})

    def save(self, *args: Any, **kwargs: Any) -> None:
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*kwargs["update_fields"], "folded_name"}
        super().save(*args, **kwargs)

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username


class SameName(Exact[str]):
    """Makes `username__iexact` right in every alphabet, and lets it use an index."""

    def __init__(self, column: Col, name: str | None) -> None:
        folded = Col(column.alias, User._meta.get_field("folded_name"))
        super().__init__(folded, names.fold(name or ""))


User._meta.get_field("username").register_lookup(SameName, "iexact")
