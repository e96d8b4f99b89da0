"""Drafts, for “download my data”."""

from collections.abc import Iterator
from typing import Any

from django.dispatch import receiver
from django.utils.text import slugify

from encounters.belongings import gathering
from encounters.models import StoredRulebook
from encounters.people import User

from .checking import text_of
from .models import Draft


@receiver(gathering)
def _drafts(user: User, **signal: Any) -> Iterator[tuple[str, list[bytes]]]:
    drafts = Draft.objects.filter(rulebook__in=StoredRulebook.objects.kept_by(user))
    for draft in drafts.select_related("rulebook").order_by("pk").iterator():
        name = f"{slugify(draft.rulebook.name) or 'rulebook'}-{draft.rulebook.pk}"
        yield f"drafts/{name}.yaml", [text_of(draft.content).encode()]
