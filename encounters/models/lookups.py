"""A number too big for any column matches no row.

Django sees to that for an integer's own comparisons, but leaves an `in` and a foreign key to
SQLite, which overflows. Importing this mends them for every model.
"""

from typing import Any

from django.core.exceptions import EmptyResultSet
from django.db.models import ForeignObject, IntegerField
from django.db.models.fields.related_lookups import RelatedExact, RelatedIn
from django.db.models.lookups import In


def _fits(value: object) -> bool:
    return not isinstance(value, int) or -(2**63) <= value < 2**63


@IntegerField.register_lookup
class _In(In[Any]):
    def get_prep_lookup(self) -> Any:
        values = super().get_prep_lookup()
        return list(filter(_fits, values)) if isinstance(values, list) else values


@ForeignObject.register_lookup
class _RelatedIn(_In, RelatedIn):
    pass


@ForeignObject.register_lookup
class _RelatedExact(RelatedExact):
    def process_rhs(self, compiler: Any, connection: Any) -> Any:
        if not _fits(self.rhs):
            raise EmptyResultSet
        return super().process_rhs(compiler, connection)
