from django.conf import settings
from django.db import models

from encounters.people import Person

from .encounters import Encounter


class Voice(models.TextChoices):
    CHARACTER = "character", "In character"
    NARRATOR = "narrator", "Narrator"
    OOC = "ooc", "Out of character"


class Hider(models.TextChoices):
    AUTHOR = "author", "its author"
    GM = "gm", "the GM"
    OPERATOR = "operator", "the site's operator"


class Post(models.Model):
    """Prose between the log's entries. Show `shown_text`, never `text`."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="posts")
    author = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="posts"
    )
    guest_key = models.CharField(max_length=32, blank=True)  # when the author has no account
    speaker = models.CharField(max_length=150)
    voice = models.CharField(max_length=10, choices=Voice, default=Voice.CHARACTER)
    text = models.TextField()  # Markdown
    edited_at = models.DateTimeField(null=True, blank=True)
    is_hidden = models.BooleanField("hidden", default=False)
    hidden_by = models.CharField(max_length=10, choices=Hider, blank=True)

    def __str__(self) -> str:
        return f"A post by {self.speaker}"

    @property
    def shown_text(self) -> str:
        return "" if self.is_hidden else self.text

    @property
    def hidden_mark(self) -> str:
        """What stands in place of a hidden post."""
        if not self.is_hidden:
            return ""
        return f"This post was hidden by {self.get_hidden_by_display() or 'a moderator'}."

    def is_by(self, person: Person) -> bool:
        if self.guest_key:
            return self.guest_key == person.guest_key
        return person.user is not None and self.author_id == person.user.pk
