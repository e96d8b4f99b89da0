import pytest

from encounters.models import Seat
from tests.tables import duel


@pytest.mark.parametrize("huge", [2**63, -(2**63) - 1, "9" * 30])
@pytest.mark.parametrize("field", ["pk", "encounter", "encounter_id", "encounter__pk"])
def test_a_huge_number_matches_no_row(db, field, huge):
    duel()
    seats = Seat.objects.all()
    real = seats.values_list(field, flat=True)[0]
    assert not seats.filter(**{field: huge})
    assert not seats.filter(**{f"{field}__in": [huge]})
    assert set(seats.exclude(**{field: huge})) == set(seats)
    assert set(seats.filter(**{f"{field}__in": [huge, real]})) == set(seats.filter(**{field: real}))
