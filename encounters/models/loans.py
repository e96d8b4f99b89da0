from django.conf import settings
from django.db import models

from .characters import Character
from .seats import Seat


class Loan(models.Model):
    """Whose seat it was before the GM gave it to someone else, so that it can be given back.

    The character waits here, so that a stand-in's result doesn't go on its record.
    """

    seat = models.OneToOneField(Seat, models.CASCADE, related_name="loan")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, blank=True, related_name="+"
    )
    guest_key = models.CharField(max_length=32, blank=True)
    character = models.ForeignKey(
        Character, models.SET_NULL, null=True, blank=True, related_name="+"
    )

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"The loan of {self.seat}"

    @property
    def lender(self) -> str:
        """In the form of `Person.keys`."""
        return f"user:{self.user_id}" if self.user_id else f"guest:{self.guest_key}"
