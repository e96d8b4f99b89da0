from django.conf import settings
from django.db import models

from .encounters import Encounter


class Post(models.Model):
    """Prose between the log's entries."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="posts")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="posts"
    )
    text = models.TextField()

    def __str__(self) -> str:
        return self.text[:40]
