import base64
import pickle

from django.core.cache.backends.db import DatabaseCache
from django.db import transaction
from django.utils import timezone

from tabletop.hosting.models import CacheEntry


class SharedCache(DatabaseCache):
    """Django's database cache, with an `incr` that loses no count and keeps the expiry."""

    def incr(self, key: str, delta: int = 1, version: int | None = None) -> int:
        entry = CacheEntry.objects.filter(pk=self.make_and_validate_key(key, version))
        with transaction.atomic():
            stored = entry.select_for_update().first()
            if stored and stored.expires > timezone.now():
                count: int = pickle.loads(base64.b64decode(stored.value)) + delta
                entry.update(value=base64.b64encode(pickle.dumps(count)).decode())
                return count
            if stored:
                entry.delete()  # So that, of those who go on to `add` it, only one succeeds.
        raise ValueError(f"Key {key!r} not found")
